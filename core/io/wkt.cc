#include "core/io/wkt.h"

#include <cstddef>
#include <optional>
#include <string>
#include <utility>

#include "core/io/bad_input.h"
#include "core/io/map_limits.h"
#include "core/io/words.h"

namespace tusk::internal::io {
namespace {

class WktReader {
 public:
  explicit WktReader(std::string_view text) : text_(text), rest_(text) {}

  // Exports from databases hold one geometry a line.
  std::vector<Polygon> Read() && {
    do {
      SkipSrid();
      ReadGeometry(0);
      Take(';');
      SkipSpace();
    } while (!rest_.empty());
    if (polygons_.empty()) Refuse("", "the floor is empty");
    return std::move(polygons_);
  }

 private:
  [[noreturn]] void Fail(std::string_view at, std::string_view cause) const {
    Refuse(LineAndColumn(text_, text_.size() - at.size()), cause);
  }

  [[noreturn]] void Expected(std::string_view what) const {
    const std::string_view next = rest_.substr(0, rest_.find_first_of(" \n\t,()", 1));
    Fail(rest_, "expected " + std::string(what) + ", found " +
                    (rest_.empty() ? "the end of the file" : Quoted(next)));
  }

  void SkipSpace() {
    while (!rest_.empty() && IsSpace(rest_.front())) rest_.remove_prefix(1);
  }

  bool Take(char sign) {
    SkipSpace();
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool TakeWord(std::string_view word) {
    SkipSpace();
    if (!SameWord(rest_.substr(0, word.size()), word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  void SkipSrid() {
    if (!TakeWord("SRID")) return;
    if (!Take('=')) Expected("\"=\"");
    SkipSpace();
    if (!TakeNumber(rest_) || !Take(';')) Expected("the SRID's number, then \";\"");
  }

  template <class ReadItem>
  void ReadList(const ReadItem& read_item) {
    if (TakeWord("EMPTY")) return;
    if (!Take('(')) Expected("\"(\"");
    do {
      read_item();
    } while (Take(','));
    if (!Take(')')) Expected("\",\" or \")\"");
  }

  void ReadDimensions() {
    const int extra = (TakeWord("Z") ? 1 : 0) + (TakeWord("M") ? 1 : 0);
    if (extra > 0) dimensions_ = 2 + extra;
  }

  void ReadGeometry(int depth) {
    if (depth > kMaxNesting) {
      Fail(rest_, "collections are nested more than " + std::to_string(kMaxNesting) + " deep");
    }
    dimensions_ = 0;
    if (TakeWord("POLYGON")) {
      ReadDimensions();
      ReadPolygon();
    } else if (TakeWord("MULTIPOLYGON")) {
      ReadDimensions();
      ReadList([&] { ReadPolygon(); });
    } else if (TakeWord("GEOMETRYCOLLECTION")) {
      ReadDimensions();
      ReadList([&] { ReadGeometry(depth + 1); });
    } else {
      Expected("POLYGON or MULTIPOLYGON");
    }
  }

  void ReadPolygon() {
    Polygon polygon;
    ReadList([&] {
      (polygon.outline.empty() ? polygon.outline : polygon.holes.emplace_back()) = ReadRing();
    });
    if (!polygon.outline.empty()) polygons_.push_back(std::move(polygon));
  }

  std::vector<Point> ReadRing() {
    SkipSpace();
    const std::string_view start = rest_;
    quota_.AddShapes(1);
    ring_.clear();
    ReadList([&] {
      quota_.AddVertices(1);
      ring_.push_back(ReadPoint());
    });
    if (ring_.size() > 1 && ring_.front() == ring_.back()) ring_.pop_back();
    if (ring_.size() < 3) Fail(start, "a ring needs at least 3 corners");
    return ring_;
  }

  double ReadNumber(std::string_view what) {
    SkipSpace();
    const std::string_view start = rest_;
    const std::optional<double> number = TakeNumber(rest_);
    if (!number || !(AtEndOfPoint() || IsSpace(rest_.front()))) {
      rest_ = start;
      Expected(what);
    }
    return *number;
  }

  bool AtEndOfPoint() const {
    return rest_.empty() || rest_.front() == ',' || rest_.front() == ')';
  }

  // Points must agree in their number of values, or a lost comma would pass for a height.
  Point ReadPoint() {
    SkipSpace();
    const std::string_view start = rest_;
    const Point point{ReadNumber("a finite number"),
                      ReadNumber("the point's y, a finite number with a decimal point")};
    int values = 2;
    for (SkipSpace(); !AtEndOfPoint() && values < 4; SkipSpace(), ++values) {
      ReadNumber("\",\" or \")\"");
    }
    if (dimensions_ == 0) dimensions_ = values;
    if (values != dimensions_ && !rest_.empty()) {
      Fail(start, "this point has " + std::to_string(values) + " numbers where " +
                      std::to_string(dimensions_) + " are expected");
    }
    return point;
  }

  std::string_view text_;
  std::string_view rest_;
  int dimensions_ = 0;  // 0 until a tag or the first point says.
  Quota quota_;
  std::vector<Point> ring_;
  std::vector<Polygon> polygons_;
};

}  // namespace

std::vector<Polygon> ReadWkt(std::string_view text) { return WktReader(text).Read(); }

}  // namespace tusk::internal::io
