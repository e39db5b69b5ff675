#pragma once

// What Canvas 2D draws with. Any number here may be huge or not finite: the plug-in copes.

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace webcl::graphics {

class Bitmap;

// a, b, c, d, e and f, as in setTransform.
using Matrix = std::array<double, 6>;
inline constexpr Matrix kIdentity{1, 0, 0, 1, 0, 0};

// A path is a verb, an x and a y for each point, in pixels of the bitmap. A curve has three points.
enum class Verb : uint8_t { Move, Line, Curve, Close };
using PathView = std::span<const double>;

enum class FillRule : uint8_t { NonZero, EvenOdd };

// Each from 0 to 1, and not premultiplied.
struct Color {
  double red = 0;
  double green = 0;
  double blue = 0;
  double alpha = 1;
};

struct Gradient {
  enum class Kind : uint8_t { Linear, Radial, Conic };
  struct Stop {
    double offset;
    Color color;
  };

  Kind kind;
  // The arguments of the create...Gradient method.
  std::array<double, 6> geometry;
  // By offset, and then in the order given.
  std::vector<Stop> stops;
};

struct Pattern {
  // Clamped is for drawImage, whose edges do not fade into what lies beyond them.
  enum class Tiling : uint8_t { Both, Across, Down, Once, Clamped };

  std::shared_ptr<Bitmap> bitmap;
  Tiling tiling;
  Matrix transform = kIdentity;
};

// A script can change a gradient or a pattern while it is in use.
using Paint = std::variant<Color, std::shared_ptr<const Gradient>, std::shared_ptr<const Pattern>>;

struct Pen {
  enum class Cap : uint8_t { Butt, Round, Square };
  enum class Join : uint8_t { Miter, Round, Bevel };

  double width = 1;
  Cap cap = Cap::Butt;
  Join join = Join::Miter;
  double miterLimit = 10;
  // Null for a solid line.
  std::shared_ptr<const std::vector<double>> dashes;
  double dashOffset = 0;
};

struct Shadow {
  Color color{0, 0, 0, 0};
  double blur = 0;
  double offsetX = 0;
  double offsetY = 0;
};

struct Clip {
  std::vector<double> path;
  FillRule rule;

  bool operator==(const Clip&) const = default;
};

enum class Smoothing : uint8_t { None, Normal, Best };

// The drawing state, which save() copies. The transform places the paints and shapes the pen.
struct Style {
  Matrix transform = kIdentity;
  Paint fill;
  Paint stroke;
  Pen pen;
  Shadow shadow;
  double alpha = 1;
  // A value of globalCompositeOperation.
  std::string operation = "source-over";
  Smoothing smoothing = Smoothing::Normal;
  std::vector<std::shared_ptr<const Clip>> clips;
};

struct Font {
  // Names with commas between them.
  std::string families;
  int weight = 400;
  bool italic = false;
  bool smallCaps = false;
  // From 0 for ultra-condensed to 8 for ultra-expanded.
  int stretch = 4;
};

// In ems from the left end of the alphabetic baseline, with y downwards.
struct TextShape {
  double width;
  double ascent;
  double descent;
  // The left, top, right and bottom of the glyphs.
  std::array<double, 4> ink;
  std::vector<double> outline;
};

}  // namespace webcl::graphics
