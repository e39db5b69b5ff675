#include "compute/image.h"

#include <algorithm>

namespace webcl::compute {
namespace {

cl_mem_object_type typeOf(const ImageDescriptor& descriptor) {
  return descriptor.depth ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D;
}

size_t rowPitchOf(const ImageDescriptor& descriptor) {
  return descriptor.rowPitch != 0 ? descriptor.rowPitch
                                  : descriptor.width * pixelSize(descriptor.format);
}

size_t slicePitchOf(const ImageDescriptor& descriptor) {
  return descriptor.slicePitch != 0 ? descriptor.slicePitch
                                    : saturatingMultiply(rowPitchOf(descriptor), descriptor.height);
}

constexpr InfoRow<Image> kImageInfo[] = {
    {CL_IMAGE_FORMAT,
     [](auto& image, cl_uint) -> InfoValue { return PrototypeFormat{image.format()}; }},
    {CL_IMAGE_ELEMENT_SIZE, [](auto& image, cl_uint) { return number(pixelSize(image.format())); }},
    {CL_IMAGE_ROW_PITCH, [](auto& image, cl_uint) { return number(image.descriptor().rowPitch); }},
    {CL_IMAGE_SLICE_PITCH,
     [](auto& image, cl_uint) {
       return number(image.descriptor().depth ? slicePitchOf(image.descriptor()) : 0);
     }},
    {CL_IMAGE_WIDTH, [](auto& image, cl_uint) { return number(image.descriptor().width); }},
    {CL_IMAGE_HEIGHT, [](auto& image, cl_uint) { return number(image.descriptor().height); }},
    {CL_IMAGE_DEPTH,
     [](auto& image, cl_uint) { return number(image.descriptor().depth.value_or(0)); }},
};

std::string describe(const cl_image_format& format) {
  return base::concat("channel order ", nameOf(format.image_channel_order), " with channel type ",
                      nameOf(format.image_channel_data_type));
}

Triple checkedExtent(const Context& context, const ImageDescriptor& descriptor) {
  constexpr std::array kSideNames{"width", "height", "depth"};
  const std::array sides{descriptor.width, descriptor.height, descriptor.depth.value_or(1)};
  Triple extent{};
  for (const Ref<Device>& device : context.devices()) {
    const DeviceLimits& limits = device->limits();
    const Triple& largest = descriptor.depth ? limits.largestImage3D : limits.largestImage2D;
    for (size_t axis = 0; axis < extent.size(); ++axis) {
      extent[axis] = sides[axis];
      if (sides[axis] > 0 && extent[axis] <= largest[axis]) continue;
      fail(CL_INVALID_IMAGE_SIZE, "the ", kSideNames[axis], " must be a number from 1 to ",
           largest[axis], ", not ", sides[axis]);
    }
    const uint64_t size = saturatingMultiply(volumeOf(extent), pixelSize(descriptor.format));
    if (size > limits.largestAllocation) {
      fail(CL_INVALID_IMAGE_SIZE, "the image takes ", size, " bytes, and the device allows ",
           limits.largestAllocation);
    }
  }
  return extent;
}

void checkPitches(const ImageDescriptor& descriptor, const std::optional<HostView>& contents) {
  if (!contents) {
    if (descriptor.rowPitch == 0 && descriptor.slicePitch == 0) return;
    fail(CL_INVALID_IMAGE_SIZE, "a pitch describes hostPtr, and must be 0 when there is none");
  }
  const size_t pixel = pixelSize(descriptor.format);
  const size_t rowPitch = rowPitchOf(descriptor);
  if (descriptor.rowPitch < 0 || rowPitch < descriptor.width * pixel || rowPitch % pixel != 0) {
    fail(CL_INVALID_IMAGE_SIZE, "rowPitch must be 0, or a multiple of ", pixel, " from ",
         descriptor.width * pixel, ", not ", descriptor.rowPitch);
  }
  const size_t slicePitch = slicePitchOf(descriptor);
  if (descriptor.slicePitch != 0 &&
      (descriptor.slicePitch < 0 || slicePitch < saturatingMultiply(rowPitch, descriptor.height) ||
       slicePitch % rowPitch != 0)) {
    fail(CL_INVALID_IMAGE_SIZE, "slicePitch must be 0, or at least ", descriptor.height,
         " whole rows of ", rowPitch, " bytes, not ", descriptor.slicePitch);
  }
  const uint64_t needed = saturatingMultiply(slicePitch, descriptor.depth.value_or(1));
  if (contents->size < needed) {
    fail(CL_INVALID_HOST_PTR, "the image needs ", needed, " bytes but hostPtr holds ",
         contents->size);
  }
}

// PoCL 3.1 and 5.0 list formats of one or two channels that their kernels get wrong: they garble
// halves, and give integers an alpha of 0.
enum class Flaw : uint8_t { None, Alpha, Everything };

Flaw flawOf(const Context& context, const cl_image_format& format) {
  const auto [order, type] = format;
  const bool isInteger = type >= CL_SIGNED_INT8 && type <= CL_UNSIGNED_INT32;
  const bool lacksAlpha = order == CL_R || order == CL_RG;
  const bool isHalf = type == CL_HALF_FLOAT && (lacksAlpha || order == CL_A);
  if (!isHalf && !(isInteger && lacksAlpha)) return Flaw::None;
  const std::string version = context.devices().front()->platform().text(CL_PLATFORM_VERSION);
  for (const char* flawed : {"PoCL 3.", "PoCL 4.", "PoCL 5."}) {
    if (version.find(flawed) != std::string::npos) return isHalf ? Flaw::Everything : Flaw::Alpha;
  }
  return Flaw::None;
}

// Read-write where the driver can, since old kernels ignore the access that they asked for.
cl_mem_flags chooseAccess(Context& context, cl_mem_flags wanted,
                          const ImageDescriptor& descriptor) {
  // Old pages use one channel of integers, and never look at its alpha.
  const Flaw tolerated = context.runtime().strict() ? Flaw::None : Flaw::Alpha;
  const bool usable = flawOf(context, descriptor.format) <= tolerated;
  for (const cl_mem_flags access : {cl_mem_flags{CL_MEM_READ_WRITE}, wanted}) {
    const std::vector<cl_image_format>& formats = context.imageFormats(access, typeOf(descriptor));
    if (usable && std::any_of(formats.begin(), formats.end(), [&](const cl_image_format& format) {
          return sameFormat(format, descriptor.format);
        })) {
      return access;
    }
  }
  fail(CL_IMAGE_FORMAT_NOT_SUPPORTED, context.devices().front()->name(), " does not support ",
       describe(descriptor.format), "; see getSupportedImageFormats");
}

void clearImage(const Submission& submit, const MemoryObject& image) {
  constexpr std::array<cl_uint, 4> kZeroColor{};
  constexpr Triple kOrigin{};
  submit(submit.driver.clEnqueueFillImage, image.handle().get(), kZeroColor.data(), kOrigin.data(),
         static_cast<const Image&>(image).extent().data());
}

}  // namespace

Image::Image(Context& context, cl_mem_flags flags, const ImageDescriptor& descriptor,
             const Triple& extent)
    : MemoryObject(context, typeOf(descriptor), flags,
                   volumeOf(extent) * pixelSize(descriptor.format)),
      descriptor_(descriptor),
      extent_(extent) {
  descriptor_.rowPitch = static_cast<Size>(rowPitchOf(descriptor));
}

Ref<Image> Image::create(Context& context, cl_uint flags, const ImageDescriptor& descriptor,
                         std::optional<HostView> contents) {
  cl_context handle = context.handle().get();
  const cl_mem_flags wanted = accessOf(flags, context.runtime().strict());
  if (pixelSize(descriptor.format) == 0) {
    fail(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, describe(descriptor.format), " is not a format");
  }
  const Triple extent = checkedExtent(context, descriptor);
  checkPitches(descriptor, contents);
  const cl_mem_flags access = chooseAccess(context, wanted, descriptor);

  cl_image_desc shape{};
  shape.image_type = typeOf(descriptor);
  shape.image_width = extent[0];
  shape.image_height = extent[1];
  shape.image_depth = extent[2];
  shape.image_row_pitch = descriptor.rowPitch;
  shape.image_slice_pitch = descriptor.slicePitch;
  Ref<Image> image(new Image(context, flags, descriptor, extent));
  Driver& driver = context.runtime().driver();
  const auto create = [&](cl_mem_flags hostFlags, void* host) {
    return driver.create(driver.clCreateImage, handle, access | hostFlags, &descriptor.format,
                         &shape, host);
  };
  image->allocate(contents ? &*contents : nullptr, create, clearImage);
  return image;
}

std::vector<cl_image_format> Image::supportedFormats(Context& context, cl_uint flags,
                                                     cl_mem_object_type type) {
  context.requireLive();
  const cl_mem_flags access = accessOf(flags, context.runtime().strict());
  if (type != CL_MEM_OBJECT_IMAGE2D && type != CL_MEM_OBJECT_IMAGE3D) {
    fail(CL_INVALID_VALUE, "the type must be MEM_OBJECT_IMAGE2D or MEM_OBJECT_IMAGE3D, not ",
         nameOf(type));
  }
  std::vector<cl_image_format> formats = context.imageFormats(access, type);
  std::erase_if(formats, [&](const auto& format) { return flawOf(context, format) != Flaw::None; });
  return formats;
}

ImageBox Image::box(std::string_view originName, const Coordinates& origin,
                    const Coordinates& region) const {
  const Rank rank = imageRank(runtime().strict());
  ImageBox part{originOf(originName, origin, rank), regionOf("region", region, rank), {}};
  requireInside("the image", extent_, part.origin, part.region);
  part.bytes = {part.region[0] * pixelSize(format()), part.region[1], part.region[2]};
  return part;
}

InfoValue Image::imageInfo(cl_uint name) const {
  requireLive();
  return query(kImageInfo, *this, kEveryone, name);
}

}  // namespace webcl::compute
