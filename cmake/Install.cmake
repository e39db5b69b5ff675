# The same search paths serve in the build folder and once installed. To rewrite them at install
# time CMake would pad them with empty entries, and each of those means the working folder.
file(RELATIVE_PATH bin_to_lib /${CMAKE_INSTALL_BINDIR} /${CMAKE_INSTALL_LIBDIR})
set(program_path "$ORIGIN" "$ORIGIN/${bin_to_lib}" "$ORIGIN/${bin_to_lib}/webcl-host")
set(library_path "$ORIGIN" "$ORIGIN/webcl-host")

cmake_path(IS_PREFIX V8_UNPACKED_ROOT ${V8_LIBRARY} NORMALIZE v8_is_unpacked)
if(v8_is_unpacked)
  # The libnode that ./run unpacked goes when the checkout does, so the installation gets a copy.
  install(FILES ${V8_LIBRARY} DESTINATION ${CMAKE_INSTALL_LIBDIR}/webcl-host)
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

install(TARGETS webcl webcl-host)
install(DIRECTORY src/include/webcl TYPE INCLUDE)
install(DIRECTORY demos tests/conformance types DESTINATION ${CMAKE_INSTALL_DATADIR}/webcl-host)
