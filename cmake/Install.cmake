include(CMakePackageConfigHelpers)
set(manual ${CMAKE_INSTALL_DATAROOTDIR}/doc/webcl-host)
set(licences ${manual}/licences)

# The same search paths serve in the build folder and once installed. To rewrite them at install
# time CMake would pad them with empty entries, and each of those means the working folder.
file(RELATIVE_PATH bin_to_lib /${CMAKE_INSTALL_BINDIR} /${CMAKE_INSTALL_LIBDIR})
set(program_path "$ORIGIN" "$ORIGIN/${bin_to_lib}" "$ORIGIN/${bin_to_lib}/webcl-host")
set(library_path "$ORIGIN" "$ORIGIN/webcl-host")

cmake_path(IS_PREFIX V8_UNPACKED_ROOT ${V8_LIBRARY} NORMALIZE v8_is_unpacked)
if(v8_is_unpacked)
  # The libnode that ./run unpacked goes when the checkout does, so the installation gets a copy.
  install(FILES ${V8_LIBRARY} DESTINATION ${CMAKE_INSTALL_LIBDIR}/webcl-host)
  install(FILES ${V8_UNPACKED_ROOT}/share/doc/libnode-dev/copyright DESTINATION ${licences}
          RENAME libnode.txt OPTIONAL)
  cmake_path(GET V8_LIBRARY FILENAME v8_name)
  file(CREATE_LINK ${V8_LIBRARY} ${PROJECT_BINARY_DIR}/${v8_name} SYMBOLIC)
else()
  cmake_path(GET V8_LIBRARY PARENT_PATH v8_folder)
  list(APPEND program_path ${v8_folder})
  list(APPEND library_path ${v8_folder})
endif()
set_target_properties(webcl-host PROPERTIES INSTALL_RPATH "${program_path}")
set_target_properties(webcl PROPERTIES INSTALL_RPATH "${library_path}")
set_target_properties(webcl webcl-host PROPERTIES BUILD_WITH_INSTALL_RPATH ON)

# The linker checks libnode's own needs, which the system's C++ runtime may be too old to meet.
target_link_libraries(webcl-c INTERFACE ${V8_RUNTIME_LIBRARIES})

set(libraries webcl webcl-c)
install(TARGETS ${libraries} webcl-host EXPORT WebCLTargets)
install(DIRECTORY src/include/webcl TYPE INCLUDE)
install(DIRECTORY demos tests/conformance types DESTINATION ${CMAKE_INSTALL_DATADIR}/webcl-host)
install(FILES README.md LICENSE DESTINATION ${manual})
install(DIRECTORY docs DESTINATION ${manual})
install(FILES ${WEBCL_NOTICES} DESTINATION ${licences} RENAME javascript.txt)
foreach(package libclang-15-dev libcereal-dev libcli11-dev libimgui-dev)
  # These are linked into our binaries.
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${licences} RENAME ${package}.txt
          OPTIONAL)
endforeach()

set(version_file ${PROJECT_BINARY_DIR}/install/WebCLConfigVersion.cmake)
write_basic_package_version_file(${version_file} COMPATIBILITY SameMajorVersion)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/WebCL)
install(EXPORT WebCLTargets NAMESPACE WebCL:: DESTINATION ${package_folder})
install(FILES cmake/WebCLConfig.cmake ${version_file} DESTINATION ${package_folder})

# Relative to the file itself, so that the prefix may be chosen at install time, or moved.
set(pc_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_prefix ${pc_folder} ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH pc_to_include ${pc_folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM V8_RUNTIME_LIBRARIES PREPEND " " OUTPUT_VARIABLE pc_runtime)
string(CONCAT pc_runtime ${pc_runtime})
foreach(library IN LISTS libraries)
  configure_file(cmake/webcl.pc.in install/${library}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/install/${library}.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

set(man_page ${PROJECT_BINARY_DIR}/install/webcl-host.1)
install(CODE "set(PROGRAM [[$<TARGET_FILE:webcl-host>]])
              set(VERSION ${PROJECT_VERSION})
              set(OUTPUT [[${man_page}]])
              include([[${PROJECT_SOURCE_DIR}/cmake/WriteManPage.cmake]])")
install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
