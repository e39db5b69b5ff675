#pragma once

#include <CL/cl.h>

#include <cstddef>
#include <vector>

namespace webcl::compute {

// In bytes. It is 0 unless OpenCL 1.1 allows this order with this type.
size_t pixelSize(const cl_image_format& format);

// Every pair that OpenCL 1.1 allows.
std::vector<cl_image_format> allFormats();

inline bool sameFormat(const cl_image_format& left, const cl_image_format& right) {
  return left.image_channel_order == right.image_channel_order &&
         left.image_channel_data_type == right.image_channel_data_type;
}

}  // namespace webcl::compute
