#include "core/smooth/relax.h"

#include <algorithm>
#include <utility>

#include "core/waypoints/waypoints.h"

namespace tusk::internal {

Task<bool> Relaxer::Relax(Pacer& pacer, Stepper stepper, StringPuller& puller, Effort effort,
                          std::vector<Point>& walk) {
  constexpr int kMostRounds = 3;
  constexpr double kSettled = 5e-3;  // A round that saves less than this share is the last.
  pacer_ = &pacer;
  stepper_.emplace(stepper);
  puller_ = &puller;
  offset_ = EdgeOffset(stepper.collider.snapshot());
  walk_.assign(walk.begin(), walk.end());
  walk_.erase(std::unique(walk_.begin(), walk_.end()), walk_.end());
  cell_ = terrain().CellSizeIn(BoxOf(walk));
  is_held_.clear();
  if (effort == Effort::kLeast || cell_ < kInfinity) co_await DropBends();
  for (int round = 0; round < kMostRounds && effort == Effort::kFull && walk_.size() > 1; ++round) {
    const bool pinned = PinToEdges();
    co_await TightenRuns();
    if (pinned || !is_taut_) co_await DropBends();
    saved_ = 0;
    if (cell_ < kInfinity && walk_.size() > 2) {
      next_.assign(1, walk_[0]);
      co_await InChunks(pacer, walk_.size() - 2, 4, [&](std::size_t i) { Descend(i + 1); });
      co_await InChunks(pacer, walk_.size() - 2, 16, [&](std::size_t i) { CutCorner(i + 1); });
      next_.push_back(walk_.back());
      std::swap(next_, walk_);
    }
    if ((pinned || !is_taut_ || terrain().IsCheapIn(BoxOf(walk_))) && PinToEdges())
      co_await RefractChains();
    if (saved_ <= kSettled * LengthOf(walk_)) break;
  }
  std::swap(walk, walk_);
  co_return true;
}

// Lists the walk in `bends_`, with a bend just on the cheaper side of each edge at which the factor
// changes. Returns whether there is any.
bool Relaxer::PinToEdges() {
  bool pinned = false;
  bends_.assign(1, {walk_[0]});
  for (std::size_t i = 1; i < walk_.size(); ++i) {
    const Point from = walk_[i - 1];
    const Point to = walk_[i];
    const Point along = Unit(to - from);
    const std::span<const Terrain::Crossing> crossings = terrain().Crossings(from, to);
    double factor = bends_.back().factor = terrain().start_factor();
    bool has_end = false;
    for (const Terrain::Crossing& crossing : crossings) {
      if (crossing.factor == factor) continue;
      pinned = true;
      const Vertex& edge = *crossing.edge;
      const Point at = from + along * crossing.at;
      const Point across = edge.shape->radius() > 0
                               ? Unit(at - NearestOnSegment(at, edge.at, edge.next()))
                               : Left(Unit(edge.next() - edge.at));
      const bool is_ahead = (Dot(across, along) > 0) == (crossing.factor < factor);
      Bend pin{at + across * (is_ahead ? offset_ : -offset_), crossing.factor, &edge};
      factor = crossing.factor;
      // A bend that is as good as on the edge serves as the pin.
      const auto serves = [&](Point bend) { return Distance(bend, pin.at) < 64 * offset_; };
      if (serves(bends_.back().at)) {
        bends_.back() = {bends_.back().at, pin.factor, pin.edge};
        continue;
      }
      has_end = serves(to);
      if (has_end) {
        pin.at = to;
      } else if (!stepper_->IsClear(bends_.back().at, pin.at) || !stepper_->IsClear(pin.at, to)) {
        pin.at = at;  // Off the swept line, if only by a hair, it would touch a wall.
      }
      bends_.push_back(pin);
    }
    if (!has_end) bends_.push_back({to, factor});
  }
  return pinned;
}

// Between two pins the ground is the same, so the cheapest way is the shortest.
Task<bool> Relaxer::TightenRuns() {
  is_taut_ = true;
  walk_.assign(1, bends_[0].at);
  is_held_.assign(1, 0);
  run_ = walk_;
  for (std::size_t i = 1; i < bends_.size(); ++i) {
    run_.push_back(bends_[i].at);
    if (i + 1 < bends_.size() && bends_[i].edge == nullptr) continue;
    const bool is_straight = run_.size() == 2;
    if (is_straight)
      GoRound(bends_[i - 1], bends_[i], bends_[i - std::min<std::size_t>(i, 2)].factor);
    const bool was_taut = std::exchange(is_taut_, true);
    AppendTightened(
        run_, cell_ < kInfinity || is_straight ? 0 : bends_[i - 1].factor * LengthOf(run_), walk_);
    is_held_.resize(walk_.size(), is_taut_ ? 1 : 0);
    is_held_.back() = 0;
    is_taut_ = is_taut_ && was_taut;
    if (run_.size() > 8 && pacer_->budget().OutOfTime()) co_await pacer_->Pause();
    run_.assign(1, bends_[i].at);
  }
  co_return true;
}

// Two pins on a costly circle only creep together, so the way round it is tried outright.
void Relaxer::GoRound(const Bend& entry, const Bend& exit, double factor_outside) {
  if (entry.edge == nullptr || entry.edge != exit.edge || entry.factor <= factor_outside) return;
  const Point center = NearestOnSegment(entry.at, entry.edge->at, entry.edge->next());
  const Arc arc{center, entry.edge->shape->radius() + 2 * offset_, Unit(entry.at - center),
                Unit(exit.at - center)};
  if (entry.edge->shape->radius() == 0 || Dot(arc.first, arc.last) < -0.99) return;
  const std::array round{entry.at, HalvesOf(arc)[0].Tip(), HalvesOf(arc)[1].Tip(), exit.at};
  if (terrain().Cost(round) < terrain().Cost(run_) &&
      stepper_->collider.IsClear(entry.at, std::span(round).subspan(1))) {
    run_.assign(round.begin(), round.end());
  }
}

// Where the string still cuts into something costly, the halves are tried.
// `least_cost` is a bound on the run's, which mostly spares pricing it.
void Relaxer::AppendTightened(std::span<const Point> run, double least_cost,
                              std::vector<Point>& out) {
  const std::size_t start = out.size() - 1;
  if (run.size() > 2) ListCostlyCorners(run);
  puller_->Tighten(stepper_->collider, run, out, costly_);
  if (run.size() <= 2) return;
  const double cost = terrain().Cost(std::span(out).subspan(start)) - offset_;
  if (cost <= least_cost || cost <= terrain().Cost(run)) return;
  is_taut_ = false;
  out.resize(start + 1);
  const std::size_t middle = run.size() / 2;
  AppendTightened(run.first(middle + 1), 0, out);
  AppendTightened(run.subspan(middle), 0, out);
}

// Those of the costly areas that the run keeps out of. The string wraps them as it does walls.
void Relaxer::ListCostlyCorners(std::span<const Point> run) {
  constexpr std::size_t kMost = 512;
  costly_.clear();
  const double clearance = offset_ / 2 + stepper_->collider.body().slack();
  terrain().ForEachCostlyCorner(BoxOf(run), Lerp(run[0], run[1], 0.5), [&](const Vertex& corner) {
    costly_.push_back({corner.at, corner.shape->radius() + clearance, true});
    return costly_.size() < kMost;
  });
}

Task<bool> Relaxer::RefractChains() {
  walk_.assign(1, bends_[0].at);
  for (std::size_t first = 0, last = 1; last < bends_.size(); ++last) {
    if (last + 1 < bends_.size() && bends_[last].edge != nullptr) continue;
    AppendRefracted(std::span(bends_).subspan(first, last - first + 1), walk_);
    if (last - first > 8 && pacer_->budget().OutOfTime()) co_await pacer_->Pause();
    first = last;
  }
  co_return true;
}

// All the bends of a chain are pinned but its ends. Where the move does not pay in truth, half of
// it is tried, and then each half of the chain.
void Relaxer::AppendRefracted(std::span<const Bend> chain, std::vector<Point>& out) {
  if (chain.size() > 2) {
    moved_.assign(chain.begin(), chain.end());
    refraction_.Solve(moved_);
  }
  if (chain.size() == 2 || Refraction::CostOf(moved_) > Refraction::CostOf(chain) * (1 - 1e-5)) {
    for (const Bend& bend : chain.subspan(1)) out.push_back(bend.at);
    return;
  }
  for (int tries = chain.size() == 3 ? 3 : 2; tries > 0; --tries) {
    if (AppendMoved(chain, out)) return;
    for (std::size_t i = 1; i + 1 < chain.size(); ++i)
      moved_[i].at = Refraction::Slid(chain[i], Lerp(chain[i].at, moved_[i].at, 0.4));
  }
  const std::size_t middle = chain.size() / 2;
  AppendRefracted(chain.first(middle + 1), out);
  AppendRefracted(chain.subspan(middle), out);
}

// A leg that the move drags across a wall is wrapped round it.
bool Relaxer::AppendMoved(std::span<const Bend> chain, std::vector<Point>& out) {
  const std::size_t start = out.size() - 1;
  double cost = offset_;
  bool is_clear = true;
  for (std::size_t i = 1; i < chain.size() && is_clear; ++i) {
    cost += terrain().Cost(chain[i - 1].at, chain[i].at);
    if (stepper_->IsClear(moved_[i - 1].at, moved_[i].at)) {
      out.push_back(moved_[i].at);
      continue;
    }
    run_.assign({moved_[i - 1].at, chain[i - 1].at, chain[i].at, moved_[i].at});
    run_.erase(std::unique(run_.begin(), run_.end()), run_.end());
    is_clear = stepper_->collider.IsClear(run_[0], std::span(run_).subspan(1));
    if (is_clear) puller_->Tighten(stepper_->collider, run_, out);
  }
  const double saving = is_clear ? cost - terrain().Cost(std::span(out).subspan(start)) : 0;
  saved_ += std::max(saving, 0.0);
  if (saving > 0) return true;
  out.resize(start + 1);
  return false;
}

// The cheapest way through the bends in their order. Near ties go to the one with fewer.
Task<bool> Relaxer::DropBends() {
  constexpr std::size_t kMostSkipped = 3;
  struct Way {
    double cost = 0;
    std::size_t before = 0;
  };
  absl::InlinedVector<Way, 64> ways(walk_.size());
  is_held_.resize(walk_.size(), 0);
  co_await InChunks(*pacer_, walk_.size() - 1, 16, [&](std::size_t last) {
    const Point to = walk_[last + 1];
    // All ways take a leg that is held at both ends, so its cost makes no difference.
    const bool is_fixed = (is_held_[last] & is_held_[last + 1]) != 0;
    Way& best =
        ways[last + 1] = {ways[last].cost + (is_fixed ? 0 : terrain().Cost(walk_[last], to)), last};
    for (std::size_t from = last; !is_fixed && from-- > 0 && last - from <= kMostSkipped;) {
      if ((is_held_[last] & is_held_[from + 1]) != 0 ||
          (is_held_[from] & is_held_[from + 1]) != 0 || !stepper_->IsClear(walk_[from], to))
        break;
      const double cost = ways[from].cost + terrain().Cost(walk_[from], to);
      if (cost <= best.cost + 4 * offset_) best = {cost, from};
    }
  });
  next_.assign(1, walk_.back());
  for (std::size_t i = walk_.size() - 1; i > 0; i = ways[i].before)
    next_.push_back(walk_[ways[i].before]);
  walk_.assign(next_.rbegin(), next_.rend());
  co_return true;
}

// A cost grid has no edges to slide along, so a bend tries the nearest corner of a cell, and then
// steps all round.
void Relaxer::Descend(std::size_t i) {
  const Point from = walk_[i - 1];
  const Point to = walk_[i + 1];
  const Point inward = Left(Unit(to - from)) * (Cross(to - from, walk_[i] - from) > 0 ? -1 : 1);
  double least = terrain().Cost(from, walk_[i]) + terrain().Cost(walk_[i], to);
  // On bare ground, walls hold it.
  if (least == Distance(from, walk_[i]) + Distance(walk_[i], to) &&
      terrain().GroundAt(walk_[i] + inward * (cell_ / 8)).factor == 1 &&
      !stepper_->collider.Fits(walk_[i] + inward * stepper_->collider.body().reach()))
    return;
  const auto try_move = [&](Point by) {
    const Point at = walk_[i] + by;
    // A body that lies away from its position could take that out of the tree.
    if (!Contains(stepper_->collider.snapshot().root().quad.box(), at)) return false;
    if (!stepper_->IsClear(from, at) || !stepper_->IsClear(at, to)) return false;
    const double cost = terrain().Cost(from, at) + terrain().Cost(at, to);
    if (cost >= least - offset_) return false;
    saved_ += std::exchange(least, cost) - cost;
    walk_[i] = at;
    return true;
  };
  if (try_move(terrain().CellCornerNear(walk_[i]) - inward * offset_ - walk_[i])) return;
  constexpr int kMostTries = 3;
  double step = cell_ / 2;
  for (int tries = 0; tries < kMostTries && step > cell_ / 20; ++tries) {
    if (!try_move(inward * step) && !try_move(inward * -step) && !try_move(Left(inward) * step) &&
        !try_move(Left(inward) * -step))
      step /= 3;
  }
}

// One sharp bend may stand for two, at either end of some costly cells. Appends to `next_`.
void Relaxer::CutCorner(std::size_t i) {
  const Point bend = walk_[i];
  const auto toward = [&](Point end) {
    return Lerp(bend, end, std::min(0.4, cell_ / 2 / Distance(bend, end)));
  };
  const std::array corner{toward(walk_[i - 1]), bend, toward(walk_[i + 1])};
  const bool is_sharp = Dot(Unit(bend - corner[0]), Unit(corner[2] - bend)) < 0.8;
  const double saving =
      is_sharp ? terrain().Cost(corner) - stepper_->Cost(corner[0], corner[2]) : 0;
  // What is left of each leg is swept again, since its new end is off the line by rounding.
  if (saving > offset_ && stepper_->IsClear(next_.back(), corner[0]) &&
      stepper_->IsClear(corner[2], walk_[i + 1])) {
    saved_ += saving;
    next_.insert(next_.end(), {corner[0], corner[2]});
  } else {
    next_.push_back(bend);
  }
}

}  // namespace tusk::internal
