foreach(name arrays expressions images matrices primitives random)
  add_test(NAME library.${name} COMMAND webcl-host test ${CMAKE_CURRENT_SOURCE_DIR}/${name}.mjs)
endforeach()
