// An SVG picture of part of the plane.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tusk/geometry.h"
#include "tusk/result.h"

namespace tusk::tools {

// Colours are the program's own; only Label and Caption take a user's text.
struct Style {
  std::string_view fill = "none";
  std::string_view stroke = "none";
  double width = 1;  // Of the stroke, in pixels.
  double opacity = 1;
  bool dashed = false;
};

// Points are in the map's units. They are written as pixels, because viewers draw in floats and
// would lose a map that is far from the origin. Later calls paint over earlier ones.
class Svg {
 public:
  // `longer_side` is in pixels.
  Svg(const Box& view, bool y_down, std::string_view background, double longer_side = 1200);

  // Pixels to one unit of the map.
  double scale() const { return scale_; }

  // Draws what follows this far from where it is.
  void Shift(Point offset) { offset_ = offset; }

  // A point is inside when an odd number of the polygon's rings surround it. Ignores its radius.
  void Fill(const Polygon& polygon, const Style& style);
  // The union of rings that all wind the same way.
  void FillUnion(const std::vector<std::vector<Point>>& rings, const Style& style);
  void Line(std::span<const Point> points, const Style& style);
  void Dot(Point center, double pixels, const Style& style);
  void Label(Point at, std::string_view text, std::string_view colour);
  // Adds a line under the picture, beside a swatch of `colour`.
  void Caption(std::string_view text, std::string_view colour);

  std::string str() const;
  Result<> Save(const std::string& path) const;

 private:
  Point ToPixels(Point point) const;
  std::string Trace(std::span<const Point> points) const;

  Box view_;
  bool y_down_;
  std::string background_;
  double scale_;
  Point size_;  // Of the view, in pixels.
  Point offset_;
  std::string shapes_;
  std::string captions_;
  double captions_height_ = 0;
};

}  // namespace tusk::tools
