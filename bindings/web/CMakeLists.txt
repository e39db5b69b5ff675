webcl_layer(web USES webcl_graphics webcl_webcl webcl_mpi)
