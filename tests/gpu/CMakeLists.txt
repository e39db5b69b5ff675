foreach(name features language)
  add_test(NAME gpu.${name} COMMAND webcl-host test ${CMAKE_CURRENT_SOURCE_DIR}/${name}.mjs)
endforeach()
