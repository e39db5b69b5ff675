pkg_check_modules(GLES REQUIRED IMPORTED_TARGET egl glesv2)
webcl_plugin(gl USES webcl_graphics PkgConfig::GLES)
