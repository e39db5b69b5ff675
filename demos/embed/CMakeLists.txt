cmake_minimum_required(VERSION 3.22)
project(EmbedDemo LANGUAGES CXX)

if(NOT TARGET WebCL::webcl)
  find_package(WebCL REQUIRED)
endif()

add_executable(embed-demo main.cpp)
target_link_libraries(embed-demo PRIVATE WebCL::webcl)
target_compile_definitions(embed-demo PRIVATE DEFAULT_SCRIPT="${PROJECT_SOURCE_DIR}/step.mjs")
