# Finds V8, as Node's shared library, and the libuv that goes with it.
#
# V8_ROOT is a prefix with include/node/v8.h and libnode.so below it. Without it, we look where
# ./run unpacks the distribution's packages, then in the system, and last we unpack them ourselves.
#
# Defines V8::V8, V8::uv, V8_LIBRARY and V8_RUNTIME_LIBRARIES.

set(V8_UNPACKED_ROOT ${PROJECT_SOURCE_DIR}/.deps/v8/usr)
if(NOT V8_ROOT)
  set(V8_ROOT $ENV{V8_ROOT})
endif()

# The headers must be those of the library: NodeSource's Node has the one and not the other.
macro(find_v8_in)
  foreach(prefix ${ARGN})
    file(GLOB libraries ${prefix}/lib/${CMAKE_LIBRARY_ARCHITECTURE}/libnode.so.*
         ${prefix}/lib64/libnode.so.* ${prefix}/lib/libnode.so.*)
    if(libraries AND EXISTS ${prefix}/include/node/v8.h AND NOT V8_LIBRARY)
      list(GET libraries 0 V8_LIBRARY)
      set(V8_INCLUDE_DIR ${prefix}/include/node)
    endif()
  endforeach()
endmacro()

if(V8_ROOT)
  find_v8_in(${V8_ROOT})
else()
  find_v8_in(${V8_UNPACKED_ROOT} /usr/local /usr)
  if(NOT V8_LIBRARY)
    webcl_fetch(v8)
    find_v8_in(${V8_UNPACKED_ROOT})
  endif()
endif()

# A prefix such as conda's brings the newer C++ runtime that its libnode was built for.
set(V8_RUNTIME_LIBRARIES)
if(V8_ROOT)
  file(GLOB V8_RUNTIME_LIBRARIES ${V8_ROOT}/lib/libstdc++.so.6 ${V8_ROOT}/lib/libgcc_s.so.1)
endif()

# libuv's ABI is stable, and a prefix's other headers would hide the system's.
find_path(UV_INCLUDE_DIR uv.h PATHS ${V8_ROOT}/include)
find_library(UV_LIBRARY uv HINTS ${V8_ROOT}/lib)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(
  V8
  REQUIRED_VARS V8_LIBRARY V8_INCLUDE_DIR UV_LIBRARY UV_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "Use ./run build, or set V8_ROOT to a prefix that has libnode and its headers.")

webcl_import_engine(uv HEADERS ${UV_INCLUDE_DIR} LIBRARIES ${UV_LIBRARY})
webcl_import_engine(V8 HEADERS ${V8_INCLUDE_DIR} LIBRARIES ${V8_LIBRARY} ${V8_RUNTIME_LIBRARIES})
