webcl_layer(webcl USES webcl_compute webcl_glue)
