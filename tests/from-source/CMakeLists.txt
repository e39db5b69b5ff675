option(WEBCL_TEST_FROM_SOURCE "Test the installs that build everything again, from git's HEAD" OFF)
if(WEBCL_TEST_FROM_SOURCE)
  foreach(name fetch-content npm-git)
    add_test(NAME from-source.${name} COMMAND ${NODE_PROGRAM}
                                              ${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.mjs)
    set_tests_properties(from-source.${name} PROPERTIES TIMEOUT 3600 RUN_SERIAL ON)
  endforeach()
endif()
