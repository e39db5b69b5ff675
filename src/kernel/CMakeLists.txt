add_subdirectory(message)

find_program(LLVM_CONFIG NAMES llvm-config-15 llvm-config REQUIRED)
function(ask_llvm variable)
  execute_process(
    COMMAND ${LLVM_CONFIG} ${ARGN}
    OUTPUT_VARIABLE answer
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(answer)
  set(${variable} ${answer} PARENT_SCOPE)
endfunction()
ask_llvm(llvm_version --version)
if(NOT llvm_version MATCHES "^15\\.")
  message(FATAL_ERROR "Clang 15 is needed, and ${LLVM_CONFIG} is of ${llvm_version}; set LLVM_CONFIG.")
endif()
ask_llvm(llvm_headers --includedir)
ask_llvm(llvm_folder --libdir)
ask_llvm(llvm_libraries --link-static --libfiles frontendopenmp option profiledata windowsdriver)
set(clang_libraries Frontend Driver Parse Serialization Sema Analysis Edit ASTMatchers AST Lex Basic
                    Support)
list(TRANSFORM clang_libraries REPLACE ".+" "${llvm_folder}/libclang\\0.a")
find_file(OPENCL_BASE_HEADER opencl-c-base.h PATHS ${llvm_folder}/clang/${llvm_version}/include
          NO_DEFAULT_PATH REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(KERNEL_LIBRARIES REQUIRED IMPORTED_TARGET libseccomp tinfo zlib)

webcl_include_root(root kernel)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(webcl-kernel ${sources})
target_include_directories(webcl-kernel PRIVATE ${root})
target_include_directories(webcl-kernel SYSTEM PRIVATE ${llvm_headers})
set_source_files_properties(
  parser.cpp PROPERTIES COMPILE_DEFINITIONS WEBCL_OPENCL_BASE_HEADER="${OPENCL_BASE_HEADER}")
# Our part of a run is a small one, and optimizing it would double the time to compile it.
target_compile_options(webcl-kernel PRIVATE -O1)
target_link_libraries(webcl-kernel PRIVATE webcl_message ${clang_libraries} ${llvm_libraries}
                                           PkgConfig::KERNEL_LIBRARIES)
# It starts once for each build, so it leaves little for the dynamic loader to do.
target_link_options(webcl-kernel PRIVATE -no-pie -static-libstdc++ -static-libgcc
                    -Wl,--gc-sections,--as-needed)
if(WEBCL_SANITIZE)
  target_compile_definitions(webcl-kernel PRIVATE WEBCL_SANITIZE)
endif()
webcl_companion(webcl-kernel)
