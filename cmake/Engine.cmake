# WebCL for a V8 that someone else owns. V8 has no stable ABI, so the bindings are compiled against
# that engine's own headers.

# webcl_for_engine(NAME HEADERS folder) makes the library NAME, which has webcl::install. The folder
# is the one with v8.h.
function(webcl_for_engine name)
  cmake_parse_arguments(PARSE_ARGV 1 engine "" "HEADERS" "")
  if(NOT EXISTS ${engine_HEADERS}/v8.h)
    message(FATAL_ERROR "webcl_for_engine: there is no v8.h in \"${engine_HEADERS}\"")
  endif()
  get_target_property(own_headers V8::V8 INTERFACE_INCLUDE_DIRECTORIES)
  file(REAL_PATH ${own_headers} own_headers)
  file(REAL_PATH ${engine_HEADERS} headers)
  if(headers STREQUAL own_headers)
    add_library(${name} INTERFACE)
    target_link_libraries(${name} INTERFACE webcl_webcl)
    add_dependencies(${name} webcl_companions)
    return()
  endif()

  file(GLOB sources CONFIGURE_DEPENDS ${WebCL_SOURCE_DIR}/bindings/glue/*.cpp
       ${WebCL_SOURCE_DIR}/bindings/webcl/*.cpp)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${WebCL_BINARY_DIR}/layers/glue
                                            ${WebCL_BINARY_DIR}/layers/webcl)
  target_include_directories(${name} SYSTEM PUBLIC ${engine_HEADERS})
  target_compile_features(${name} PUBLIC cxx_std_20)
  target_link_libraries(${name} PUBLIC webcl_compute)
  add_dependencies(${name} webcl_companions)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
endfunction()

# webcl_import_engine(NAME HEADERS folder [LIBRARIES file...]) defines V8::NAME. A target with the
# property WEBCL_GUEST does not link to the libraries: the process that loads it has its own.
function(webcl_import_engine name)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "HEADERS" "LIBRARIES")
  add_library(V8::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(V8::${name} INTERFACE ${part_HEADERS})
  foreach(library IN LISTS part_LIBRARIES)
    target_link_libraries(V8::${name}
                          INTERFACE "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:WEBCL_GUEST>>>:${library}>")
  endforeach()
endfunction()
