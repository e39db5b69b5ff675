webcl_layer(compute USES webcl_message)
target_include_directories(webcl_compute SYSTEM PUBLIC ${OPENCL_INCLUDE_DIR})
target_compile_definitions(webcl_compute PUBLIC CL_TARGET_OPENCL_VERSION=120)
set_source_files_properties(disk_cache.cpp PROPERTIES COMPILE_DEFINITIONS
                                                      WEBCL_VERSION="${PROJECT_VERSION}")
