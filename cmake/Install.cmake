set(private_libraries ${CMAKE_INSTALL_LIBDIR}/webcl-host)
file(RELATIVE_PATH bin_to_lib /${CMAKE_INSTALL_BINDIR} /${CMAKE_INSTALL_LIBDIR})
set_target_properties(webcl-host PROPERTIES INSTALL_RPATH
                      "$ORIGIN/${bin_to_lib};$ORIGIN/${bin_to_lib}/webcl-host")

# The libnode that ./run unpacked goes when the checkout does, so the installation gets a copy.
cmake_path(IS_PREFIX V8_UNPACKED_ROOT ${V8_LIBRARY} NORMALIZE v8_is_unpacked)
if(v8_is_unpacked)
  install(FILES ${V8_LIBRARY} DESTINATION ${private_libraries})
  set_target_properties(webcl PROPERTIES INSTALL_RPATH "$ORIGIN/webcl-host")
else()
  set_target_properties(webcl webcl-host PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()

install(TARGETS webcl webcl-host)
install(DIRECTORY src/include/webcl TYPE INCLUDE)
install(DIRECTORY demos tests/conformance types DESTINATION ${CMAKE_INSTALL_DATADIR}/webcl-host)
