// The world and the open requests in a saved game.
#include <algorithm>
#include <memory>
#include <utility>

#include "worker/crowd/save/sections.h"

namespace tusk::internal::crowd {
namespace {

using MeshPtr = std::shared_ptr<const TriangleMesh>;

// The meshes of a save so far. A shape names its mesh by number, and the first to do so is followed
// by the triangles.
class MeshTable {
 public:
  explicit MeshTable(Voxeliser voxeliser) : voxeliser_(voxeliser) {}

  void Transfer(Archive& archive, MeshPtr& mesh) {
    Record record = mesh ? RecordOf(*mesh) : Record{};
    const auto is_same = [&](const MeshPtr& other) {
      return mesh && other->hash() == mesh->hash() && RecordOf(*other) == record;
    };
    auto number =
        static_cast<std::size_t>(std::ranges::find_if(meshes_, is_same) - meshes_.begin());
    archive.Index(number);
    Archive::Require(number <= meshes_.size(), "a shape names a mesh that is not there");
    if (number == meshes_.size()) {
      if (!mesh && voxeliser_ == nullptr) throw MeshMet();
      archive(record.vertices, record.indices);
      meshes_.push_back(mesh ? mesh
                             : Archive::Take(TriangleMesh::Of(std::move(record.vertices),
                                                              record.indices, voxeliser_)));
    }
    mesh = meshes_[number];
  }

 private:
  struct Record {
    std::vector<Point3> vertices;
    std::vector<std::uint32_t> indices;

    bool operator==(const Record&) const = default;
  };

  // Vertices that no triangle uses were never checked, so they are left at zero.
  static Record RecordOf(const TriangleMesh& mesh) {
    std::vector<TriangleMesh::Triangle> triangles;
    mesh.List(mesh.box(), triangles);
    Record record{std::vector<Point3>(mesh.vertices().size()), {}};
    for (const TriangleMesh::Triangle& triangle : triangles) {
      for (const std::uint32_t index : triangle) {
        record.indices.push_back(index);
        record.vertices[index] = mesh.vertices()[index];
      }
    }
    return record;
  }

  Voxeliser voxeliser_;
  std::vector<MeshPtr> meshes_;
};

// A shape as the arguments that would make it, so that loading checks it as an edit would.
struct ShapeRecord {
  ShapeRecord() = default;
  explicit ShapeRecord(const CollisionShape& shape)
      : role(shape.role()),
        filled(shape.filled()),
        one_way(shape.one_way()),
        radius(shape.radius()),
        number(shape.number()) {
    if (shape.elevation() != nullptr) elevation = *shape.elevation();
    for (const Tag tag : shape.tags()) tags.push_back(static_cast<std::uint64_t>(tag));
    bool starts_ring = true;
    for (const Vertex& vertex : shape.vertices()) {
      (starts_ring ? rings.emplace_back() : rings.back()).push_back(vertex.at);
      starts_ring = filled && vertex.to_next <= 0;
    }
  }

  Result<ShapePtr> Untagged() {
    Archive::Require(!rings.empty(), "a shape has no points");
    for (std::vector<Point>& ring : rings) {  // Repeated points were dropped when it was made.
      Archive::Require(!ring.empty(), "a shape has no points");
      ring.resize(std::max<std::size_t>(ring.size(), 3), Point(ring.back()));
    }
    if (role == Role::kLink) {
      return CollisionShape::Of(Link{rings[0][0],
                                     rings[0][1],
                                     number != 0 ? std::optional(number) : std::nullopt,
                                     one_way,
                                     {},
                                     elevation.heights.min,
                                     elevation.heights.max});
    }
    if (role == Role::kCostGrid) return CollisionShape::OfCostGrid({BoxOf(rings[0]), 1, 1});
    Archive::Require(number == 0, "a shape has a cost");
    const Polygon polygon{rings[0], {rings.begin() + 1, rings.end()}, radius};
    if (role == Role::kFloor) return CollisionShape::OfFloor({polygon});
    if (role == Role::kLayer)
      return CollisionShape::OfLayer({polygon, elevation.heights.min, elevation.slope});
    if (role == Role::kMesh) return CollisionShape::OfShape(role, BoxOf(rings[0]), {}, elevation);
    return CollisionShape::OfShape(role, filled ? Shape(polygon) : Wall{rings[0], radius}, {},
                                   elevation);
  }

  Role role = Role::kFloor;
  bool filled = false;
  bool one_way = false;
  double radius = 0;
  double number = 0;
  Elevation elevation;
  std::vector<std::uint64_t> tags;
  std::vector<std::vector<Point>> rings;
};

void TransferShape(Archive& archive, MeshTable& meshes, ShapePtr& shape) {
  bool present = shape != nullptr;
  archive(present);
  if (!present) return;
  ShapeRecord record = shape ? ShapeRecord(*shape) : ShapeRecord();
  archive.Choice(record.role, Role::kMesh);
  archive(record.filled, record.one_way, record.radius, record.number, record.tags, record.rings);
  // Most shapes are at every height, or are links on the ground.
  bool has_elevation = shape && shape->elevation() != nullptr;
  archive.Since(2, has_elevation);
  if (has_elevation) archive(record.elevation.heights);
  if (!has_elevation && record.role == Role::kLink) record.elevation.heights = {0, 0};
  if (record.role == Role::kLayer) archive(record.elevation.slope);
  if (record.role == Role::kMesh) meshes.Transfer(archive, record.elevation.mesh);
  if (!archive.loading()) return;
  shape = Archive::Take(record.Untagged());
  std::vector<Tag> tags;
  for (const std::uint64_t tag : record.tags) {
    Archive::Require(tags.empty() || tags.back() < Tag{tag}, "a shape's tags are out of order");
    tags.push_back(Tag{tag});
  }
  if (!tags.empty() || record.number != 0)
    shape = shape->WithExtras(std::move(tags), record.number);
}

void TransferCells(Archive& archive, const CollisionShape& grid, CostCells::Ptr& cells) {
  std::int32_t width = cells ? cells->width() : 0;
  std::vector<float> values;
  for (int y = 0; cells && y < cells->height(); ++y) {
    for (int x = 0; x < width; ++x) values.push_back(cells->At(x, y));
  }
  archive(width, values);
  if (!archive.loading()) return;
  Archive::Require(
      width > 0 && width <= std::ssize(values) && std::ssize(values) <= CostCells::kMostCells,
      "a cost grid has a bad size");
  const auto ones =
      std::make_shared<const CostCells>(width, static_cast<int>(std::ssize(values) / width));
  cells = Archive::Take(ones->Written(0, 0, width, values, 0));
  if (!cells) cells = ones;
  // Moving a grid keeps its cell size, but may round its box.
  const Point size = grid.box().max - grid.box().min;
  const double cell = std::min(size.x / width, size.y / cells->height());
  Archive::Require(grid.number() > cell / 2 && grid.number() < 2 * cell,
                   "a cost grid has a bad cell size");
}

}  // namespace

void Transfer(Archive& archive, WorldState::Contents& world, Voxeliser voxeliser) {
  MeshTable meshes(voxeliser);
  archive(world.version, world.free_slots);
  archive.Since(2, world.has_ground);
  TransferShape(archive, meshes, world.floor);
  archive.List(world.slots, [&](WorldState::Slot& slot) {
    archive(slot.generation, slot.enabled);
    TransferShape(archive, meshes, slot.shape);
    if (!slot.shape || slot.shape->role() != Role::kCostGrid) return;
    TransferCells(archive, *slot.shape,
                  world.cells[static_cast<std::uint32_t>(&slot - world.slots.data())]);
  });
}

void Transfer(Archive& archive, PlaneDispatcher::Backlog& backlog) {
  archive(backlog.ticks, backlog.requests);
  std::uint64_t last_ticket = 0;
  archive.List(backlog.open, [&](PlaneDispatcher::Backlog::Entry& entry) {
    PathUpdate& update = entry.answer;
    archive(update.ticket.value);
    Archive::Require(std::exchange(last_ticket, update.ticket.value) < update.ticket.value &&
                         update.ticket.value <= backlog.requests,
                     "the tickets are out of order");
    bool unanswered = entry.request.has_value();
    archive(unanswered);
    if (unanswered) {
      PathRequest& r = entry.request ? *entry.request : entry.request.emplace();
      archive(r.from, r.to, r.body, r.profiles, r.goal, r.range, r.clear_line, r.margin, r.snap,
              r.agent, r.priority, r.refine);
      archive.Since(2, r.from_height, r.to_height, r.walker);
      return;
    }
    archive.Choice(update.status, Status::kInvalid);
    archive(update.length);
    archive.Unbounded(update.cost);
    archive(update.world_version, update.reason, update.points, update.closest);
    archive.Since(2, update.heights);
    Archive::Require(update.heights.empty() || update.heights.size() == update.points.size(),
                     "a path has not one height for each point");
    archive.Index(update.goal_index);
    archive.List(update.links, [&](std::size_t& link) {
      archive.Index(link);
      Archive::Require(link < update.points.size() && link + 1 < update.points.size(),
                       "a path's link is beyond its end");
    });
    Archive::Require(update.final(), "a final update is partial");
  });
}

}  // namespace tusk::internal::crowd
