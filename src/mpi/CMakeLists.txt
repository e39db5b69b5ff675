webcl_layer(mpi USES webcl_base)
