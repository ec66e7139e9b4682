#include "core/collision/terrain.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace tusk::internal {
namespace {

// A product of factors, from which one can be divided out again however large it has grown.
class Product {
 public:
  void Multiply(double factor) {
    mantissa_ *= factor;
    for (; mantissa_ > 0x1p64 && mantissa_ < kInfinity; ++scale_) mantissa_ *= 0x1p-64;
    for (; mantissa_ < 0x1p-64 && mantissa_ > 0; --scale_) mantissa_ *= 0x1p64;
  }
  double value() const { return scale_ == 0 ? mantissa_ : std::ldexp(mantissa_, 64 * scale_); }

 private:
  double mantissa_ = 1;
  int scale_ = 0;
};

// A profile's cost for a grid's tag scales how far each multiplier is from 1.
double Weighted(double multiplier, double weight) {
  return multiplier >= 1 ? 1 + weight * (multiplier - 1) : 1 / (1 + weight * (1 / multiplier - 1));
}

bool IsPricedUnder(const Node& node, const Box& box, std::uint64_t mask, const Terrain& terrain) {
  if ((node.tag_mask & mask) == 0 || !Overlap(node.quad.box(), box)) return false;
  if (!node.is_leaf) {
    return std::ranges::any_of(node.branch().children, [&](const NodePtr& child) {
      return IsPricedUnder(*child, box, mask, terrain);
    });
  }
  return std::ranges::any_of(node.leaf().tagged_pieces(), [&](const Leaf::Piece& piece) {
    return Overlap(piece.shape->box(), box) && terrain.PriceOf(*piece.shape) != Terrain::Ground();
  });
}

using Edges = std::span<const Vertex* const>;

// Calls visit(piece, its edges) for the pieces that are not always solid.
template <class Visit>
void ForEachTaggedPiece(const Leaf& leaf, const Visit& visit) {
  Edges rest = Edges(leaf.edges).subspan(leaf.always_solid_edges);
  for (const Leaf::Piece& piece : leaf.tagged_pieces()) {
    visit(piece, rest.first(piece.edge_count));
    rest = rest.subspan(piece.edge_count);
  }
}

// The end of a wall adds nothing to the edge before it.
bool IsRedundant(const Vertex& edge) { return edge.to_next == 0 && edge.to_previous != 0; }

bool IsWithinRadius(const Vertex& edge, Point p) {
  return Distance2ToSegment(p, edge.at, edge.next()) < Square(edge.shape->radius());
}

}  // namespace

double Terrain::Grid::FactorAt(int x, int y) const { return Weighted(cells->At(x, y), weight); }

CheapGround CheapGround::Of(const Snapshot& snapshot, const Rules& rules) {
  CheapGround cheap;
  const std::vector<TagSummary>& tags = snapshot.root().tags;
  for (const Rules::Entry& entry : rules.entries()) {
    const auto summary = std::ranges::lower_bound(tags, entry.tag, {}, &TagSummary::tag);
    if (entry.effect.factor >= 1 || summary == tags.end() || summary->tag != entry.tag) continue;
    cheap.box = Union(cheap.box, summary->box);
    for (std::size_t i = 0; i < summary->overlap && cheap.factor > 1 / kMostFactor; ++i)
      cheap.factor *= entry.effect.factor;
  }
  for (const auto& [shape, cells] : snapshot.cost_grids()) {
    const Effect effect = rules.EffectOf(shape->tags());
    if (effect.has_cost && cells->least() < 1)
      cheap = {Union(cheap.box, shape->box()),
               cheap.factor * Weighted(cells->least(), effect.factor)};
  }
  // In an atlas, a seam may lead there from any sheet.
  if (cheap.factor < 1 && snapshot.sheets() != nullptr) cheap.box = snapshot.root().quad.box();
  return cheap;
}

Terrain::Terrain(Collider& collider)
    : collider_(collider),
      mask_(collider.rules().priced_mask() & collider.snapshot().root().tag_mask),
      cheap_(CheapGround::Of(collider.snapshot(), collider.rules())) {
  for (const auto& [shape, cells] : collider.snapshot().cost_grids()) {
    const Effect effect = collider.rules().EffectOf(shape->tags());
    if (!effect.has_cost) continue;
    const Point size = shape->box().max - shape->box().min;
    grids_.push_back({cells.get(),
                      shape->box(),
                      {cells->width() / size.x, cells->height() / size.y},
                      effect.factor});
  }
  is_plain_ = mask_ == 0 && grids_.empty();
}

bool Terrain::IsPricedIn(const Box& box) const {
  if (is_plain_) return false;
  return CellSizeIn(box) < kInfinity ||
         IsPricedUnder(collider_.snapshot().root(), box, mask_, *this);
}

void Terrain::ForEachCostlyCorner(const Box& box, Point outside,
                                  const std::function<bool(const Vertex&)>& visit) {
  if (mask_ == 0) return;
  FindAreas(outside);
  bool goes_on = true;
  const auto is_stop = [&](const Node& node) {
    return node.is_leaf || !goes_on || (node.tag_mask & mask_) == 0;
  };
  ForEachNodeIn(collider_.cursor().Enclosing(box), box, is_stop, [&](const Node& node) {
    if (!goes_on || (node.tag_mask & mask_) == 0) return;
    ForEachTaggedPiece(node.leaf(), [&](const Leaf::Piece& piece, Edges edges) {
      if (!Overlap(piece.shape->box(), box) || !Ground().IsCheaperThan(PriceOf(*piece.shape)) ||
          std::ranges::find(areas_, piece.shape.get(), &Area::shape) != areas_.end())
        return;
      const Box near = Grown(Intersection(box, node.quad.box()), piece.shape->radius());
      for (const Vertex* edge : edges)
        goes_on = goes_on && (!Contains(near, edge->at) || visit(*edge));
    });
  });
}

double Terrain::CellSizeIn(const Box& box) const {
  double size = kInfinity;
  for (const Grid& grid : grids_) {
    if (Overlap(grid.box, box))
      size = std::min(size, 1 / std::max(grid.cells_per_unit.x, grid.cells_per_unit.y));
  }
  return size;
}

Point Terrain::CellCornerNear(Point p) const {
  Point nearest{kInfinity, kInfinity};
  for (const Grid& grid : grids_) {
    const Point at = NearestInBox(p, grid.box) - grid.box.min;
    const auto [per_x, per_y] = grid.cells_per_unit;
    const Point corner =
        grid.box.min + Point{std::round(at.x * per_x) / per_x, std::round(at.y * per_y) / per_y};
    if (Distance2(p, corner) < Distance2(p, nearest)) nearest = corner;
  }
  return nearest;
}

Terrain::Ground Terrain::PriceOf(const CollisionShape& shape) const {
  if (shape.tags().empty() || shape.role() > Role::kArea) return {};
  const Effect effect = collider_.rules().EffectOf(shape.tags());
  const bool is_solid = effect.forbidden || (shape.role() == Role::kObstacle && !effect.allowed);
  return is_solid ? Ground() : Ground{effect.factor, effect.toll};
}

// As Collider::Covering, for the priced areas alone and with their radii.
void Terrain::FindAreas(Point p) {
  areas_.clear();
  const Leaf& leaf = collider_.LeafAt(p);
  if ((leaf.tag_mask & mask_) == 0) return;
  ForEachTaggedPiece(leaf, [&](const Leaf::Piece& piece, Edges edges) {
    const CollisionShape& shape = *piece.shape;
    if (!Contains(shape.box(), p)) return;
    const Ground price = PriceOf(shape);
    if (price == Ground()) return;
    // An area is listed once for its ring and once for each rounded edge that holds the point.
    bool in_ring = piece.covers_center;
    for (const Vertex* edge : edges) {
      if (shape.filled() && Crosses(leaf.quad.center, p, edge->at, edge->next()))
        in_ring = !in_ring;
      if (shape.radius() > 0 && !IsRedundant(*edge) && IsWithinRadius(*edge, p))
        areas_.push_back({&shape, price, false});
    }
    if (in_ring) areas_.push_back({&shape, price, true});
  });
}

Terrain::Ground Terrain::AreasAt(Point p) {
  if (mask_ == 0) return {};
  FindAreas(p);
  Ground ground;
  for (std::size_t i = 0; i < areas_.size(); ++i) {
    if (i > 0 && areas_[i].shape == areas_[i - 1].shape) continue;
    ground = {ground.factor * areas_[i].price.factor, ground.toll + areas_[i].price.toll};
  }
  return ground;
}

Terrain::Ground Terrain::GroundAt(Point p) {
  Ground ground = AreasAt(p);
  if (!grids_.empty()) ground.factor *= OverGrids(p, p, 1);
  return ground;
}

double Terrain::TollsOnArrival(Point p, Point q) {
  if (mask_ == 0) return 0;
  FindAreas(p);
  std::vector<Area> paid = areas_;
  FindAreas(q);
  double toll = 0;
  for (const Area& area : areas_) {
    if (std::ranges::find(paid, area.shape, &Area::shape) != paid.end()) continue;
    toll += area.price.toll;
    paid.push_back(area);
  }
  return toll;
}

// Until KeepAreaCrossings, `factor` says what is crossed: 0 for a ring, 1 for an edge's radius.
void Terrain::ListEdgeCrossings(const Leaf& leaf, Point p, Point q, double length) {
  const Box box = BoxOf(p, q);
  const Point along = (q - p) * (1 / length);
  ForEachTaggedPiece(leaf, [&](const Leaf::Piece& piece, Edges edges) {
    const CollisionShape& shape = *piece.shape;
    if (!Overlap(shape.box(), box)) return;
    const double radius = shape.radius();
    const auto add = [&](double at, const Vertex* edge, bool enters, double kind) {
      const Ground price = PriceOf(shape);
      if (price != Ground())
        crossings_.push_back({std::clamp(at, 0.0, length), edge, enters, price, kind});
    };
    for (const Vertex* edge : edges) {
      const Point a = edge->at - p;
      const Point b = edge->next() - p;
      const double off_a = Cross(along, a);
      const double off_b = Cross(along, b);
      const double margin = radius + collider_.snapshot().epsilon();
      if (std::min(off_a, off_b) > margin || std::max(off_a, off_b) < -margin) continue;
      if (shape.filled() && Crosses(p, q, edge->at, edge->next()))
        add(Dot(along, Lerp(a, b, off_a != off_b ? off_a / (off_a - off_b) : 0)), edge, false, 0);
      if (radius == 0 || IsRedundant(*edge)) continue;
      // The ends are tested as FindAreas does, so that no toll is dodged by a bend on the edge.
      const bool at_p = IsWithinRadius(*edge, p);
      const bool at_q = IsWithinRadius(*edge, q);
      if (at_p && at_q) continue;
      const Interval span = SpanOfCapsule(along, a, b, radius);
      // With both ends outside, the span is all on the step or all off it, but for rounding.
      const double middle = (span.low + span.high) / 2;
      if (!at_p && !at_q && !(span.low < span.high && middle > 0 && middle < length)) continue;
      if (!at_p) add(span.low, edge, true, 1);
      if (!at_q) add(span.high, edge, false, 1);
    }
  });
}

// Of the crossings of edges, keeps those that take the step into an area or out of it altogether.
void Terrain::KeepAreaCrossings() {
  const auto key = [](const Crossing& c) {
    return std::tuple(c.edge->shape, c.at, !c.enters, c.edge, c.factor);
  };
  std::ranges::sort(crossings_, {}, key);
  std::ranges::sort(areas_, {}, &Area::shape);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < crossings_.size();) {
    const CollisionShape* shape = crossings_[i].edge->shape;
    bool in_ring = false;
    int in_radii = 0;
    for (auto area = std::ranges::lower_bound(areas_, shape, {}, &Area::shape);
         area != areas_.end() && area->shape == shape; ++area) {
      in_ring = in_ring || area->is_ring;
      in_radii += area->is_ring ? 0 : 1;
    }
    for (Crossing last{}; i < crossings_.size() && crossings_[i].edge->shape == shape; ++i) {
      // Each leaf along an edge lists it.
      if (last.edge != nullptr && key(last) == key(crossings_[i])) continue;
      last = crossings_[i];
      const bool was_inside = in_ring || in_radii > 0;
      if (last.factor == 0) in_ring = !in_ring;
      if (last.factor == 1) in_radii += last.enters ? 1 : -1;
      if (was_inside == (in_ring || in_radii > 0)) continue;
      crossings_[kept] = last;
      crossings_[kept++].enters = !was_inside;
    }
  }
  crossings_.resize(kept);
  // Addresses must not decide the order.
  std::ranges::sort(crossings_, {}, [](const Crossing& c) {
    return std::tuple(c.at, c.edge->shape->hash(), !c.enters, c.edge->at.x, c.edge->at.y);
  });
}

std::span<const Terrain::Crossing> Terrain::Crossings(Point p, Point q) {
  crossings_.clear();
  start_factor_ = 1;
  const Box box = BoxOf(p, q);
  if (mask_ == 0 || (collider_.cursor().Enclosing(box).tag_mask & mask_) == 0) return {};
  FindAreas(p);
  Product factor;
  int depth = 0;
  for (std::size_t i = 0; i < areas_.size(); ++i) {
    if (i > 0 && areas_[i].shape == areas_[i - 1].shape) continue;
    factor.Multiply(areas_[i].price.factor);
    ++depth;
  }
  start_factor_ = factor.value();
  const double length = Distance(p, q);
  if (length == 0) return {};
  const Strip line{box, p, (q - p) * (1 / length), collider_.snapshot().epsilon()};
  collider_.cursor().FindLeaf(line, [&](const Leaf& leaf) {
    if ((leaf.tag_mask & mask_) != 0) ListEdgeCrossings(leaf, p, q, length);
    return false;
  });
  if (!crossings_.empty()) KeepAreaCrossings();
  for (Crossing& crossing : crossings_) {
    depth += crossing.enters ? 1 : -1;
    factor.Multiply(crossing.enters ? crossing.price.factor : 1 / crossing.price.factor);
    if (depth == 0) factor = {};  // Sheds the rounding.
    crossing.factor = factor.value();
  }
  return crossings_;
}

// Steps from cell to cell (Amanatides and Woo), in all grids at once. If p is q, the result is
// `length` times the factor there.
double Terrain::OverGrids(Point p, Point q, double length) const {
  struct Axis {
    int cell, step, count;
    double next, per_cell;  // As shares of the way.

    Axis(double from, double to, int cells) : step(to > from ? 1 : -1), count(cells) {
      // All that lies off the grid, on either side, is one cell.
      cell = static_cast<int>(std::clamp(std::floor(from), -1.0, static_cast<double>(cells)));
      per_cell = 1 / std::abs(to - from);
      next = from == to || IsLeaving() ? kInfinity
                                       : std::abs(cell + (step > 0 ? 1 : 0) - from) * per_cell;
    }
    bool IsLeaving() const { return cell == (step > 0 ? count : -1); }
    bool IsOnGrid() const { return cell >= 0 && cell < count; }
    void Advance() {
      cell += step;
      next = IsLeaving() ? kInfinity : next + per_cell;
    }
  };
  struct Walker {
    const Grid* grid;
    Axis x, y;
  };
  absl::InlinedVector<Walker, 2> walkers;
  for (const Grid& grid : grids_) {
    if (!Overlap(grid.box, BoxOf(p, q))) continue;
    const Point a = p - grid.box.min;
    const Point b = q - grid.box.min;
    const auto [per_x, per_y] = grid.cells_per_unit;
    walkers.push_back({&grid, Axis(a.x * per_x, b.x * per_x, grid.cells->width()),
                       Axis(a.y * per_y, b.y * per_y, grid.cells->height())});
  }
  // Summing only what differs from 1 leaves bare ground at exactly its length.
  double extra = 0;
  double bare = 1;
  for (double share = 0; share < 1;) {
    double factor = 1;
    Axis* first = nullptr;
    for (auto& [grid, x, y] : walkers) {
      if (x.IsOnGrid() && y.IsOnGrid()) factor *= grid->FactorAt(x.cell, y.cell);
      Axis& own = x.next < y.next ? x : y;
      if (first == nullptr || own.next < first->next) first = &own;
    }
    const double to = first != nullptr ? std::min(first->next, 1.0) : 1;
    if (factor != 1 && to > share) {
      extra += (to - share) * factor;
      bare -= to - share;
    }
    share = to;
    if (share < 1) first->Advance();
  }
  return length * (std::max(bare, 0.0) + extra);
}

double Terrain::Walk(Point p, Point q, bool charge) {
  const double length = Distance(p, q);
  const std::span<const Crossing> crossings = Crossings(p, q);
  const double most = charge ? std::numeric_limits<double>::max() : kMostFactor;
  double cost = 0;
  double from = 0;
  double factor = start_factor_;
  const auto walk_to = [&](double to) {
    if (to <= from) return;
    if (!grids_.empty()) factor *= OverGrids(Lerp(p, q, from / length), Lerp(p, q, to / length), 1);
    cost += (to - from) * std::min(factor, most);
    from = to;
  };
  for (const Crossing& crossing : crossings) {
    walk_to(crossing.at);
    factor = crossing.factor;
    const double toll = crossing.price.toll;
    cost += charge ? (crossing.enters ? toll : 0) : std::min(toll, kMostToll) / 2;
  }
  walk_to(length);
  return std::min(cost, std::numeric_limits<double>::max());
}

double Terrain::Cost(std::span<const Point> points) {
  double cost = 0;
  for (std::size_t i = 1; i < points.size(); ++i) cost += Cost(points[i - 1], points[i]);
  return cost;
}

}  // namespace tusk::internal
