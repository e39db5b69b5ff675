find_package(GIF 5 REQUIRED)
webcl_plugin(recorder USES webcl_graphics GIF::GIF)
