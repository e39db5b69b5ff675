webcl_layer(glue USES webcl_base V8::V8)
