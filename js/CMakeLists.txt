if(NOT EXISTS ${PROJECT_SOURCE_DIR}/node_modules/esbuild)
  webcl_fetch(npm)
endif()
if(NOT EXISTS ${PROJECT_SOURCE_DIR}/node_modules/esbuild)
  message(FATAL_ERROR "The npm packages are missing: run `npm ci` in ${PROJECT_SOURCE_DIR}.")
endif()

set(WEBCL_BUNDLE_DIR ${CMAKE_CURRENT_BINARY_DIR}/bundles)
set(WEBCL_BUNDLE_STAMP ${CMAKE_CURRENT_BINARY_DIR}/bundles.stamp)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.ts *.mjs)
add_custom_command(
  OUTPUT ${WEBCL_BUNDLE_STAMP}
  COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/build/bundle.mjs ${WEBCL_BUNDLE_DIR}
  COMMAND ${CMAKE_COMMAND} -E touch ${WEBCL_BUNDLE_STAMP}
  DEPENDS ${sources} ${PROJECT_SOURCE_DIR}/package-lock.json
  COMMENT "Bundling js/"
  VERBATIM)
add_custom_target(webcl_bundles DEPENDS ${WEBCL_BUNDLE_STAMP})

set(WEBCL_BUNDLE_DIR ${WEBCL_BUNDLE_DIR} PARENT_SCOPE)
set(WEBCL_BUNDLE_STAMP ${WEBCL_BUNDLE_STAMP} PARENT_SCOPE)
set(WEBCL_NOTICES ${CMAKE_CURRENT_BINARY_DIR}/third-party-notices.txt PARENT_SCOPE)
