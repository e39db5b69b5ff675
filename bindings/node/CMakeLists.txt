# Lays out the npm package in the build folder's npm/, as `npm pack` wants it.

if(NOT NODE_INCLUDE_DIR OR WEBCL_SANITIZE)
  message(STATUS "The npm package is not built: it needs Node's headers, and no sanitizer")
  return()
endif()

set(package ${PROJECT_BINARY_DIR}/npm)
set(binaries ${package}/dist/${NODE_PLATFORM})

webcl_for_engine(webcl_for_node HEADERS ${NODE_INCLUDE_DIR})
add_library(webcl-addon MODULE addon.cpp grace.cpp ../web/library.cpp)
target_include_directories(webcl-addon PRIVATE ${PROJECT_SOURCE_DIR}/bindings)
target_link_libraries(webcl-addon PRIVATE webcl_for_node)
# Node unloads an addon with the last worker that uses it, but a driver may still call back.
target_link_options(webcl-addon PRIVATE -Wl,-z,nodelete -Wl,--as-needed)
set_target_properties(
  webcl-addon PROPERTIES WEBCL_GUEST ON PREFIX "" OUTPUT_NAME webcl-${NODE_ABI} SUFFIX .node
                         LIBRARY_OUTPUT_DIRECTORY ${binaries})

# The companions that are defined so far are those of the object model.
get_target_property(companions webcl_companions MANUALLY_ADDED_DEPENDENCIES)
if(NOT companions)
  set(companions)
endif()
list(TRANSFORM companions REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE companion_files)

file(GLOB sources CONFIGURE_DEPENDS lib/* types/* ${PROJECT_SOURCE_DIR}/types/*.d.ts)
set(stamp ${CMAKE_CURRENT_BINARY_DIR}/package.stamp)
add_custom_command(
  OUTPUT ${stamp}
  COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/lay-out.mjs ${WEBCL_BUNDLE_DIR} ${package}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${binaries}
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${companion_files} ${binaries}
  COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
  DEPENDS lay-out.mjs ${sources} ${PROJECT_SOURCE_DIR}/package.json ${companions} webcl_bundles
          ${WEBCL_BUNDLE_STAMP}
  COMMENT "Laying out the npm package"
  VERBATIM)
add_custom_target(webcl-npm ALL DEPENDS ${stamp})
add_dependencies(webcl-npm webcl-addon)
