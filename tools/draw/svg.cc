#include "tools/draw/svg.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "core/geometry/vec.h"
#include "tools/common/numbers.h"
#include "tools/common/output_file.h"

namespace tusk::tools {
namespace {

constexpr double kLeastWidth = 600;  // All in pixels. Room for a caption.
constexpr double kBorder = 16;
constexpr double kCaptionLine = 26;

std::string Pixels(double value) { return Rounded(value, 2); }

std::string Escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '<' || c == '>' || c == '&' || c == '"') {
      escaped += "&#" + std::to_string(c) + ";";
    } else {
      escaped += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
  }
  return escaped;
}

std::string Attributes(std::initializer_list<std::pair<std::string_view, std::string_view>> pairs) {
  std::string text;
  for (const auto& [name, value] : pairs) {
    text.append(" ").append(name).append("=\"").append(Escaped(value)).append("\"");
  }
  return text;
}

// The attributes of a shape, and the end of its element.
std::string Painted(const Style& style) {
  std::string text = Attributes({{"fill", style.fill}});
  if (style.stroke != "none") {
    text += Attributes({{"stroke", style.stroke}, {"stroke-width", Pixels(style.width)}});
  }
  if (style.opacity < 1) text += Attributes({{"opacity", Pixels(style.opacity)}});
  if (style.dashed) text += Attributes({{"stroke-dasharray", "2 6"}});
  return text + "/>\n";
}

std::string Circle(Point at, double radius, const Style& style) {
  return "<circle" +
         Attributes({{"cx", Pixels(at.x)}, {"cy", Pixels(at.y)}, {"r", Pixels(radius)}}) +
         Painted(style);
}

std::string Text(Point at, std::string_view text, const std::string& attributes) {
  return "<text" + Attributes({{"x", Pixels(at.x)}, {"y", Pixels(at.y)}}) + attributes + ">" +
         Escaped(text) + "</text>\n";
}

}  // namespace

Svg::Svg(const Box& view, bool y_down, std::string_view background, double longer_side)
    : view_(view),
      y_down_(y_down),
      background_(background),
      scale_(internal::LongerSide(view) > 0 ? longer_side / internal::LongerSide(view) : 1),
      size_((view.max - view.min) * scale_) {}

Point Svg::ToPixels(Point point) const {
  point = {point.x + offset_.x, point.y + offset_.y};
  return Point{point.x - view_.min.x, y_down_ ? point.y - view_.min.y : view_.max.y - point.y} *
         scale_;
}

std::string Svg::Trace(std::span<const Point> points) const {
  std::string trace;
  for (const Point point : points) {
    const Point at = ToPixels(point);
    trace.append(trace.empty() ? "M" : " ").append(Pixels(at.x)).append(",").append(Pixels(at.y));
  }
  return trace;
}

void Svg::Fill(const Polygon& polygon, const Style& style) {
  std::string trace = Trace(polygon.outline) + "Z";
  for (const std::vector<Point>& hole : polygon.holes) trace += Trace(hole) + "Z";
  shapes_ += "<path d=\"" + trace + "\"" + Painted(style);
}

void Svg::FillUnion(const std::vector<std::vector<Point>>& rings, const Style& style) {
  std::string trace;
  for (const std::vector<Point>& ring : rings) trace += Trace(ring) + "Z";
  shapes_ += R"(<path fill-rule="nonzero" d=")" + trace + "\"" + Painted(style);
}

void Svg::Line(std::span<const Point> points, const Style& style) {
  if (!points.empty()) shapes_ += "<path d=\"" + Trace(points) + "\"" + Painted(style);
}

void Svg::Dot(Point center, double pixels, const Style& style) {
  shapes_ += Circle(ToPixels(center), pixels, style);
}

void Svg::Label(Point at, std::string_view text, std::string_view colour) {
  shapes_ += Text(ToPixels(at), text, Attributes({{"fill", colour}, {"text-anchor", "middle"}}));
}

void Svg::Caption(std::string_view text, std::string_view colour) {
  captions_height_ += kCaptionLine;
  const double baseline = size_.y + captions_height_ + 4;
  captions_ += Circle({8, baseline - 5}, 7, {.fill = colour});
  captions_ += Text({24, baseline}, text, Attributes({{"fill", "#6f7580"}}));
}

std::string Svg::str() const {
  const std::string width = Pixels(std::max(size_.x, kLeastWidth) + 2 * kBorder);
  const std::string height = Pixels(size_.y + captions_height_ + 2 * kBorder);
  const std::string corner = Pixels(-kBorder);
  const std::string page = Attributes({{"width", width}, {"height", height}});
  return "<svg" + page +
         Attributes({{"viewBox", corner + " " + corner + " " + width + " " + height},
                     {"xmlns", "http://www.w3.org/2000/svg"},
                     {"fill-rule", "evenodd"},
                     {"stroke-linejoin", "round"},
                     {"stroke-linecap", "round"},
                     {"font-family", "sans-serif"},
                     {"font-size", "16"}}) +
         ">\n<desc>The plane from " + Exact(view_.min.x) + "," + Exact(view_.min.y) + " to " +
         Exact(view_.max.x) + "," + Exact(view_.max.y) + "</desc>\n<rect" + page +
         Attributes({{"x", corner}, {"y", corner}}) + Painted({.fill = background_}) +
         // An inner picture clips what crosses the edge of the view.
         "<svg" + Attributes({{"width", Pixels(size_.x)}, {"height", Pixels(size_.y)}}) + ">\n" +
         shapes_ + "</svg>\n" + captions_ + "</svg>\n";
}

Result<> Svg::Save(const std::string& path) const {
  return WriteOutput(path, [this](std::ostream& out) { out << str(); });
}

}  // namespace tusk::tools
