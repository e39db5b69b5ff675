webcl_layer(base USES V8::uv Threads::Threads ${CMAKE_DL_LIBS})
