webcl_layer(
  compute
  SOURCES argument.cpp
          build_options.cpp
          catalogue.cpp
          compiler.cpp
          completions.cpp
          constants.cpp
          context.cpp
          copies.cpp
          device.cpp
          driver.cpp
          driver_advice.cpp
          driver_signatures.cpp
          event.cpp
          geometry.cpp
          image.cpp
          image_format.cpp
          kernel.cpp
          launch.cpp
          memory.cpp
          platform.cpp
          program.cpp
          queue.cpp
          resource.cpp
          runtime.cpp
          sampler.cpp
          scheduler.cpp
          signal_guard.cpp
          signature.cpp
          system_driver.cpp
          transfers.cpp
          work_size.cpp
  USES webcl_base ${CMAKE_DL_LIBS})
target_include_directories(webcl_compute SYSTEM PUBLIC ${OPENCL_INCLUDE_DIR})
target_compile_definitions(webcl_compute PUBLIC CL_TARGET_OPENCL_VERSION=120)
