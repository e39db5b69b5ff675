webcl_layer(
  webcl
  SOURCES commands.cpp conversions.cpp data_objects.cpp exception.cpp install.cpp prototype_api.cpp
          standard_api.cpp type_tags.cpp
  USES webcl_compute webcl_glue)
