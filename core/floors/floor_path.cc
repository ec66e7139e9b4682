#include "core/floors/floor_path.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/collision/boundary_scan.h"
#include "core/collision/links.h"

namespace tusk::internal {
namespace {

constexpr std::size_t kStopsCarried = 4;  // From one window into the next.
constexpr std::size_t kMostStopsInWindow = 96;
constexpr int kMostPulls = 24;
// A line may stray this much of a step from the cells, which leaves the rest for their own error.
constexpr double kMostOfStep = 0.75;
// A wall that is met brings this many corners on either side.
constexpr int kCornersAlongWall = 2;

const Snapshot& OpenPlan() {
  static const Snapshot kOpen(Around({}, 1));
  return kOpen;
}

}  // namespace

void FloorPath::Set(FloorProbe& probe, const Footing& start) {
  probe_ = &probe;
  stops_.assign(1, {start});
}

void FloorPath::Set(FloorProbe& probe, const PathUpdate& in_atlas) {
  probe_ = &probe;
  stops_.clear();
  auto link = in_atlas.links.begin();
  for (std::size_t i = 0; i < in_atlas.points.size(); ++i) {
    const std::optional<Footing> footing = probe.sheets().Shown(in_atlas.points[i]);
    if (!footing) throw std::logic_error("a path has left its floor");
    const bool after_link = link != in_atlas.links.end() && *link + 1 == i;
    link += after_link ? 1 : 0;
    if (after_link && footing->floor == stops_.back().footing.floor &&
        footing->cell == stops_.back().footing.cell) {
      stops_.back().is_kink = true;
    } else {
      stops_.push_back({*footing, false, after_link});
    }
  }
}

void FloorPath::Straighten(bool keeps_bends) {
  straight_.clear();
  for (std::size_t first = 0, end = 0; first < stops_.size(); first = end) {
    end = first + 1;
    while (end < stops_.size() && !stops_[end].after_link) ++end;
    const std::span<const Stop> walk = std::span(stops_).subspan(first, end - first);
    if (std::ranges::none_of(walk, &Stop::is_kink)) {
      straight_.insert(straight_.end(), walk.begin(), walk.end());
    } else if (keeps_bends || !probe_->terrain().is_plain()) {
      RemoveKinks(walk);
    } else {
      StraightenWalk(walk);
    }
  }
  std::swap(stops_, straight_);
}

// String pulling works in the plan, so each window must not pass over or under itself. It does not
// while it stays on one storey, or keeps moving away from its start.
void FloorPath::StraightenWalk(std::span<const Stop> walk) {
  const std::size_t base = straight_.size();
  straight_.push_back(walk[0]);
  for (std::size_t next = 1; next < walk.size();) {
    const std::size_t kept = straight_.size() - std::min(straight_.size() - base, kStopsCarried);
    window_.assign(straight_.begin() + static_cast<std::ptrdiff_t>(kept), straight_.end());
    straight_.resize(kept);
    Interval heights;
    for (const Stop& stop : window_) heights.Include(stop.footing.floor->height);
    for (const std::size_t least = next + 1;
         next < walk.size() && window_.size() < kMostStopsInWindow; ++next) {
      const Footing& footing = walk[next].footing;
      const Point last = window_.back().footing.at;
      heights.Include(footing.floor->height);
      if (next >= least && heights.high - heights.low >= probe_->sheets().gait().height &&
          Dot(footing.at - last, last - window_[0].footing.at) < 0)
        break;
      window_.push_back(walk[next]);
    }
    if (Pull(window_)) {
      straight_.insert(straight_.end(), pulled_.begin(), pulled_.end());
    } else {
      RemoveKinks(window_);
    }
  }
}

// Pulls each run of kinks between the stops on either side, where that costs no more.
void FloorPath::RemoveKinks(std::span<const Stop> walk) {
  straight_.push_back(walk[0]);
  for (std::size_t first = 0, last = 0; first + 1 < walk.size(); first = last) {
    last = first + 1;
    while (last + 1 < walk.size() && walk[last].is_kink) ++last;
    std::span<const Stop> run = walk.subspan(first, last - first + 1);
    if (run.size() > 2 && Pull(run) && CostOf(pulled_) <= CostOf(run)) run = pulled_;
    straight_.insert(straight_.end(), run.begin() + 1, run.end());
  }
}

double FloorPath::CostOf(std::span<const Stop> walk) {
  double cost = 0;
  for (std::size_t i = 1; i < walk.size(); ++i)
    cost += probe_->Charge(walk[i - 1].footing, walk[i].footing.at);
  return cost;
}

void FloorPath::AddCorner(const Vertex& corner, Point offset) {
  const Corner grown{corner.at - offset,
                     corner.shape->radius() + probe_->collider().body().radius()};
  const double same = Square(probe_->collider().snapshot().epsilon() / 16);
  if (std::ranges::none_of(corners_, [&](const Corner& known) {
        return Distance2(known.at, grown.at) < same && known.radius >= grown.radius;
      }))
    corners_.push_back(grown);
}

// No one sheet has the corners of a window. So it is pulled round those that held its bends, and
// then again with those of every wall that the result meets, until it meets none.
bool FloorPath::Pull(std::span<const Stop> window) {
  Collider& collider = probe_->collider();
  const double reach = 1.5 * collider.body().reach();
  slack_.clear();
  corners_.clear();
  for (const Stop& stop : window) {
    slack_.push_back(stop.footing.at);
    if (stop.is_kink || &stop == &window.front() || &stop == &window.back()) continue;
    const Point at = probe_->sheets().InAtlas(stop.footing);
    collider.ForEachEdgeNear(at, at, reach, [&](const Vertex& edge) {
      if (Distance2(edge.at, at) <= Square(reach + 1.5 * edge.shape->radius()) &&
          !edge.shape->is_seam() && collider.IsSolid(edge))
        AddCorner(edge, at - stop.footing.at);
    });
  }
  Collider open(OpenPlan(), collider.body(), Rules::None(), false);
  for (int pulls = 0; pulls < kMostPulls; ++pulls) {
    taut_.clear();
    puller_.Tighten(open, slack_, taut_, corners_);
    const std::size_t known = corners_.size();
    pulled_.assign(1, window.front());
    if (SweepTaut(window.front().footing) &&
        pulled_.back().footing.floor == window.back().footing.floor) {
      pulled_.back().is_kink = window.back().is_kink;
      return true;
    }
    if (corners_.size() == known) FindHiddenCorners(window);
    if (corners_.size() == known) break;
  }
  return false;
}

bool FloorPath::SweepTaut(const Footing& start) {
  bool is_clear = true;
  Footing footing = start;
  for (const Point point : taut_) {
    is_clear = Sweep(footing, point) && is_clear;
    if (footing.at != point) return false;
    pulled_.push_back({footing});
  }
  return is_clear;
}

// Keeps the corners of all the walls that the step meets.
bool FloorPath::Sweep(Footing& footing, Point to) {
  Collider& collider = probe_->collider();
  bool is_clear = probe_->Cut(footing, to);
  for (const FloorProbe::Piece& piece : probe_->pieces()) {
    if (collider.IsClear(piece.from, piece.to)) continue;
    is_clear = false;
    met_.clear();
    collider.ForEachEdgeNear(
        piece.from, piece.to, collider.body().reach(), [&](const Vertex& edge) {
          if (collider.IsSolid(edge) && collider.body().Hits(piece.from, piece.to, edge))
            met_.push_back(&edge);
        });
    // An apron's edge that is met together with a real wall lies behind that.
    const auto is_seam = [](const Vertex* edge) { return edge->shape->is_seam(); };
    if (!std::ranges::all_of(met_, is_seam)) std::erase_if(met_, is_seam);
    for (const Vertex* corner : met_) {
      for (int i = 0; i < kCornersAlongWall; ++i) corner += corner->to_previous;
      for (int i = 0; i < 2 * kCornersAlongWall + 2; ++i, corner += corner->to_next)
        AddCorner(*corner, piece.offset);
    }
  }
  return is_clear;
}

// A string can jump the foot of a ramp and pass under the rest, meeting nothing. Between a step
// that still gets to the window's floor and one that does not, there is one that meets what it
// jumped.
void FloorPath::FindHiddenCorners(std::span<const Stop> window) {
  constexpr int kHalvings = 8;
  const auto arrives = [this](Footing from, const Footing& to) {
    return Sweep(from, to.at) && from.floor == to.floor;
  };
  for (std::size_t from = 0, to = 2; to < window.size(); ++to) {
    if (arrives(window[from].footing, window[to].footing)) continue;
    Footing seen = window[to - 1].footing;
    Point hidden = window[to].footing.at;
    for (int i = 0; i < kHalvings; ++i) {
      Footing middle = seen;
      if (!probe_->Cut(middle, Lerp(seen.at, hidden, 0.5))) break;
      if (arrives(window[from].footing, middle)) {
        seen = middle;
      } else {
        hidden = middle.at;
      }
    }
    from = to - 1;
  }
}

// A cell is as high as the highest thing in it, such as the next step. So an end keeps the height
// that it was given, as far as the cells round it bear that out.
double FloorPath::HeightOfEnd(const Footing& end, const Point3& given) const {
  if (end.at != PlanOf(given)) return end.floor->height;
  float lowest = end.floor->height;
  for (std::size_t side = 0; side < 4; ++side) {
    Footing next = end;
    for (std::size_t turn = 0; turn < 2 && probe_->sheets().Cross(next, (side + turn) % 4); ++turn)
      lowest = std::min(lowest, next.floor->height);
  }
  const double error = probe_->sheets().gait().voxel();
  return given.z >= lowest - error && given.z <= end.floor->height + error ? given.z
                                                                           : end.floor->height;
}

void FloorPath::Describe(const Point3& start, const Point3& goal, PathUpdate& update) {
  update.points.assign(1, stops_[0].footing.at);
  update.heights.assign(1, HeightOfEnd(stops_[0].footing, start));
  update.links.clear();
  update.length = update.cost = 0;
  for (std::size_t i = 1; i < stops_.size(); ++i) {
    const Footing& from = stops_[i - 1].footing;
    const Footing& to = stops_[i].footing;
    const double height = i + 1 < stops_.size() ? to.floor->height : HeightOfEnd(to, goal);
    if (!stops_[i].after_link) {
      if (from.at != to.at) AppendLeg(from, AtHeight(to.at, height), update);
      continue;
    }
    const Point entry = probe_->sheets().InAtlas(from);
    const Point exit = probe_->sheets().InAtlas(to);
    update.cost += CheapestLink(probe_->collider(), entry, exit) +
                   probe_->terrain().TollsOnArrival(entry, exit);
    update.links.push_back(update.points.size() - 1);
    update.points.push_back(to.at);
    update.heights.push_back(height);
  }
}

void FloorPath::AppendLeg(const Footing& from, const Point3& end, PathUpdate& update) {
  const Point to = PlanOf(end);
  // One sample in the middle of each cell, but for those inside a level stretch.
  samples_.assign(1, {0, update.heights.back(), 0});
  Footing footing = from;
  const Floor* last = from.floor;
  double entered = 0;
  probe_->sheets().Follow(footing, to, [&](double share) {
    if (footing.floor->height != last->height || samples_.back().height != last->height)
      samples_.push_back({(entered + share) / 2, last->height, last->ceiling - last->height});
    last = footing.floor;
    entered = share;
    return true;
  });
  samples_.push_back({1, end.z, 0});
  const std::size_t first = update.points.size();
  AppendProfile(from, to, 0, samples_.size() - 1, update);
  update.points.push_back(to);
  update.heights.push_back(end.z);
  double length = 0;
  for (std::size_t i = first; i < update.points.size(); ++i)
    length += Distance3(AtHeight(update.points[i - 1], update.heights[i - 1]),
                        AtHeight(update.points[i], update.heights[i]));
  update.length += length;
  // Prices are by length in the plan, and the rest of a slope's length costs what bare floor does.
  update.cost += length;
  if (!probe_->terrain().is_plain())
    update.cost += probe_->Charge(from, to) - Distance(from.at, to);
}

// Appends the samples between two that the line must pass through to stay near the floor.
void FloorPath::AppendProfile(const Footing& from, Point to, std::size_t first, std::size_t last,
                              PathUpdate& update) {
  const Gait& gait = probe_->sheets().gait();
  const Sample a = samples_[first];
  const Sample b = samples_[last];
  double worst = 0;
  std::size_t split = first;
  for (std::size_t i = first + 1; i < last && b.share > a.share; ++i) {
    const double line =
        a.height + (b.height - a.height) * (samples_[i].share - a.share) / (b.share - a.share);
    // Under a low ceiling it keeps nearer, so that a body that follows the line stays in the
    // passage.
    const double allowed =
        std::max(std::min({kMostOfStep * gait.step, gait.height / 2, samples_[i].headroom / 3}),
                 2 * gait.voxel());
    const double excess = std::abs(samples_[i].height - line) - allowed;
    if (excess <= worst) continue;
    worst = excess;
    split = i;
  }
  if (split == first) return;
  AppendProfile(from, to, first, split, update);
  update.points.push_back(Lerp(from.at, to, samples_[split].share));
  update.heights.push_back(samples_[split].height);
  AppendProfile(from, to, split, last, update);
}

}  // namespace tusk::internal
