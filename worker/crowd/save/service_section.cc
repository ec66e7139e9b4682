// The world and the open requests in a saved game.
#include <algorithm>
#include <utility>

#include "worker/crowd/save/sections.h"

namespace tusk::internal::crowd {
namespace {

// A shape as the arguments that would make it, so that loading checks it as an edit would.
struct ShapeRecord {
  ShapeRecord() = default;
  explicit ShapeRecord(const CollisionShape& shape)
      : role(shape.role()),
        filled(shape.filled()),
        one_way(shape.one_way()),
        radius(shape.radius()),
        number(shape.number()) {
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
      return CollisionShape::Of(Link{rings[0][0], rings[0][1],
                                     number != 0 ? std::optional(number) : std::nullopt, one_way});
    }
    if (role == Role::kCostGrid) {
      Box area = kEmptyBox;
      for (const Point corner : rings[0]) area = Union(area, Box{corner, corner});
      return CollisionShape::OfCostGrid({area, 1, 1});
    }
    Archive::Require(number == 0, "a shape has a cost");
    const Polygon polygon{rings[0], {rings.begin() + 1, rings.end()}, radius};
    if (role == Role::kFloor) return CollisionShape::OfFloor({polygon});
    const Shape shape = filled ? Shape(polygon) : Wall{rings[0], radius};
    return CollisionShape::Of(role == Role::kArea ? Feature(Area{shape}) : Obstacle{shape});
  }

  Role role = Role::kFloor;
  bool filled = false;
  bool one_way = false;
  double radius = 0;
  double number = 0;
  std::vector<std::uint64_t> tags;
  std::vector<std::vector<Point>> rings;
};

void TransferShape(Archive& archive, ShapePtr& shape) {
  bool present = shape != nullptr;
  archive(present);
  if (!present) return;
  ShapeRecord record = shape ? ShapeRecord(*shape) : ShapeRecord();
  archive.Choice(record.role, Role::kCostGrid);
  archive(record.filled, record.one_way, record.radius, record.number, record.tags, record.rings);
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

void Transfer(Archive& archive, WorldState::Contents& world) {
  archive(world.version, world.free_slots);
  TransferShape(archive, world.floor);
  archive.List(world.slots, [&](WorldState::Slot& slot) {
    archive(slot.generation, slot.enabled);
    TransferShape(archive, slot.shape);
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
      return;
    }
    archive.Choice(update.status, Status::kInvalid);
    archive(update.length, update.cost, update.world_version, update.reason, update.points,
            update.closest);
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
