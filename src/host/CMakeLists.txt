webcl_include_root(WEBCL_HOST_HEADERS host)
set(WEBCL_HOST_HEADERS ${WEBCL_HOST_HEADERS} PARENT_SCOPE)

add_library(webcl_engine STATIC bundle.cpp engine.cpp)
target_include_directories(webcl_engine PUBLIC ${WEBCL_HOST_HEADERS})
target_link_libraries(webcl_engine PUBLIC webcl_glue)

add_executable(webcl-embed embed_main.cpp)
target_link_libraries(webcl-embed PRIVATE webcl_engine)
set_target_properties(webcl-embed PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_bundles.cpp)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND webcl-embed ${WEBCL_BUNDLE_DIR} ${embedded}
  DEPENDS webcl-embed webcl_bundles ${WEBCL_BUNDLE_STAMP}
  COMMENT "Making V8's code cache"
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(bundle|engine|embed_main)\\.cpp$")
add_library(webcl SHARED ${sources} ${embedded})
add_library(WebCL::webcl ALIAS webcl)
add_dependencies(webcl webcl_companions)
target_include_directories(webcl PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>
                                        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(webcl PUBLIC cxx_std_20)
target_link_libraries(webcl PRIVATE webcl_engine webcl_web webcl_webcl)
target_link_libraries(webcl INTERFACE ${V8_RUNTIME_LIBRARIES})
set_source_files_properties(host.cpp PROPERTIES COMPILE_DEFINITIONS
                                                WEBCL_VERSION="${PROJECT_VERSION}")
# It derives from a class of V8, which is built without RTTI.
set_source_files_properties(array_buffer_allocator.cpp PROPERTIES COMPILE_OPTIONS -fno-rtti)
set_target_properties(webcl PROPERTIES VERSION ${PROJECT_VERSION}
                                       SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
