#include <cstddef>
#include <optional>
#include <string>
#include <utility>

#include "core/io/maps/degrees.h"
#include "core/io/maps/features.h"
#include "core/io/maps/quota.h"
#include "core/io/maps/readers.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"

namespace tusk::internal::io {
namespace {

// Recursive descent. Boost.Geometry's read_wkt will not do: it refuses line breaks and heights,
// accepts NaN, and gives no place for an error.
class WktReader {
 public:
  explicit WktReader(std::string_view text) : text_(text) { Skip(0); }

  // Exports from databases hold one geometry a line.
  std::vector<Polygon> Read() && {
    do {
      if (Take("SRID") && !(Take("=") && TakeValue(";") && Take(";"))) Expected("SRID=number;");
      ReadGeometry(0);
      Take(";");
    } while (!rest_.empty());
    if (polygons_.empty()) Refuse("the floor is empty");
    return std::move(polygons_);
  }

 private:
  [[noreturn]] void Fail(std::string_view at, std::string_view cause) const {
    Refuse(LineAndColumn(text_, text_.size() - at.size()), cause);
  }

  [[noreturn]] void Expected(const std::string& what) const {
    const std::string_view next = rest_.substr(0, rest_.find_first_of(" \n\t,()", 1));
    Fail(rest_,
         "expected " + what + ", found " + (next.empty() ? "the end of the file" : Quoted(next)));
  }

  // Moves past `bytes`, and the white space after them.
  void Skip(std::size_t bytes) {
    while (bytes < rest_.size() && IsSpace(rest_[bytes])) ++bytes;
    rest_.remove_prefix(bytes);
  }

  bool Take(std::string_view token) {
    const bool found = SameWord(rest_.substr(0, token.size()), token);
    if (found) Skip(token.size());
    return found;
  }

  // A number must end at white space or one of `ends`, so that 1.2.3 is not taken for two.
  std::optional<double> TakeValue(std::string_view ends = ",)") {
    std::string_view after = rest_;
    const std::optional<double> number = TakeNumber(after);
    if (!after.empty() && !IsSpace(after[0]) && ends.find(after[0]) == ends.npos)
      return std::nullopt;
    if (number) Skip(rest_.size() - after.size());
    return number;
  }

  template <class ReadItem>
  void ReadList(const ReadItem& read_item) {
    if (Take("EMPTY")) return;
    if (!Take("(")) Expected("\"(\"");
    do {
      read_item();
    } while (Take(","));
    if (!Take(")")) Expected("\",\" or \")\"");
  }

  void ReadGeometry(std::size_t depth) {
    CheckDepth(depth, "collections");
    const bool collection = Take("GEOMETRYCOLLECTION");
    const bool multi = !collection && Take("MULTIPOLYGON");
    if (!collection && !multi && !Take("POLYGON")) Expected("POLYGON or MULTIPOLYGON");
    const int extra = Take("Z") ? (Take("M") ? 2 : 1) : (Take("M") ? 1 : 0);
    dimensions_ = extra > 0 ? 2 + extra : 0;
    if (collection) return ReadList([&] { ReadGeometry(depth + 1); });
    multi ? ReadList([&] { ReadPolygon(); }) : ReadPolygon();
  }

  void ReadPolygon() {
    Polygon polygon;
    ReadList([&] {
      const std::string_view start = rest_;
      std::vector<Point> ring;
      quota_.AddShapes(1);
      ReadList([&] { ring.push_back(ReadPoint()); });
      if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
      if (ring.size() < 3) Fail(start, "a ring needs at least 3 corners");
      (polygon.outline.empty() ? polygon.outline : polygon.holes.emplace_back()) = ring;
    });
    if (!polygon.outline.empty()) polygons_.push_back(std::move(polygon));
  }

  // Points must agree in their number of values, or a lost comma would pass for a height.
  Point ReadPoint() {
    const std::string_view start = rest_;
    quota_.AddVertices(1);
    const std::optional<double> x = TakeValue();
    const std::optional<double> y = TakeValue();
    if (!y) Expected(x ? "the point's y, a finite number with a decimal point" : "a finite number");
    int values = 2;
    while (values < 4 && TakeValue()) ++values;
    if (dimensions_ == 0) dimensions_ = values;
    if (values != dimensions_ && !rest_.empty()) {
      Fail(start, "this point has " + std::to_string(values) + " numbers where " +
                      std::to_string(dimensions_) + " are expected");
    }
    return {*x, *y};
  }

  std::string_view text_;
  std::string_view rest_ = text_;
  int dimensions_ = 0;  // 0 until a tag or the first point says.
  Quota quota_;
  std::vector<Polygon> polygons_;
};

}  // namespace

Map ReadWkt(std::string_view text, Coords coords) {
  Map map{.floor = WktReader(text).Read()};
  map.bounds = coords == Coords::kDegrees ? ExtentOfPoints(map, {}, true) : ExtentOf(map);
  if (coords == Coords::kDegrees) ProjectToMetres(map);
  return map;
}

}  // namespace tusk::internal::io
