webcl_layer(mpi USES webcl_base)
add_subdirectory(plugin)
