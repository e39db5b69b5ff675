pkg_check_modules(WINDOW REQUIRED IMPORTED_TARGET imgui sdl2 fontconfig x11)
webcl_plugin(window USES webcl_graphics PkgConfig::WINDOW)
# Dear ImGui is a static library, and an application that embeds us may have its own.
target_link_options(webcl-window PRIVATE -Wl,--exclude-libs,ALL)
