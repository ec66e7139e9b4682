#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/geometry/cell_outlines.h"
#include "core/io/maps/quota.h"
#include "core/io/maps/readers.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"

namespace tusk::internal::io {
namespace {

// Reads the lines that are not blank, trimmed. `line` is empty at the end of the file.
struct Lines {
  bool Next() {
    for (line = {}; line.empty() && !rest.empty(); ++number) line = Trimmed(TakeLine(rest));
    return !line.empty();
  }
  [[noreturn]] void Fail(std::string_view cause) const {
    Refuse("line " + std::to_string(number), cause);
  }

  std::string_view rest;
  std::string_view line{};
  std::size_t number = 0;
};

// Returns the width and the height.
std::pair<int, int> ReadHeader(Lines& lines) {
  int width = 0;
  int height = 0;
  while (lines.Next()) {
    const std::vector<std::string> words = SplitWords(Lowered(lines.line.substr(0, 100)));
    const std::string key = words.empty() ? "" : words[0];
    if (key == "width" || key == "height") {
      const double side = words.size() == 2 ? ToNumber(words[1]).value_or(0) : 0;
      if (side < 1 || side > kMaxCells || side != std::floor(side)) {
        lines.Fail("the " + key + " must be a whole number from 1 to " + std::to_string(kMaxCells));
      }
      (key == "width" ? width : height) = static_cast<int>(side);
    } else if (key == "map") {
      if (width > 0 && height > 0) return {width, height};
      lines.Fail("the header must give a width and a height before \"map\"");
    } else if (key != "type") {
      lines.Fail("expected type, height, width or map, found " + Quoted(lines.line));
    }
  }
  lines.Fail("the file ends before the line \"map\"");
}

}  // namespace

Map ReadMovingAi(std::string_view text) {
  Lines lines{text};
  const auto [width, height] = ReadHeader(lines);
  if (std::uint64_t{1} * width * height > kMaxCells) {
    lines.Fail("the grid is over the limit of " + Counted(kMaxCells, "cell"));
  }
  const std::string promised = "the header says height " + std::to_string(height);
  std::vector<std::uint8_t> walkable;
  std::size_t unknown = 0;
  for (int y = 0; y < height; ++y) {
    if (!lines.Next()) lines.Fail("the file ends after " + Counted(y, "row") + ", but " + promised);
    if (std::ssize(lines.line) != width) {
      lines.Fail("this row has " + Counted(lines.line.size(), "cell") +
                 ", but the header says width " + std::to_string(width));
    }
    for (const char cell : lines.line) {
      walkable.push_back(cell == '.' || cell == 'G' || cell == 'S' ? 1 : 0);
      if (walkable.back() == 0 && cell != '@' && cell != 'O' && cell != 'T' && cell != 'W')
        ++unknown;
    }
  }
  if (lines.Next()) lines.Fail("one row too many: " + promised);
  Quota().AddVertices(CountCorners(walkable, width, height));

  Map map{.bounds = {{}, {1.0 * width, 1.0 * height}},
          .floor = TraceOutlines(walkable, width, height),
          .y_down = true};
  if (map.floor.empty()) Refuse("no cell is walkable; those are '.', 'G' and 'S'");
  if (unknown > 0) {
    map.notes.push_back("blocked " + Counted(unknown, "cell") + " marked by none of .GS@OTW");
  }
  return map;
}

}  // namespace tusk::internal::io
