// WEBCL_html_image: ImageData, canvases and images in place of typed arrays.

#include "compute/transfers.h"
#include "web/canvas_marks.h"
#include "web/extension_methods.h"
#include "webcl/conversions.h"

namespace webcl::web {

// An argument that js/ has marked as a picture.
struct PictureArgument {
  glue::Argument argument;
};

}  // namespace webcl::web

template <>
struct webcl::glue::Convert<webcl::web::PictureArgument> {
  static bool matches(const Argument& argument) {
    return argument.value->IsObject() && !argument.value->IsArrayBufferView() &&
           argument.value.As<v8::Object>()
               ->HasPrivate(argument.realm().context(), web::pictureMark(argument.isolate()))
               .FromMaybe(false);
  }
  // Only an overload that matches is called.
  static web::PictureArgument from(const Argument& argument) { return {argument}; }
};

namespace webcl::web {
namespace {

using namespace compute;

constexpr std::string_view kExtension = "WEBCL_html_image";
constexpr Size kPixelSize = 4;

// One side of a transfer, as js/canvas/transfers.ts describes it.
class Picture {
 public:
  Picture(const Services& services, const Context& context, const PictureArgument& given,
          Direction direction)
      : side_(given.argument.part(describe(services, context, given, direction))),
        width_(side_.member("width").toInteger()),
        height_(side_.member("height").toInteger()) {
    if (const glue::Argument problem = side_.member("problem"); problem.value->IsString()) {
      fail(CL_INVALID_HOST_PTR, glue::toText(side_.isolate(), problem.value));
    }
    const uint64_t bytes = saturatingMultiply(saturatingMultiply(width_, height_), kPixelSize);
    const auto isTooSmall = [&](const Ref<Device>& device) {
      return bytes > device->limits().largestAllocation;
    };
    if (bytes == 0 || side_.member("isOverLimit").value->IsTrue() ||
        std::ranges::any_of(context.devices(), isTooSmall)) {
      fail(CL_INVALID_IMAGE_SIZE, "a picture of ", width_, " x ", height_, " is too ",
           bytes == 0 ? "small" : "large");
    }
  }

  Size width() const { return width_; }
  Size height() const { return height_; }
  Size rowSize() const { return width_ * kPixelSize; }
  Size size() const { return rowSize() * height_; }

  HostView bytes() const {
    const glue::Argument array = side_.part(call(side_.realm(), side_.value, "bytes", {}));
    return {base::ByteView(glue::Convert<base::ByteView>::from(array))};
  }

  // Enqueues a read into the picture, and has its viewers told when the bytes are there.
  template <class Enqueue>
  Enqueued fill(bool blocking, Event* event, const Enqueue& enqueue) const {
    const Ref<Event> done = event != nullptr ? base::refTo(*event) : std::make_shared<Event>();
    Enqueued result = enqueue(bytes(), done.get());
    if (blocking) {
      call(side_.realm(), side_.value, "changed", {});
    } else {
      done->setCallback(CL_COMPLETE,
                        [changed = glue::Callback(side_.member("changed"))] { changed(); });
    }
    return result;
  }

 private:
  static v8::Local<v8::Value> call(glue::Realm& realm, v8::Local<v8::Value> holder,
                                   std::string_view name, v8::Local<v8::Value> argument) {
    const auto function = glue::getProperty(realm.isolate(), holder.As<v8::Object>(), name);
    return glue::checked(function.As<v8::Function>()->Call(realm.context(), holder,
                                                           argument.IsEmpty() ? 0 : 1, &argument));
  }

  static v8::Local<v8::Value> describe(const Services& services, const Context& context,
                                       const PictureArgument& given, Direction direction) {
    const auto isEnabled = [](const Ref<Device>& device) { return device->isEnabled(kExtension); };
    if (context.runtime().strict() && !std::ranges::all_of(context.devices(), isEnabled)) {
      fail(kExtensionNotEnabled, "a picture needs enableExtension(\"", kExtension, "\")");
    }
    return call(services.realm, services.loadBundle("canvas"),
                direction == Direction::Read ? "transferTarget" : "transferSource",
                given.argument.value);
  }

  glue::Argument side_;
  Size width_;
  Size height_;
};

// A box that is a rectangle of the picture has the picture's rows. Any other is packed tightly
// into its bytes, as the Khronos suite has it.
Size rowPitchFor(const Picture& picture, const Coordinates& origin, const Coordinates& region) {
  const auto& [x, y, z] = origin.values;
  const auto& [width, height, depth] = region.values;
  const bool isRectangle = z == 0 && (depth == 1 || region.length == 2) &&
                           x + width <= picture.rowSize() && y + height <= picture.height();
  return isRectangle ? picture.rowSize() : 0;
}

// Nothing is converted, so pixels of another size than the picture's are packed into its bytes.
Size rowPitchFor(const Picture& picture, Queue& queue, const Image& image,
                 const Coordinates& region) {
  queue.requireUsable(image);
  if (pixelSize(image.format()) != kPixelSize) return 0;
  if (region.values[0] > picture.width() || region.values[1] > picture.height()) {
    fail(CL_INVALID_VALUE, "the region is ", region.values[0], " x ", region.values[1],
         " but the picture is ", picture.width(), " x ", picture.height());
  }
  return picture.rowSize();
}

// Each takes the services first, which addMethod supplies.

Ref<Buffer> createBufferOfSize(const Services& services, Context& context, cl_uint flags, Size size,
                               PictureArgument source) {
  return Buffer::create(context, flags, size,
                        Picture(services, context, source, Direction::Write).bytes());
}

Ref<Buffer> createBuffer(const Services& services, Context& context, cl_uint flags,
                         PictureArgument source) {
  const Picture picture(services, context, source, Direction::Write);
  return Buffer::create(context, flags, picture.size(), picture.bytes());
}

Ref<Image> createImage(const Services& services, Context& context, cl_uint flags,
                       PictureArgument source) {
  const Picture picture(services, context, source, Direction::Write);
  ImageDescriptor descriptor;
  descriptor.width = picture.width();
  descriptor.height = picture.height();
  return Image::create(context, flags, descriptor, picture.bytes());
}

Enqueued writeBufferOfSize(const Services& services, Queue& queue, MemoryObject& buffer,
                           bool blocking, Size offset, Size size, PictureArgument source,
                           const WaitList& after, Event* event) {
  const Picture picture(services, queue.context(), source, Direction::Write);
  return Write::buffer(queue, buffer, blocking, offset, size, picture.bytes(), after, event);
}

Enqueued writeBuffer(const Services& services, Queue& queue, MemoryObject& buffer, bool blocking,
                     Size offset, PictureArgument source, const WaitList& after, Event* event) {
  const Picture picture(services, queue.context(), source, Direction::Write);
  return Write::buffer(queue, buffer, blocking, offset, picture.size(), picture.bytes(), after,
                       event);
}

Enqueued writeBufferRect(const Services& services, Queue& queue, MemoryObject& buffer,
                         bool blocking, const Coordinates& bufferOrigin, const Coordinates& origin,
                         const Coordinates& region, Size rowPitch, Size slicePitch,
                         PictureArgument source, const WaitList& after, Event* event) {
  const Picture picture(services, queue.context(), source, Direction::Write);
  // A region that suits the buffer puts the fault with the picture, as for a short typed array.
  const uint64_t wanted = volumeOf(regionOf("region", region, rectRank(queue.strict())));
  if (wanted <= buffer.size() && wanted > static_cast<uint64_t>(picture.size())) {
    fail(CL_INVALID_HOST_PTR, "the region has ", wanted, " bytes but the picture ", picture.size());
  }
  return Write::bufferRect(queue, buffer, blocking, bufferOrigin, origin, region, rowPitch,
                           slicePitch, rowPitchFor(picture, origin, region), 0, picture.bytes(),
                           after, event);
}

Enqueued writeImage(const Services& services, Queue& queue, MemoryObject& image, bool blocking,
                    const Coordinates& origin, const Coordinates& region, PictureArgument source,
                    const WaitList& after, Event* event) {
  const Picture picture(services, queue.context(), source, Direction::Write);
  const Size rowPitch = rowPitchFor(picture, queue, image.asImage(), region);
  return Write::image(queue, image, blocking, origin, region, rowPitch, picture.bytes(), after,
                      event);
}

Enqueued readBuffer(const Services& services, Queue& queue, MemoryObject& buffer, bool blocking,
                    Size offset, Size size, PictureArgument target, const WaitList& after,
                    Event* event) {
  const Picture picture(services, queue.context(), target, Direction::Read);
  return picture.fill(blocking, event, [&](const HostView& bytes, Event* done) {
    return Read::buffer(queue, buffer, blocking, offset, size, bytes, after, done);
  });
}

Enqueued readBufferRect(const Services& services, Queue& queue, MemoryObject& buffer, bool blocking,
                        const Coordinates& bufferOrigin, const Coordinates& origin,
                        const Coordinates& region, Size rowPitch, Size slicePitch,
                        PictureArgument target, const WaitList& after, Event* event) {
  const Picture picture(services, queue.context(), target, Direction::Read);
  return picture.fill(blocking, event, [&](const HostView& bytes, Event* done) {
    return Read::bufferRect(queue, buffer, blocking, bufferOrigin, origin, region, rowPitch,
                            slicePitch, rowPitchFor(picture, origin, region), 0, bytes, after,
                            done);
  });
}

Enqueued readImage(const Services& services, Queue& queue, MemoryObject& image, bool blocking,
                   const Coordinates& origin, const Coordinates& region, PictureArgument target,
                   const WaitList& after, Event* event) {
  const Picture picture(services, queue.context(), target, Direction::Read);
  // A bad wait list is named before a bad region, as the Khronos suite expects.
  const auto prerequisites = commandsOf(after.value_or(EventList()), &queue.context());
  if (blocking) requireNoFailure(prerequisites);
  const Size rowPitch = rowPitchFor(picture, queue, image.asImage(), region);
  return picture.fill(blocking, event, [&](const HostView& bytes, Event* done) {
    return Read::image(queue, image, blocking, origin, region, rowPitch, bytes, after, done);
  });
}

}  // namespace

void defineHtmlImage(glue::Namespace, const Services& services) {
  services.runtime.addExtension({std::string(kExtension), [](const Device&) { return true; }});
  addMethod(services, "createBuffer", createBuffer);
  addMethod(services, "createImage", createImage);
  addMethod(services, "enqueueWriteBuffer", writeBuffer);
  addMethod(services, "enqueueWriteBufferRect", writeBufferRect);
  addMethod(services, "enqueueWriteImage", writeImage);
  addMethod(services, "enqueueReadBuffer", readBuffer);
  addMethod(services, "enqueueReadBufferRect", readBufferRect);
  addMethod(services, "enqueueReadImage", readImage);
  if (services.runtime.strict()) return;
  // The drafts put a picture where the typed array would be.
  addMethod(services, "createBuffer", createBufferOfSize);
  addMethod(services, "enqueueWriteBuffer", writeBufferOfSize);
}

}  // namespace webcl::web
