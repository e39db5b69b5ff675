add_test(NAME library COMMAND webcl-host test ${CMAKE_CURRENT_SOURCE_DIR})

# In Node, those that cross its own bindings. Building the rest again would only take time.
if(TARGET webcl-npm)
  foreach(name arrays images structs)
    add_test(NAME library.node.${name}
             COMMAND ${NODE_PROGRAM} ${PROJECT_SOURCE_DIR}/tests/node/run.mjs
                     ${CMAKE_CURRENT_SOURCE_DIR}/${name}.mjs)
    set_tests_properties(library.node.${name} PROPERTIES ENVIRONMENT "${environment}")
  endforeach()
endif()
