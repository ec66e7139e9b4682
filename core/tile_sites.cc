#include "core/tile_sites.h"

#include <algorithm>

#include "core/gates.h"
#include "core/links.h"
#include "core/pinches.h"

namespace tusk::internal {
namespace {

std::vector<Tag> TagsOn(std::span<const Vertex* const> edges, Collider& collider, Point inside) {
  std::vector<Tag> tags;
  const Figure* last = nullptr;
  const auto add = [&](const Figure* figure) {
    if (figure != last) tags.insert(tags.end(), figure->tags().begin(), figure->tags().end());
    last = figure;
  };
  for (const Vertex* edge : edges) add(edge->figure);
  for (const Figure* figure : collider.Covering(inside)) add(figure);
  std::sort(tags.begin(), tags.end());
  tags.erase(std::unique(tags.begin(), tags.end()), tags.end());
  return tags;
}

}  // namespace

TileSites::TileSites(Collider& collider, Terrain& terrain, const Tiling& tiling, const Node& tile,
                     SizeRange sizes) {
  std::vector<const Vertex*> edges;
  collider.EdgesIn(tiling.ReadBox(tile.quad), edges);
  tags = TagsOn(edges, collider, tile.quad.center);

  std::vector<Segment> cuts;
  if (sizes.widest > 0) {
    const Box box = Grown(tile.quad.box(), collider.hull().slack());
    for (const Pinch& pinch : FindPinches(collider, edges, box, sizes.widest)) {
      cuts.push_back(pinch.line);
      if (pinch.half_width < sizes.radius) {
        shut.push_back(pinch.line);
        least_radius = std::max(least_radius, pinch.half_width);
      } else {
        greatest_radius = std::min(greatest_radius, pinch.half_width);
      }
    }
  }

  const Stepper stepper{collider, terrain, shut};
  const auto count = [this] { return static_cast<std::uint32_t>(gates.size()); };
  ForEachNeighbour(
      tiling.root(), tile, [&tiling](const Node& node) { return tiling.IsTile(node); },
      [&](const Node& neighbour) {
        const std::uint32_t first = count();
        AddGates(stepper, SharedBorder(tile.quad, neighbour.quad), cuts, gates);
        if (count() > first) borders.push_back({&neighbour, nullptr, first, count() - first});
      });
  for (const Vertex* end : edges) {
    if (end->figure->role() != Role::kLink || &tiling.TileAt(end->at) != &tile ||
        LinkCost(*end->figure, collider.rules()) == kInfinity) {
      continue;
    }
    if (const std::optional<Point> stand = StandAt(collider, *end)) {
      borders.push_back({nullptr, end, count(), 1});
      gates.push_back(*stand);
    }
  }

  AddCornerWaypoints(stepper, tiling, tile.quad, edges, waypoints);
  AddAreaWaypoints(stepper, tiling, tile.quad, edges, waypoints);
}

}  // namespace tusk::internal
