// The native half of js/canvas, whose types are in js/canvas/bindings.d.ts.

#include <deque>

#include "base/companions.h"
#include "base/text.h"
#include "graphics/canvas_plugin.h"
#include "web/canvas_marks.h"
#include "web/services.h"

namespace webcl::web {
namespace {

using namespace graphics;
using base::ByteView;

constexpr size_t kMaxClips = 1024;
constexpr size_t kMaxStops = 4096;

const CanvasPlugin& plugin() {
  static const CanvasPlugin& loaded = base::loadPlugin<CanvasPlugin>("canvas");
  return loaded;
}

template <class Enumeration>
Enumeration upTo(Enumeration last, uint32_t code) {
  return static_cast<Enumeration>(std::min(code, static_cast<uint32_t>(last)));
}

std::span<const double> numbersIn(const ByteView& array, size_t count = SIZE_MAX) {
  if (array.element != base::Element::Float64) throw glue::TypeError("it needs a Float64Array");
  return {reinterpret_cast<const double*>(array.data), std::min(count, array.length())};
}

template <class T>
ByteView viewOf(std::vector<T> values) {
  const auto owner = std::make_shared<std::vector<T>>(std::move(values));
  return {owner, reinterpret_cast<std::byte*>(owner->data()), owner->size() * sizeof(T)};
}

FillRule ruleOf(bool evenOdd) {
  return evenOdd ? FillRule::EvenOdd : FillRule::NonZero;
}

Color colorOf(uint32_t rgb, double alpha) {
  return {((rgb >> 16) & 255) / 255.0, ((rgb >> 8) & 255) / 255.0, (rgb & 255) / 255.0, alpha};
}

struct ScriptBitmap : base::Scriptable {
  void read(int32_t x, int32_t y, int32_t width, int32_t height, const ByteView& rgba) const {
    bitmap->read({x, y, width, height}, {rgba.data, rgba.size});
  }
  void write(const ByteView& rgba, int32_t width, int32_t height, int32_t x, int32_t y,
             int32_t partX, int32_t partY, int32_t partWidth, int32_t partHeight) const {
    bitmap->write({width, height, {rgba.data, rgba.size}}, {partX, partY, partWidth, partHeight}, x,
                  y);
  }
  void expose() const { bitmap->expose(); }

  std::shared_ptr<Bitmap> bitmap;
};

struct ScriptGradient : base::Scriptable {
  void addStop(double offset, uint32_t rgb, double alpha) const {
    auto& stops = gradient->stops;
    if (stops.size() == kMaxStops) {
      throw glue::RangeError(base::concat("a gradient has at most ", kMaxStops, " stops"));
    }
    stops.insert(std::ranges::upper_bound(stops, offset, {}, &Gradient::Stop::offset),
                 {offset, colorOf(rgb, alpha)});
  }

  std::shared_ptr<Gradient> gradient;
};

struct ScriptPattern : base::Scriptable {
  void setTransform(double a, double b, double c, double d, double e, double f) const {
    pattern->transform = {a, b, c, d, e, f};
  }

  std::shared_ptr<Pattern> pattern;
};

// A context's stack of drawing states.
class Painter : public base::Scriptable {
 public:
  void save() { saved_.push_back(style_); }
  void restore() {
    if (saved_.empty()) return;
    style_ = std::move(saved_.back());
    saved_.pop_back();
  }
  void forgetOldest() {
    if (!saved_.empty()) saved_.pop_front();
  }
  void reset() {
    style_ = {};
    saved_.clear();
  }

  void setTransform(double a, double b, double c, double d, double e, double f) {
    style_.transform = {a, b, c, d, e, f};
  }
  void setColor(bool stroke, uint32_t rgb, double alpha) { paint(stroke) = colorOf(rgb, alpha); }
  void setGradient(bool stroke, ScriptGradient& source) { paint(stroke) = source.gradient; }
  void setPattern(bool stroke, ScriptPattern& source) { paint(stroke) = source.pattern; }
  void setPen(double width, uint32_t cap, uint32_t join, double miterLimit, double dashOffset) {
    style_.pen = {width,      upTo(Pen::Cap::Square, cap), upTo(Pen::Join::Bevel, join),
                  miterLimit, style_.pen.dashes,           dashOffset};
  }
  void setDashes(std::vector<double> dashes) {
    style_.pen.dashes =
        dashes.empty() ? nullptr : std::make_shared<std::vector<double>>(std::move(dashes));
  }
  void setShadow(uint32_t rgb, double alpha, double blur, double offsetX, double offsetY) {
    style_.shadow = {colorOf(rgb, alpha), blur, offsetX, offsetY};
  }
  void setAlpha(double alpha) { style_.alpha = alpha; }
  bool setOperation(const std::string& name) {
    if (!plugin().isOperation(name)) return false;
    style_.operation = name;
    return true;
  }
  void setSmoothing(uint32_t level) { style_.smoothing = upTo(Smoothing::Best, level); }

  void clip(const ByteView& path, uint32_t length, bool evenOdd) {
    const PathView numbers = numbersIn(path, length);
    Clip clip{{numbers.begin(), numbers.end()}, ruleOf(evenOdd)};
    // Some pages set the same clip in every frame, and never restore.
    if (std::ranges::any_of(style_.clips, [&](const auto& held) { return *held == clip; })) return;
    if (style_.clips.size() == kMaxClips) {
      throw glue::RangeError(
          base::concat("at most ", kMaxClips, " clips apply at once; end them with restore()"));
    }
    style_.clips.push_back(std::make_shared<Clip>(std::move(clip)));
  }

  void fill(ScriptBitmap& target, const ByteView& path, uint32_t length, bool evenOdd) const {
    target.bitmap->fill(numbersIn(path, length), ruleOf(evenOdd), style_.fill, style_);
  }
  void stroke(ScriptBitmap& target, const ByteView& path, uint32_t length) const {
    target.bitmap->stroke(numbersIn(path, length), style_);
  }
  void clear(ScriptBitmap& target, const ByteView& path, uint32_t length) const {
    target.bitmap->clear(numbersIn(path, length), style_);
  }
  void drawBitmap(ScriptBitmap& target, const ByteView& path, uint32_t length, ScriptBitmap& source,
                  double scaleX, double scaleY, double x, double y) const {
    const Pattern pattern{source.bitmap, Pattern::Tiling::Clamped, {scaleX, 0, 0, scaleY, x, y}};
    target.bitmap->fill(numbersIn(path, length), FillRule::NonZero,
                        std::make_shared<const Pattern>(pattern), style_);
  }
  bool strokeContains(const ByteView& path, uint32_t length, double x, double y) const {
    return plugin().strokeContains(numbersIn(path, length), style_, x, y);
  }

 private:
  Paint& paint(bool stroke) { return stroke ? style_.stroke : style_.fill; }

  Style style_;
  std::deque<Style> saved_;
};

Ref<ScriptBitmap> createBitmap(int32_t width, int32_t height, bool opaque, const ByteView& memory) {
  auto made = std::make_shared<ScriptBitmap>();
  made->bitmap = plugin().createBitmap(width, height, opaque, memory);
  return made;
}

Ref<ScriptGradient> createGradient(uint32_t kind, std::vector<double> geometry) {
  auto made = std::make_shared<ScriptGradient>();
  made->gradient = std::make_shared<Gradient>();
  made->gradient->kind = upTo(Gradient::Kind::Conic, kind);
  geometry.resize(made->gradient->geometry.size());
  std::ranges::copy(geometry, made->gradient->geometry.begin());
  return made;
}

Ref<ScriptPattern> createPattern(ScriptBitmap& tile, uint32_t tiling) {
  auto made = std::make_shared<ScriptPattern>();
  made->pattern =
      std::make_shared<Pattern>(Pattern{tile.bitmap, upTo(Pattern::Tiling::Once, tiling)});
  return made;
}

bool fillContains(const ByteView& path, uint32_t length, bool evenOdd, double x, double y) {
  return plugin().fillContains(numbersIn(path, length), ruleOf(evenOdd), x, y);
}

ByteView shapeText(const std::string& text, const std::string& families, int32_t weight,
                   bool italic, bool smallCaps, int32_t stretch, bool rightToLeft, bool outlined) {
  const auto [width, ascent, descent, ink, outline] = plugin().shapeText(
      text, {families, weight, italic, smallCaps, stretch}, rightToLeft, outlined);
  std::vector<double> numbers{width, ascent, descent, ink[0], ink[1], ink[2], ink[3]};
  numbers.insert(numbers.end(), outline.begin(), outline.end());
  return viewOf(std::move(numbers));
}

std::vector<std::variant<int32_t, ByteView>> decode(const ByteView& file) {
  const Pixels pixels = plugin().decode({file.data, file.size});
  return {pixels.width, pixels.height, pixels.rgba};
}

ByteView encode(const ByteView& rgba, int32_t width, int32_t height,
                std::optional<int32_t> jpegQuality) {
  const PixelView picture{width, height, {rgba.data, rgba.size}};
  return viewOf(jpegQuality ? plugin().encodeJpeg(picture, *jpegQuality)
                            : plugin().encodePng(picture));
}

template <class Result, class... Parameters>
auto lambdaOf(Result (*function)(Parameters...)) {
  return [function](Parameters... values) { return function(std::forward<Parameters>(values)...); };
}

}  // namespace

void defineCanvas(glue::Namespace bindings, const Services& services) {
  using glue::Class;
  Class<ScriptBitmap>::define(bindings, "Bitmap")
      .method("read", &ScriptBitmap::read)
      .method("write", &ScriptBitmap::write)
      .method("expose", &ScriptBitmap::expose);
  Class<ScriptGradient>::define(bindings, "Gradient").method("addStop", &ScriptGradient::addStop);
  Class<ScriptPattern>::define(bindings, "Pattern")
      .method("setTransform", &ScriptPattern::setTransform);
  Class<Painter>::define(bindings, "Painter")
      .constructible([] { return std::make_shared<Painter>(); })
      .method("save", &Painter::save)
      .method("restore", &Painter::restore)
      .method("forgetOldest", &Painter::forgetOldest)
      .method("reset", &Painter::reset)
      .method("setTransform", &Painter::setTransform)
      .method("setColor", &Painter::setColor)
      .method("setGradient", &Painter::setGradient)
      .method("setPattern", &Painter::setPattern)
      .method("setPen", &Painter::setPen)
      .method("setDashes", &Painter::setDashes)
      .method("setShadow", &Painter::setShadow)
      .method("setAlpha", &Painter::setAlpha)
      .method("setOperation", &Painter::setOperation)
      .method("setSmoothing", &Painter::setSmoothing)
      .method("clip", &Painter::clip)
      .method("fill", &Painter::fill)
      .method("stroke", &Painter::stroke)
      .method("clear", &Painter::clear)
      .method("drawBitmap", &Painter::drawBitmap)
      .method("strokeContains", &Painter::strokeContains);
  bindings.function("createBitmap", lambdaOf(createBitmap))
      .function("createGradient", lambdaOf(createGradient))
      .function("createPattern", lambdaOf(createPattern))
      .function("fillContains", lambdaOf(fillContains))
      .function("shapeText", lambdaOf(shapeText))
      .function("decode", lambdaOf(decode))
      .function("encode", lambdaOf(encode))
      .function("markPicture", [&realm = services.realm](v8::Local<v8::Object> source) {
        glue::checked(source->SetPrivate(realm.context(), pictureMark(realm.isolate()),
                                         v8::True(realm.isolate())));
      });
}

}  // namespace webcl::web
