#pragma once

#include "compute/image_format.h"
#include "compute/memory.h"

namespace webcl::compute {

struct ImageDescriptor {
  cl_image_format format{CL_RGBA, CL_UNORM_INT8};
  Size width = 0;
  Size height = 0;
  Size rowPitch = 0;
  // Only a 3D image has these.
  std::optional<Size> depth;
  Size slicePitch = 0;
};

// A part of an image, checked.
struct ImageBox {
  Triple origin;
  Triple region;
  Triple bytes;  // the region, with its width in bytes
};

class Image final : public MemoryObject {
 public:
  static Ref<Image> create(Context& context, cl_uint flags, const ImageDescriptor& descriptor,
                           std::optional<HostView> contents);
  static std::vector<cl_image_format> supportedFormats(Context& context, cl_uint flags,
                                                       cl_mem_object_type type);

  // As it was given, but with the pitch that a row pitch of 0 stood for.
  const ImageDescriptor& descriptor() const { return descriptor_; }
  const cl_image_format& format() const { return descriptor_.format; }
  const Triple& extent() const { return extent_; }
  // Whether the driver's image has more channels than the script's; see widening.h.
  bool widened() const { return widened_; }

  // Throws INVALID_VALUE unless the region lies within the image.
  ImageBox box(std::string_view originName, const Coordinates& origin,
               const Coordinates& region) const;
  InfoValue imageInfo(cl_uint name) const;

 private:
  Image(Context& context, cl_mem_flags flags, const ImageDescriptor& descriptor,
        const Triple& extent);

  ImageDescriptor descriptor_;
  Triple extent_;
  bool widened_ = false;
};

}  // namespace webcl::compute
