# Finds the Node that runs the build's scripts, and the headers for an addon of that same Node.
#
# Defines NODE_PROGRAM, NODE_ABI, NODE_PLATFORM and, if there are such headers, NODE_INCLUDE_DIR.

find_program(NODE_PROGRAM node REQUIRED)
execute_process(
  COMMAND ${NODE_PROGRAM} -p
          "[process.versions.modules, `\${process.platform}-\${process.arch}`, process.execPath].join(';')"
  OUTPUT_VARIABLE facts
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
list(POP_FRONT facts NODE_ABI NODE_PLATFORM node_path)
cmake_path(GET node_path PARENT_PATH node_folder)

# npm's option --nodedir is the usual way to name headers that are elsewhere.
foreach(prefix $ENV{npm_config_nodedir} ${node_folder}/.. ${PROJECT_SOURCE_DIR}/.deps/v8/usr)
  cmake_path(SET folder NORMALIZE ${prefix}/include/node)
  if(NOT NODE_INCLUDE_DIR AND EXISTS ${folder}/node_version.h)
    file(STRINGS ${folder}/node_version.h same_abi REGEX "define NODE_MODULE_VERSION ${NODE_ABI}$")
    if(same_abi)
      set(NODE_INCLUDE_DIR ${folder})
    endif()
  endif()
endforeach()
