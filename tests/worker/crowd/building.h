// A house of several storeys, as layers or as a mesh, and a judge of positions that knows only its
// measurements.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/base/hash.h"
#include "core/geometry/vec.h"
#include "tusk/level.h"

namespace tusk {

// Each storey is a hall, with crates. Flights of stairs lie over one another along its north side,
// and ramps along its south side. All rise eastward, between two landings.
struct Building {
  static constexpr double kStorey = 3;
  static constexpr Box kHall{{0, 0}, {30, 15}};

  struct Slab {
    Box box;
    double height;     // At its west end.
    double slope = 0;  // Eastward.

    double HeightAt(Point at) const { return height + slope * (at.x - box.min.x); }
  };
  struct Block {
    Box box;
    Heights heights;
  };

  // With no ramps, all must share the stairs.
  Building(std::uint64_t seed, int storey_count, double stair_width, bool has_ramps)
      : storeys(storey_count) {
    internal::Random random(seed);
    for (int storey = 0; storey < storeys; ++storey) {
      const double floor = kStorey * storey;
      slabs.push_back({kHall, floor});
      for (int i = 0; seed != 0 && i < 10; ++i) {
        const Point corner =
            Point{3.0 + 5 * (i % 5), i < 5 ? 3.0 : 9.0} + random.In({{0, 0}, {1, 1}});
        blocks.push_back(
            {{corner, corner + random.In({{0.3, 0.3}, {2, 2}})}, {floor, floor + 1.2}});
      }
      if (storey + 1 == storeys) break;
      AddFlight(15, 15 + stair_width, floor, 12);
      if (has_ramps) AddFlight(-3, 0, floor, 0);
    }
  }

  World AsLayers() const {
    World world = *World::WithNoGround(internal::Grown(kHall, 10));
    for (const Slab& slab : slabs) world.AddLayer(LayerOf(slab));
    for (const Block& block : blocks) world.Add(Obstacle{block.box, {}, block.heights});
    return world;
  }

  World AsMesh() const {
    Mesh mesh;
    for (const Slab& slab : slabs) AddPrism(mesh, slab, 0.25);
    for (const Block& block : blocks)
      AddPrism(mesh, {block.box, block.heights.max}, block.heights.max - block.heights.min);
    return *WorldOfLevel(mesh);
  }

  static std::vector<Point> CornersOf(const Box& box) {
    return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
  }
  static Layer LayerOf(const Slab& slab) {
    return {{CornersOf(slab.box)}, slab.height, {slab.slope, 0}};
  }
  static void AddPrism(Mesh& mesh, const Slab& top, double depth) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const double drop : {0.0, depth}) {
      for (const Point at : CornersOf(top.box))
        mesh.vertices.push_back({at.x, at.y, top.HeightAt(at) - drop});
    }
    const auto add_face = [&](std::array<std::uint32_t, 4> face) {
      for (const std::size_t i : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + face[i]);
    };
    add_face({0, 1, 2, 3});
    add_face({4, 5, 6, 7});
    for (std::uint32_t i = 0; i < 4; ++i) add_face({i, (i + 1) % 4, (i + 1) % 4 + 4, i + 4});
  }

  // Somewhere in a hall, with room round it.
  Point3 Anywhere(internal::Random& random) const {
    for (;;) {
      const Point at = random.In(internal::Grown(kHall, -1.2));
      const Point3 place{
          at.x, at.y,
          kStorey * static_cast<double>(random.Below(static_cast<std::uint64_t>(storeys)))};
      if (FaultAt(place, 1.2).empty()) return place;
    }
  }

  // Empty if a disc of the default walker can stand there. Floors are found in cells, so they may
  // reach a cell beyond their edges, and be as high as the next tread.
  std::string FaultAt(const Point3& feet, double radius) const {
    constexpr double kCell = 0.25;
    const Point at = internal::PlanOf(feet);
    const auto has_floor = [&](Point point, double within) {
      return std::ranges::any_of(slabs, [&](const Slab& slab) {
        return internal::Contains(internal::Grown(slab.box, kCell), point) &&
               std::abs(slab.HeightAt(point) - feet.z) <= within;
      });
    };
    if (!has_floor(at, 0.15)) return "it is on no floor";
    for (const Point way : {Point{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
      if (!has_floor(at + way * radius, 1.1)) return "it hangs over a ledge";
    }
    for (const Slab& slab : slabs) {
      const double above = slab.HeightAt(at) - feet.z;
      if (internal::Contains(slab.box, at) && above > 0.6 && above < 1.9)
        return "a floor passes through it";
    }
    for (const Block& block : blocks) {
      if (block.heights.min < feet.z + 1.9 && block.heights.max > feet.z + 0.1 &&
          internal::DistanceToBox(at, block.box) < 0.99 * radius)
        return "it is in a crate";
    }
    return "";
  }

  int storeys;
  std::vector<Slab> slabs;
  std::vector<Block> blocks;

 private:
  // With no treads it is a ramp.
  void AddFlight(double south, double north, double floor, int treads) {
    slabs.push_back({{{6, south}, {10, north}}, floor});
    slabs.push_back({{{16, south}, {20, north}}, floor + kStorey});
    if (treads == 0) slabs.push_back({{{10, south}, {16, north}}, floor, kStorey / 6});
    for (int i = 0; i < treads; ++i) {
      slabs.push_back({{{10 + 6.0 * i / treads, south}, {10 + 6.0 * (i + 1) / treads, north}},
                       floor + kStorey * (i + 1) / treads});
    }
  }
};

}  // namespace tusk
