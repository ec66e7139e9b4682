#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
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
  Map Read(Coords coords) && {
    std::string srid;
    do {
      if (Take("SRID")) {
        const std::optional<double> number = Take("=") ? TakeValue(";") : std::nullopt;
        if (!number || !Take(";")) Expected("SRID=number;");
        srid = absl::StrCat(*number);
      }
      ReadGeometry(0);
      Take(";");
    } while (!rest_.empty());
    if (polygons_.empty() && !skipped_.empty()) {
      rest_ = skipped_[0];
      Expected("POLYGON or MULTIPOLYGON");
    }
    if (polygons_.empty()) Refuse("the floor is empty");
    Map map{.floor = std::move(polygons_)};
    map.bounds = coords == Coords::kDegrees ? ExtentOfPoints(map, {}, true) : ExtentOf(map);
    if (coords == Coords::kDegrees) ProjectToMetres(map);
    if (coords == Coords::kAuto &&
        (NamesDegrees(srid) || (srid.empty() && IsInDegrees(map, false)))) {
      map.notes.push_back(
          (srid.empty() ? "this looks like degrees" : "SRID " + srid + " is in degrees") +
          ", but it was read as planar; use --coords degrees for lengths in metres");
    }
    if (!skipped_.empty())
      map.notes.push_back("left out " + Counted(skipped_.size(), "part") +
                          " with no area: only polygons are floor");
    return map;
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
    const std::string_view start = rest_;
    const bool collection = Take("GEOMETRYCOLLECTION");
    const bool multi = !collection && Take("MULTI");
    const bool polygon = !collection && Take("POLYGON");
    const bool no_area =
        !collection && !polygon && (Take("POINT") || Take("LINESTRING") || Take("LINEARRING"));
    const bool other = !collection && !polygon && !no_area;  // Such as CURVEPOLYGON.
    if (other) Skip(std::ranges::find_if_not(rest_, absl::ascii_isalpha) - rest_.begin());
    const int extra = Take("Z") ? (Take("M") ? 2 : 1) : (Take("M") ? 1 : 0);
    dimensions_ = extra > 0 ? 2 + extra : 0;
    if (Take("EMPTY")) return;
    if (other) {
      rest_ = start;
      Expected("POLYGON or MULTIPOLYGON");
    }
    if (collection) return ReadList([&] { ReadGeometry(depth + 1); });
    if (polygon) return multi ? ReadList([&] { ReadPolygon(); }) : ReadPolygon();
    quota_.AddShapes(1);
    skipped_.push_back(start);
    ReadList([&] {
      // A list begins with "(" or EMPTY. The points of a MULTIPOINT need no list of their own.
      if (multi && rest_.substr(0, 1).find_first_of("(Ee") == 0) {
        ReadList([&] { ReadPoint(); });
      } else {
        ReadPoint();
      }
    });
  }

  void ReadPolygon() {
    Polygon polygon;
    ReadList([&] {
      const std::string_view start = rest_;
      std::vector<Point> ring;
      quota_.AddShapes(1);
      ReadList([&] { ring.push_back(ReadPoint()); });
      if (ring.empty()) return;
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
    while (values < 4 && (TakeValue() || Take("NaN"))) ++values;  // NaN is an unknown Z or M.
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
  std::vector<std::string_view> skipped_;  // Where each point or line begins.
};

}  // namespace

Map ReadWkt(std::string_view text, Coords coords) { return WktReader(text).Read(coords); }

}  // namespace tusk::internal::io
