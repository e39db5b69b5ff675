# A library of its own, so that its soname stays while that of the C++ library follows the version.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(webcl-c SHARED ${sources})
add_library(WebCL::webcl-c ALIAS webcl-c)
target_include_directories(webcl-c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>
                                          $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(webcl-c PRIVATE webcl)
set_target_properties(webcl-c PROPERTIES SOVERSION 1 INSTALL_RPATH "$ORIGIN"
                                         BUILD_WITH_INSTALL_RPATH ON)
