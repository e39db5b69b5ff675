webcl_layer(
  base
  SOURCES byte_view.cpp file_policy.cpp inbox.cpp loop.cpp text.cpp worker.cpp
  USES V8::uv Threads::Threads)
