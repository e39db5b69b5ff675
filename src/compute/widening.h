#pragma once

// An image of a format that the driver lacks is kept as RGBA of the same channel type. Its pixels
// change shape in the driver's own copy commands, so they keep their place in the queue.

#include <optional>

#include "compute/image.h"
#include "compute/rectangles.h"

namespace webcl::compute {

// Nothing for RGBA itself, and for the packed and padded formats.
std::optional<cl_image_format> widerFormat(const cl_image_format& format);

// The whole image in the wider format, from `pixels` as `layout` describes them, or else from
// zeros.
base::ByteView widenedContents(const cl_image_format& format, const Layout& layout,
                               const std::byte* pixels);

// Moves the pixels of a box, which `narrow` holds or is to hold in the script's format with no
// gaps.
using MovePixels = std::function<void(const Submission&, cl_mem narrow)>;

// For an image that is widened. `take` runs once the pixels are out, and `give` before they go in.
Submit readWidened(const Image& image, const ImageBox& box, MovePixels take);
Submit writeWidened(const Image& image, const ImageBox& box, MovePixels give);

}  // namespace webcl::compute
