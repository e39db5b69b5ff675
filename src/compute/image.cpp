#include "compute/image.h"

#include <algorithm>

#include "compute/widening.h"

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

// PoCL lists formats of one or two channels that its kernels get wrong: 3.1 and 5.0 garble halves,
// and up to 7.1 it gives integers an alpha of 0.
bool isFlawed(const Context& context, const cl_image_format& format) {
  const auto [order, type] = format;
  const bool isInteger = type >= CL_SIGNED_INT8 && type <= CL_UNSIGNED_INT32;
  const bool lacksAlpha = order == CL_R || order == CL_RG;
  const bool isHalf = type == CL_HALF_FLOAT && (lacksAlpha || order == CL_A);
  if (!isHalf && !(isInteger && lacksAlpha)) return false;
  const std::string version = context.devices().front()->platform().text(CL_PLATFORM_VERSION);
  const std::string_view flawedMajors = isHalf ? "345" : "34567";
  return std::ranges::any_of(flawedMajors, [&](char major) {
    return version.find(base::concat("PoCL ", std::string(1, major), ".")) != std::string::npos;
  });
}

// How the driver holds an image.
struct Storage {
  cl_image_format format;
  cl_mem_flags access;
};

// Read-write where the driver can, since old kernels ignore the access that they asked for.
std::optional<Storage> exactStorage(Context& context, const Storage& wanted,
                                    cl_mem_object_type type) {
  if (isFlawed(context, wanted.format)) return std::nullopt;
  for (const cl_mem_flags access : {cl_mem_flags{CL_MEM_READ_WRITE}, wanted.access}) {
    for (const cl_image_format& format : context.imageFormats(access, type)) {
      if (sameFormat(format, wanted.format)) return Storage{format, access};
    }
  }
  return std::nullopt;
}

std::optional<Storage> findStorage(Context& context, const Storage& wanted,
                                   cl_mem_object_type type) {
  const std::optional<Storage> exact = exactStorage(context, wanted, type);
  const std::optional<cl_image_format> wider = widerFormat(wanted.format);
  if (exact || !wider || context.runtime().strict()) return exact;
  return exactStorage(context, {*wider, wanted.access}, type);
}

// Even an image with no contents needs some, since its alpha is 1.
HostView contentsToWiden(const Context& context, cl_uint flags, const ImageDescriptor& descriptor,
                         const cl_image_format& wider, const std::optional<HostView>& contents) {
  if (!contents && (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0) {
    fail(CL_INVALID_HOST_PTR, "memFlags asks for the data of a host array, and none was given");
  }
  ImageDescriptor wide = descriptor;
  wide.format = wider;
  Triple bytes = checkedExtent(context, wide);
  bytes[0] *= pixelSize(descriptor.format);
  const Layout layout{{}, bytes, rowPitchOf(descriptor), slicePitchOf(descriptor)};
  return {widenedContents(descriptor.format, layout, contents ? contents->data : nullptr)};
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
  const std::optional<Storage> storage =
      findStorage(context, {descriptor.format, wanted}, typeOf(descriptor));
  if (!storage) {
    fail(CL_IMAGE_FORMAT_NOT_SUPPORTED, context.devices().front()->name(), " does not support ",
         describe(descriptor.format), "; see getSupportedImageFormats");
  }

  cl_image_desc shape{};
  shape.image_type = typeOf(descriptor);
  shape.image_width = extent[0];
  shape.image_height = extent[1];
  shape.image_depth = extent[2];
  Ref<Image> image(new Image(context, flags, descriptor, extent));
  image->widened_ = !sameFormat(storage->format, descriptor.format);
  if (image->widened_) {
    contents = contentsToWiden(context, flags, descriptor, storage->format, contents);
  } else {
    shape.image_row_pitch = descriptor.rowPitch;
    shape.image_slice_pitch = descriptor.slicePitch;
  }
  Driver& driver = context.runtime().driver();
  const auto create = [&](cl_mem_flags hostFlags, void* host) {
    return driver.create(driver.clCreateImage, handle, storage->access | hostFlags,
                         &storage->format, &shape, host);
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
  std::vector<cl_image_format> formats = allFormats();
  std::erase_if(formats, [&](const cl_image_format& format) {
    return !findStorage(context, {format, access}, type);
  });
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
