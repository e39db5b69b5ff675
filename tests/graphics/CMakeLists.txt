add_test(NAME graphics COMMAND webcl-host test ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(graphics PROPERTIES PROCESSORS 2)
set_tests_properties(graphics PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
