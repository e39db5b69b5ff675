pkg_check_modules(CANVAS REQUIRED IMPORTED_TARGET cairo libpng libjpeg)
webcl_plugin(canvas USES webcl_graphics PkgConfig::CANVAS)
