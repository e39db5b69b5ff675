webcl_layer(
  web
  SOURCES files.cpp streams.cpp timers.cpp
  USES webcl_glue)
