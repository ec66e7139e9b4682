// Joins rectangles that continue one another, so that a large plain layer makes few shapes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "core/geometry/vec.h"
#include "core/io/maps/features.h"

namespace tusk::internal::io::tiled {

// The box of a feature that is an upright rectangle, or else kEmptyBox.
inline Box AsRectangle(const Feature& feature) {
  const auto* polygon = std::get_if<Polygon>(ShapeOf(feature));
  if (polygon == nullptr || polygon->outline.size() != 4 || !polygon->holes.empty())
    return kEmptyBox;
  const Box box = BoxOf(polygon->outline[0], polygon->outline[2]);
  const Point corner = polygon->outline[1];
  const bool upright = box == BoxOf(corner, polygon->outline[3]) && corner != polygon->outline[0] &&
                       corner != polygon->outline[2];
  return upright ? box : kEmptyBox;
}

// Merges along one axis. Features must come in the order of that axis; other shapes pass through.
struct RectangleMerger {
  void Add(Feature feature) {
    const Box box = AsRectangle(feature);
    if (box != kEmptyBox) {
      const auto [entry, is_new] =
          last.try_emplace({feature.index(), TagsOf(feature), box.min.*across, box.max.*across});
      const Box before = is_new ? kEmptyBox : AsRectangle(features[entry->second]);
      if (Overlap(before, box)) {
        const auto [min, max] = Union(before, box);
        *ShapeOf(features[entry->second]) = Polygon{{min, {max.x, min.y}, max, {min.x, max.y}}};
        return;
      }
      entry->second = features.size();
    }
    features.push_back(std::move(feature));
  }

  double Point::*across;  // The other axis.
  std::vector<Feature> features{};
  // The index of the latest rectangle of each role, tags and span across.
  std::map<std::tuple<std::size_t, std::vector<std::string>, double, double>, std::size_t> last{};
};

}  // namespace tusk::internal::io::tiled
