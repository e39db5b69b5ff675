foreach(name bounds features language)
  add_test(NAME gpu.${name} COMMAND webcl-host test ${CMAKE_CURRENT_SOURCE_DIR}/${name}.mjs)
endforeach()

if(TARGET webcl-npm)
  add_test(NAME gpu.node COMMAND ${NODE_PROGRAM} ${PROJECT_SOURCE_DIR}/tests/node/run.mjs
                                 ${CMAKE_CURRENT_SOURCE_DIR}/features.mjs)
  # The kernels are then in the driver's cache.
  set_tests_properties(gpu.node PROPERTIES ENVIRONMENT "${environment}" DEPENDS gpu.features)
endif()
