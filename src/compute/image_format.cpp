#include "compute/image_format.h"

namespace webcl::compute {
namespace {

// Which types go with which orders: table 5.5 of OpenCL 1.1.
enum Trait : unsigned { kByte = 1, kFraction = 2, kInteger = 4, kPacked = 8 };

struct ChannelOrder {
  cl_channel_order order;
  size_t channels;
  unsigned accepts;
};

struct ChannelType {
  cl_channel_type type;
  size_t size;  // of a channel, or of the whole pixel if packed
  unsigned traits;
};

constexpr unsigned kUnpacked = kFraction | kInteger;

constexpr ChannelOrder kOrders[] = {
    {CL_R, 1, kUnpacked},         {CL_A, 1, kUnpacked},         {CL_Rx, 2, kUnpacked},
    {CL_RG, 2, kUnpacked},        {CL_RA, 2, kUnpacked},        {CL_RGx, 3, kUnpacked},
    {CL_RGBA, 4, kUnpacked},      {CL_BGRA, 4, kByte},          {CL_ARGB, 4, kByte},
    {CL_INTENSITY, 1, kFraction}, {CL_LUMINANCE, 1, kFraction}, {CL_RGB, 1, kPacked},
    {CL_RGBx, 1, kPacked},
};

constexpr ChannelType kTypes[] = {
    {CL_SNORM_INT8, 1, kByte | kFraction}, {CL_UNORM_INT8, 1, kByte | kFraction},
    {CL_SIGNED_INT8, 1, kByte | kInteger}, {CL_UNSIGNED_INT8, 1, kByte | kInteger},
    {CL_SNORM_INT16, 2, kFraction},        {CL_UNORM_INT16, 2, kFraction},
    {CL_SIGNED_INT16, 2, kInteger},        {CL_UNSIGNED_INT16, 2, kInteger},
    {CL_SIGNED_INT32, 4, kInteger},        {CL_UNSIGNED_INT32, 4, kInteger},
    {CL_HALF_FLOAT, 2, kFraction},         {CL_FLOAT, 4, kFraction},
    {CL_UNORM_SHORT_565, 2, kPacked},      {CL_UNORM_SHORT_555, 2, kPacked},
    {CL_UNORM_INT_101010, 4, kPacked},
};

}  // namespace

size_t pixelSize(const cl_image_format& format) {
  for (const ChannelOrder& order : kOrders) {
    for (const ChannelType& type : kTypes) {
      if (order.order == format.image_channel_order &&
          type.type == format.image_channel_data_type && (order.accepts & type.traits) != 0) {
        return order.channels * type.size;
      }
    }
  }
  return 0;
}

std::vector<cl_image_format> allFormats() {
  std::vector<cl_image_format> formats;
  for (const ChannelOrder& order : kOrders) {
    for (const ChannelType& type : kTypes) {
      if ((order.accepts & type.traits) != 0) formats.push_back({order.order, type.type});
    }
  }
  return formats;
}

}  // namespace webcl::compute
