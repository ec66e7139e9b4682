// Pictures as floors: plain masks, and the occupancy grids of ROS's map_server.
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>

#include "core/base/read_bytes.h"
#include "core/geometry/cell_outlines.h"
#include "core/geometry/feature_points.h"
#include "core/geometry/vec.h"
#include "core/io/maps/angles.h"
#include "core/io/maps/picture.h"
#include "core/io/maps/quota.h"
#include "core/io/maps/readers.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"
#include "tusk/text_file.h"

namespace tusk::internal::io {
namespace {

// The floor of the pixels whose level `is_free`, in pixels. `free` describes those for people.
Map TraceFloor(Picture picture, const std::function<bool(int)>& is_free, const std::string& free) {
  std::vector<std::uint8_t>& cells = picture.grey;
  for (std::uint8_t& cell : cells) cell = is_free(cell) ? 1 : 0;
  Quota quota;
  quota.AddVertices(CountCorners(cells, picture.width, picture.height));
  Map map{.bounds = {{}, {1.0 * picture.width, 1.0 * picture.height}},
          .floor = TraceOutlines(cells, picture.width, picture.height),
          .y_down = true};
  if (map.floor.empty()) Refuse("no pixel is walkable; those are the " + free);
  for (Polygon& polygon : map.floor) {
    StraightenSteps(polygon.outline);
    std::ranges::for_each(polygon.holes, StraightenSteps);
  }
  map.notes.push_back("the floor is the " + free + ": " +
                      std::to_string(std::ranges::count(cells, 1)) + " of " +
                      Counted(cells.size(), "pixel"));
  return map;
}

// The keys of the file, with the items of "origin" as "origin x", "origin y" and "origin yaw".
Node ParseRosYaml(const std::string& yaml) try {
  CheckLimit(yaml.size(), 1 << 16, "bytes in the YAML of a ROS map");
  const YAML::Node document = YAML::Load(yaml);
  Node root;
  const auto add = [&](std::string key, const YAML::Node& value) {
    if (!value.IsDefined() || !value.IsScalar()) return;
    root.children.push_back(
        {.kind = Node::Kind::kString, .key = std::move(key), .text = value.Scalar()});
  };
  if (!document.IsMap()) return root;
  for (const auto& entry : document) {
    const std::string& key = entry.first.Scalar();
    add(key, entry.second);
    if (!SameWord(key, "origin") || !entry.second.IsSequence()) continue;
    if (entry.second.size() > 3) Refuse("\"origin\" must be [x, y, yaw], with decimal points");
    add("origin x", entry.second[0]);
    add("origin y", entry.second[1]);
    add("origin yaw", entry.second[2]);
  }
  return root;
} catch (const YAML::Exception& error) {
  Refuse("line " + std::to_string(error.mark.line + 1), "broken YAML: " + Quoted(error.msg));
}

}  // namespace

Map ReadMask(std::string_view bytes) {
  return TraceFloor(
      DecodePicture(bytes, 255), [](int grey) { return grey >= 128; },
      "light or transparent pixels");
}

Map ReadRosMap(const std::string& yaml, const std::filesystem::path& folder) {
  const Node root = ParseRosYaml(yaml);
  for (const char* key : {"image", "resolution", "origin x", "origin y"}) {
    if (root.Find(key) == nullptr) Refuse("not a ROS map: " + Quoted(key) + " is missing");
  }
  const double resolution = *root.Number("resolution");
  if (resolution <= 0) Refuse("\"resolution\" must be positive");
  const Point origin{*root.Number("origin x"), *root.Number("origin y")};
  // Some mappers save a yaw of NaN when they have none.
  const double yaw =
      Lowered(root.Text("origin yaw")).ends_with("nan") ? 0 : root.Number("origin yaw").value_or(0);
  const double free_below = root.Number("free_thresh").value_or(0.196);
  // Raw grey levels are percentages, or 255 for unknown.
  const bool raw = SameWord(root.Text("mode"), "raw");
  const bool negate = root.Bool("negate").value_or(false);
  const auto is_free = [&](int grey) {
    return (raw ? grey / 100.0 : (negate ? grey : 255 - grey) / 255.0) < free_below;
  };

  const std::filesystem::path image = Resolve(folder, root.Text("image"));
  Map map = Within("image " + Quoted(root.Text("image")), [&] {
    Picture picture = DecodePicture(OrRefuse(ReadBytes(image, kMaxTextBytes, IsPicture)),
                                    raw || negate ? 255 : 0);
    return TraceFloor(std::move(picture), is_free, "free pixels, not the occupied or unknown ones");
  });
  // The origin is the picture's bottom left corner, and y points up.
  const Point across = Direction(yaw) * resolution;
  const Point size = map.bounds.max;
  const auto place = [&](Point& point) {
    point = origin + across * point.x + Left(across) * (size.y - point.y);
  };
  for (Polygon& polygon : map.floor) ForEachPoint(polygon, place);
  map.bounds = kEmptyBox;
  for (Point corner : {Point{}, Point{size.x, 0}, size, Point{0, size.y}}) {
    place(corner);
    map.bounds = Union(map.bounds, corner);
  }
  map.y_down = false;
  map.sources.push_back(image);
  return map;
}

}  // namespace tusk::internal::io
