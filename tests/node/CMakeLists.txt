# The conformance suite under Node, and the tests of the npm package.
if(NOT TARGET webcl-npm)
  return()
endif()

file(GLOB files CONFIGURE_DEPENDS *.test.mjs)
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  add_test(NAME node.${name} COMMAND ${NODE_PROGRAM} ${file})
  set_tests_properties(node.${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900)
endforeach()
# The kernels that this suite has built are then in the driver's cache.
set_tests_properties(node.conformance PROPERTIES DEPENDS conformance)
