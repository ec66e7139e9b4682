#include "tools/scenes/storeys.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/geometry/vec.h"
#include "tools/scenes/outline.h"
#include "tools/scenes/props.h"

namespace tusk::scenes {
namespace {

constexpr double kYardSide = 40;
constexpr double kStorey = 3;
constexpr double kSlab = 0.25;
constexpr double kWallWidth = 0.25;

void AddQuad(Mesh& mesh, const std::array<std::uint32_t, 4>& corners) {
  for (const int i : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(corners[i]);
}

std::uint32_t AddCorners(Mesh& mesh, const std::vector<Point>& plan,
                         const std::array<double, 4>& heights) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (std::size_t i = 0; i < 4; ++i) mesh.vertices.push_back({plan[i].x, plan[i].y, heights[i]});
  return first;
}

// `plan` has four corners, counter-clockwise.
void AddPrism(Mesh& mesh, const std::vector<Point>& plan, const std::array<double, 4>& bottom,
              const std::array<double, 4>& top) {
  const std::uint32_t low = AddCorners(mesh, plan, bottom);
  const std::uint32_t high = AddCorners(mesh, plan, top);
  AddQuad(mesh, {high, high + 1, high + 2, high + 3});
  AddQuad(mesh, {low + 3, low + 2, low + 1, low});
  for (std::uint32_t i = 0; i < 4; ++i)
    AddQuad(mesh, {low + i, low + (i + 1) % 4, high + (i + 1) % 4, high + i});
}

// Builds one yard at a time, in coordinates from its corner.
class YardBuilder {
 public:
  explicit YardBuilder(std::uint64_t seed) : random_(seed) {}

  void AddYard(Point corner) {
    corner_ = corner;
    AddGround();
    const int storeys = corner == Point{} ? 2 : 2 + static_cast<int>(random_.Below(3));
    for (int storey = 0; storey < storeys; ++storey) AddStorey(storey);
    AddWalls(storeys * kStorey, 1, {}, {});  // The roof's parapet.
    AddBridge();
    AddCrates();
  }

  std::vector<Mesh> Finish() && { return std::move(parts_); }

 private:
  Mesh& Part(const char* tag) {
    const auto found =
        std::ranges::find(parts_, tag, [](const Mesh& part) { return part.tags[0]; });
    return found != parts_.end() ? *found : parts_.emplace_back(Mesh{.tags = {tag}});
  }
  Box Placed(const Box& box) const { return {corner_ + box.min, corner_ + box.max}; }
  void Block(const char* tag, const Box& plan, double low, double high) {
    AddBlock(Part(tag), Placed(plan), low, high);
  }

  void AddGround() {
    const auto patch = [&](const char* tag, const Box& box) {
      Mesh& mesh = Part(tag);
      const std::uint32_t first = AddCorners(mesh, PolygonOf(Placed(box)).outline, {});
      AddQuad(mesh, {first, first + 1, first + 2, first + 3});
    };
    patch("ground", {{0, 0}, {19, 24}});
    patch("mud", {{0, 24}, {19, 30}});
    patch("ground", {{0, 30}, {19, kYardSide}});
    patch("road", {{19, 0}, {23, kYardSide}});
    patch("ground", {{23, 0}, {kYardSide, kYardSide}});
  }

  // A wall along its longer side. The door, unless it is 0, is where a doorway 2 wide begins.
  void AddWall(const Box& plan, double floor, double height, double door) {
    if (door == 0) return Block("house", plan, floor, floor + height);
    const auto along = plan.max.x - plan.min.x > plan.max.y - plan.min.y ? &Point::x : &Point::y;
    Box before = plan, lintel = plan, after = plan;
    before.max.*along = lintel.min.*along = door;
    lintel.max.*along = after.min.*along = door + 2;
    Block("house", before, floor, floor + height);
    Block("house", lintel, floor + 2.5, floor + height);
    Block("house", after, floor, floor + height);
  }

  void AddWalls(double floor, double height, double south_door, double east_door) {
    AddWall({{4 - kWallWidth, 4 - kWallWidth}, {16 + kWallWidth, 4}}, floor, height, south_door);
    AddWall({{4 - kWallWidth, 14}, {16 + kWallWidth, 14 + kWallWidth}}, floor, height, 0);
    AddWall({{4 - kWallWidth, 4}, {4, 14}}, floor, height, 0);
    AddWall({{16, 4}, {16 + kWallWidth, 14}}, floor, height, east_door);
  }

  // Flights of stairs take turns along the north wall and the south, and run opposite ways.
  void AddStorey(int storey) {
    const double floor = storey * kStorey;
    const double ceiling = floor + kStorey - kSlab;
    AddWalls(floor, kStorey, storey == 0 ? 9 : 0, storey == 1 ? 6.5 : 0);
    AddWall({{4, 9}, {16, 9 + kWallWidth}}, floor, kStorey - kSlab,
            5 + static_cast<double>(random_.Below(9)));
    const bool north = storey % 2 == 0;
    for (int step = 0; step < 12; ++step) {
      const Point tread{north ? 7 + step * 0.5 : 12.5 - step * 0.5, north ? 12.0 : 4.0};
      Block("stairs", {tread, tread + Point{0.5, 2}}, floor, floor + (step + 1) * kStorey / 12);
    }
    for (const Box& slab : {Box{{4, 4}, {7, 14}}, Box{{13, 4}, {16, 14}},
                            north ? Box{{7, 4}, {13, 12}} : Box{{7, 6}, {13, 14}}}) {
      Block("house", slab, ceiling, floor + kStorey);
    }
  }

  void AddBridge() {
    constexpr double kUnder = kStorey - kSlab;
    Block("bridge", {{16 + kWallWidth, 6.5}, {26, 8.5}}, kUnder, kStorey);
    Block("terrace", {{26, 4}, {34, 12}}, kUnder, kStorey);
    for (const Point pillar : {Point{26, 4}, Point{33.5, 4}, Point{26, 11.5}, Point{33.5, 11.5}})
      Block("terrace", {pillar, pillar + Point{0.5, 0.5}}, 0, kUnder);
    AddPrism(Part("terrace"), PolygonOf(Placed({{30, 12}, {33, 24}})).outline,
             {kUnder, kUnder, -kSlab, -kSlab}, {kStorey, kStorey, 0, 0});
  }

  void AddCrates() {
    for (const Box& lot :
         {Box{{2, 17}, {17, 21}}, Box{{2, 33}, {17, 38}}, Box{{26, 29}, {38, 38}}}) {
      for (int i = 0; i < 3; ++i) {
        const Point center = corner_ + random_.In(lot);
        const double half = 0.5 + 0.125 * static_cast<double>(random_.Below(5));
        const Polygon plan = Rectangle(center, {half, half}, Heading(random_.Between(0, 0.25)));
        AddPrism(Part("crate"), plan.outline, {}, {2 * half, 2 * half, 2 * half, 2 * half});
      }
    }
  }

  Random random_;
  Point corner_;
  std::vector<Mesh> parts_;
};

}  // namespace

LevelScene Storeys(std::uint64_t seed, double side) {
  YardBuilder builder(seed);
  const int yards = std::max(1, static_cast<int>(side / kYardSide));
  for (int row = 0; row < yards; ++row) {
    for (int column = 0; column < yards; ++column)
      builder.AddYard({column * kYardSide, row * kYardSide});
  }
  return {std::move(builder).Finish(), {21, 35, 0}, {14, 12, 2 * kStorey}};
}

void AddBlock(Mesh& mesh, const Box& plan, double low, double high) {
  AddPrism(mesh, PolygonOf(plan).outline, {low, low, low, low}, {high, high, high, high});
}

Mesh Merged(const std::vector<Mesh>& parts) {
  Mesh all;
  for (const Mesh& part : parts) {
    const auto first = static_cast<std::uint32_t>(all.vertices.size());
    all.vertices.insert(all.vertices.end(), part.vertices.begin(), part.vertices.end());
    for (const std::uint32_t index : part.indices) all.indices.push_back(first + index);
  }
  return all;
}

}  // namespace tusk::scenes
