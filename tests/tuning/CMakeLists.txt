add_library(tuning-layer MODULE layer.c)
target_include_directories(tuning-layer SYSTEM PRIVATE ${OPENCL_INCLUDE_DIR})
target_compile_definitions(tuning-layer PRIVATE CL_TARGET_OPENCL_VERSION=300 _GNU_SOURCE)
set_target_properties(tuning-layer PROPERTIES C_VISIBILITY_PRESET default)

add_test(NAME tuning COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/tuning.test.mjs)
set_tests_properties(
  tuning PROPERTIES ENVIRONMENT "${environment};TUNING_LAYER=$<TARGET_FILE:tuning-layer>" TIMEOUT
                    600)

webcl_unit_tests(contest-tests SOURCES contest_test.cpp USES webcl_compute)
