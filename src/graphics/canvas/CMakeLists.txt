pkg_check_modules(CANVAS REQUIRED IMPORTED_TARGET pangocairo libpng libjpeg)
find_package(GIF 5.1 REQUIRED)
webcl_plugin(canvas USES webcl_graphics PkgConfig::CANVAS GIF::GIF)
# At -O2, GCC leaves the loops over pixels unvectorized.
set_source_files_properties(pixels.cpp blur.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
