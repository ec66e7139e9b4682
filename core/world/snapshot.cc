#include "core/world/snapshot.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <numeric>

#include "core/world/sheets.h"
#include "core/world/tree_edit.h"

namespace tusk::internal {
namespace {

constexpr double kEpsilonPerGrain = 0x1p-18;
constexpr double kLargestEpsilonByGrain = 0x1p-15;
// A thousand steps of a double, so that half an epsilon still outweighs rounding.
constexpr double kEpsilonPerMagnitude = 0x1p-42;
constexpr double kEpsilonJump = 8;

// Stops, and returns true, when visit(change) does.
template <class Visit>
bool FindChange(const Node& node, Version since, const Box& box, bool opening_only,
                const Visit& visit) {
  if ((opening_only ? node.opened : node.changed) <= since || !Overlap(node.quad.box(), box)) {
    return false;
  }
  if (!node.is_leaf) {
    const auto& children = node.branch().children;
    return std::any_of(children.begin(), children.end(), [&](const NodePtr& child) {
      return FindChange(*child, since, box, opening_only, visit);
    });
  }
  const Leaf& leaf = node.leaf();
  if (leaf.unrecorded_opened > since) return visit(Change{leaf.quad.box(), true});
  if (!opening_only && leaf.unrecorded_changed > since && visit(Change{leaf.quad.box(), false})) {
    return true;
  }
  return std::any_of(leaf.records.begin(), leaf.records.end(), [&](const Leaf::Record& record) {
    return record.version > since && (record.change.opens || !opening_only) &&
           Overlap(record.change.box, box) && visit(record.change);
  });
}

using ShapeSet = absl::flat_hash_set<ShapePtr>;

// Lists what is under the nodes that two trees do not share.
void ListUnshared(const Node* a, const Node* b, ShapeSet& in_a, ShapeSet& in_b) {
  if (a == b) return;
  if (a != nullptr && b != nullptr && !a->is_leaf && !b->is_leaf) {
    for (std::size_t i = 0; i < 4; ++i)
      ListUnshared(a->branch().children[i].get(), b->branch().children[i].get(), in_a, in_b);
    return;
  }
  const auto list = [](const Node& node, ShapeSet& shapes) {
    ForEachLeafIn(node, kEverywhere, [&shapes](const Leaf& leaf) {
      for (const Leaf::Piece& piece : leaf.pieces) shapes.insert(piece.shape);
    });
  };
  if (a != nullptr) list(*a, in_a);
  if (b != nullptr) list(*b, in_b);
}

bool Lists(const Node& node, const ShapePtr& shape) {
  if (!Overlap(Grown(node.quad.box(), node.quad.margin()), shape->box())) return false;
  if (node.is_leaf) return std::ranges::count(node.leaf().pieces, shape, &Leaf::Piece::shape) > 0;
  return std::ranges::any_of(node.branch().children,
                             [&](const NodePtr& child) { return Lists(*child, shape); });
}

bool StopAtFirst(const Change& /*change*/) { return true; }

template <class Visit>
bool FindRepricing(std::span<const PlacedCells> grids, Version since, const Box& box,
                   const Rules* rules, const Visit& visit) {
  return std::ranges::any_of(grids, [&](const PlacedCells& grid) {
    return (rules == nullptr || rules->EffectOf(grid.shape->tags()).has_cost) &&
           grid.cells->FindChange(since, grid.shape->box(), box, visit);
  });
}

}  // namespace

Snapshot::Snapshot(const Box& bounds, Version version, bool has_ground)
    : version_(version),
      bounds_(bounds),
      root_(EmptyTree(bounds)),
      has_ground_(has_ground),
      links_(std::make_shared<std::vector<ShapePtr>>()) {}

std::shared_ptr<const Snapshot> Snapshot::Edited(std::span<const ShapePtr> added,
                                                 std::span<const ShapePtr> removed,
                                                 std::vector<PlacedCells> cost_grids) const {
  return Next(version_ + 1, added, removed, std::move(cost_grids));
}

std::shared_ptr<const Snapshot> Snapshot::EditedAtlas(std::shared_ptr<const Sheets> sheets,
                                                      std::span<const ShapePtr> added,
                                                      std::span<const ShapePtr> removed,
                                                      std::span<const Box> touched,
                                                      std::vector<PlacedCells> cost_grids) const {
  // The cells of cost grids bear the world's versions, and must never seem to come from the future.
  const Version version = std::max(version_ + 1, sheets->world().version());
  std::shared_ptr<Snapshot> next = Next(version, added, removed, std::move(cost_grids));
  next->root_ = TouchTree(next->root_, touched, version);
  next->sheets_ = std::move(sheets);
  return next;
}

std::shared_ptr<Snapshot> Snapshot::Next(Version version, std::span<const ShapePtr> added,
                                         std::span<const ShapePtr> removed,
                                         std::vector<PlacedCells> cost_grids) const {
  auto next = std::make_shared<Snapshot>(*this);
  next->version_ = version;
  next->root_ = EditTree(root_, added, removed, next->version_);
  next->CountSizes(added, 1);
  next->CountSizes(removed, -1);
  next->cost_grids_ = std::move(cost_grids);
  next->ListLinks(added, removed);
  const double fresh = next->FreshEpsilon();
  if (fresh >= epsilon_ * kEpsilonJump || fresh * kEpsilonJump <= epsilon_) {
    next->epsilon_ = fresh;
    next->epsilon_since_ = next->version_;
  }
  return next;
}

std::shared_ptr<const Snapshot> Snapshot::WithFreshResolution() const {
  auto same = std::make_shared<Snapshot>(*this);
  same->epsilon_ = FreshEpsilon();
  return same;
}

void Snapshot::CountSizes(std::span<const ShapePtr> shapes, int sign) {
  for (const ShapePtr& shape : shapes) {
    shape_bytes_ = sign > 0 ? shape_bytes_ + shape->bytes() : shape_bytes_ - shape->bytes();
    if (shape->elevation() != nullptr) elevated_shapes_ += sign;
    // Plain bounds say nothing about the size of things.
    if (shape->role() == Role::kFloor && shape->vertices().size() <= 4) continue;
    for (const Vertex& edge : shape->vertices()) {
      const double size = std::max(Distance(edge.at, edge.next()), shape->radius());
      if (size == 0) continue;
      const int octave = std::clamp(std::ilogb(size) + kOctaves / 2, 0, kOctaves - 1);
      edges_by_octave_[static_cast<std::size_t>(octave)] += sign;
    }
  }
}

void Snapshot::ListLinks(std::span<const ShapePtr> added, std::span<const ShapePtr> removed) {
  const auto is_link = [](const ShapePtr& shape) {
    return shape->role() == Role::kLink && !shape->is_seam();
  };
  if (std::ranges::none_of(added, is_link) && std::ranges::none_of(removed, is_link)) return;
  const auto in_order = [](const ShapePtr& a, const ShapePtr& b) {
    return a->hash() != b->hash() ? a->hash() < b->hash() : a < b;
  };
  const auto sorted_links = [&](std::span<const ShapePtr> shapes) {
    std::vector<ShapePtr> links;
    std::copy_if(shapes.begin(), shapes.end(), std::back_inserter(links), is_link);
    std::sort(links.begin(), links.end(), in_order);
    return links;
  };
  const std::vector<ShapePtr> gone = sorted_links(removed);
  auto links = std::make_shared<std::vector<ShapePtr>>(sorted_links(added));
  const auto added_count = static_cast<std::ptrdiff_t>(links->size());
  std::set_difference(links_->begin(), links_->end(), gone.begin(), gone.end(),
                      std::back_inserter(*links), in_order);
  std::inplace_merge(links->begin(), links->begin() + added_count, links->end(), in_order);
  links_ = std::move(links);
}

double Snapshot::grain() const {
  std::int64_t to_median =
      std::accumulate(edges_by_octave_.begin(), edges_by_octave_.end(), std::int64_t{0}) / 2;
  for (int octave = 0; octave < kOctaves; ++octave) {
    to_median -= edges_by_octave_[static_cast<std::size_t>(octave)];
    if (to_median < 0) return std::ldexp(1.0, octave - kOctaves / 2);
  }
  return std::ldexp(1.0, std::ilogb(LongerSide(bounds_)) - 4);
}

double Snapshot::FreshEpsilon() const {
  const double magnitude = std::max({std::abs(bounds_.min.x), std::abs(bounds_.min.y),
                                     std::abs(bounds_.max.x), std::abs(bounds_.max.y)});
  return std::max(std::min(grain() * kEpsilonPerGrain, kLargestEpsilonByGrain),
                  magnitude * kEpsilonPerMagnitude);
}

std::size_t Snapshot::bytes() const {
  std::size_t bytes = root_->bytes + shape_bytes_;
  for (const PlacedCells& grid : cost_grids_) bytes += grid.cells->bytes();
  return bytes;
}

bool Snapshot::RepricedSince(Version version, const Box& box, const Rules* rules) const {
  return FindRepricing(cost_grids_, version, box, rules, [](const Box&) { return true; });
}

std::vector<Box> Snapshot::RepricingsSince(Version version, const Rules* rules) const {
  std::vector<Box> boxes;
  FindRepricing(cost_grids_, version, kEverywhere, rules, [&boxes](const Box& box) {
    boxes.push_back(box);
    return false;
  });
  return boxes;
}

Snapshot::Difference Snapshot::DifferenceFrom(const Snapshot* earlier) const {
  ShapeSet before;
  ShapeSet now;
  ListUnshared(earlier != nullptr ? &earlier->root() : nullptr, root_.get(), before, now);
  // When a node splits or merges, its margin gains or loses shapes that have not changed.
  Difference difference;
  for (const ShapePtr& shape : now) {
    if (earlier == nullptr || (!before.contains(shape) && !Lists(earlier->root(), shape)))
      difference.added.push_back(shape);
  }
  for (const ShapePtr& shape : before) {
    if (!now.contains(shape) && !Lists(*root_, shape)) difference.removed.push_back(shape);
  }
  return difference;
}

bool Snapshot::ChangedSince(Version version, const Box& box) const {
  return epsilon_since_ > version || FindChange(*root_, version, box, false, StopAtFirst);
}

bool Snapshot::OpenedSince(Version version, const Box& box) const {
  return epsilon_since_ > version || FindChange(*root_, version, box, true, StopAtFirst);
}

std::vector<Change> Snapshot::ChangesSince(Version version) const {
  if (epsilon_since_ > version) return {{root_->quad.box(), true}};
  std::vector<Change> changes;
  FindChange(*root_, version, kEverywhere, false, [&changes](const Change& change) {
    changes.push_back(change);
    return false;
  });
  return changes;
}

}  // namespace tusk::internal
