#include "core/io/moving_ai.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry/cell_outlines.h"
#include "core/io/bad_input.h"
#include "core/io/map_limits.h"
#include "core/io/words.h"

namespace tusk::internal::io {
namespace {

constexpr std::string_view kWalkable = ".GS";
constexpr std::string_view kBlocked = "@OTW";

// The lines that are not blank, trimmed.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  std::optional<std::string_view> Next() {
    while (!rest_.empty()) {
      const std::size_t end = std::min(rest_.find('\n'), rest_.size() - 1) + 1;
      const std::string_view line = Trimmed(rest_.substr(0, end));
      rest_.remove_prefix(end);
      ++number_;
      if (!line.empty()) return line;
    }
    return std::nullopt;
  }

  std::string place() const { return "line " + std::to_string(number_); }

 private:
  std::string_view rest_;
  std::size_t number_ = 0;
};

struct Size {
  int width = 0;
  int height = 0;
};

int ReadSide(const std::vector<std::string>& words, const Lines& lines) {
  const double side = words.size() == 2 ? ToNumber(words[1]).value_or(0) : 0;
  if (side < 1 || side > kMaxCells || side != std::floor(side)) {
    Refuse(lines.place(),
           "the " + words[0] + " must be a whole number from 1 to " + std::to_string(kMaxCells));
  }
  return static_cast<int>(side);
}

Size ReadHeader(Lines& lines) {
  Size size;
  while (const std::optional<std::string_view> line = lines.Next()) {
    const std::vector<std::string> words = SplitWords(Lowered(line->substr(0, 100)));
    const std::string key = words.empty() ? "" : words[0];
    if (key == "width") {
      size.width = ReadSide(words, lines);
    } else if (key == "height") {
      size.height = ReadSide(words, lines);
    } else if (key == "map") {
      if (size.width > 0 && size.height > 0) return size;
      Refuse(lines.place(), "the header must give a width and a height before \"map\"");
    } else if (key != "type") {
      Refuse(lines.place(), "expected type, height, width or map, found " + Quoted(*line));
    }
  }
  Refuse(lines.place(), "the file ends before the line \"map\"");
}

}  // namespace

Map ReadMovingAi(std::string_view text) {
  Lines lines(text);
  const Size size = ReadHeader(lines);
  if (std::uint64_t{1} * size.width * size.height > kMaxCells) {
    Refuse(lines.place(), "the grid is over the limit of " + Counted(kMaxCells, "cell"));
  }
  const std::string height = "the header says height " + std::to_string(size.height);
  std::vector<std::uint8_t> walkable;
  std::size_t unknown = 0;
  for (int y = 0; y < size.height; ++y) {
    const std::optional<std::string_view> row = lines.Next();
    if (!row) Refuse(lines.place(), "the file ends after " + Counted(y, "row") + ", but " + height);
    if (std::ssize(*row) != size.width) {
      Refuse(lines.place(), "this row has " + Counted(row->size(), "cell") +
                                ", but the header says width " + std::to_string(size.width));
    }
    for (const char cell : *row) {
      const bool open = std::find(kWalkable.begin(), kWalkable.end(), cell) != kWalkable.end();
      walkable.push_back(open ? 1 : 0);
      if (!open && std::find(kBlocked.begin(), kBlocked.end(), cell) == kBlocked.end()) ++unknown;
    }
  }
  if (lines.Next()) Refuse(lines.place(), "one row too many: " + height);
  Quota().AddVertices(CountOutlines(walkable, size.width, size.height).vertices);

  Map map{.bounds = {{}, {static_cast<double>(size.width), static_cast<double>(size.height)}},
          .floor = TraceOutlines(walkable, size.width, size.height),
          .y_down = true};
  if (map.floor.empty()) Refuse("", "no cell is walkable; those are '.', 'G' and 'S'");
  if (unknown > 0) {
    map.notes.push_back("blocked " + Counted(unknown, "cell") + " marked by none of .GS@OTW");
  }
  return map;
}

}  // namespace tusk::internal::io
