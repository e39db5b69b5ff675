webcl_layer(
  glue
  SOURCES convert.cpp realm.cpp values.cpp
  USES webcl_base V8::V8)
