#include "core/smooth/string_puller.h"

namespace tusk::internal {
namespace {

// Arcs become outer chords, each of which may lengthen the path by this share.
constexpr double kExcessPerChord = 1e-4;

}  // namespace

void StringPuller::Tighten(Collider& collider, std::span<const Point> walk, std::vector<Point>& out,
                           std::span<const Corner> areas) {
  Begin(collider, walk, areas);
  while (!Continue(out)) {
  }
}

void StringPuller::Begin(Collider& collider, std::span<const Point> walk,
                         std::span<const Corner> areas) {
  areas_ = areas;
  collider_ = &collider;
  walk_ = walk;
  if (walk.size() > 2) string_.Lay(collider, walk, areas);
}

bool StringPuller::Continue(std::vector<Point>& out) {
  const std::span<const Point> walk = walk_;
  if (walk.size() <= 2) {
    if (walk.size() == 2) out.push_back(walk.back());
    return true;
  }
  const TautString::State state = string_.PullOn();
  if (state == TautString::State::kSlack) return false;
  if (state == TautString::State::kTaut && AppendSwept(*collider_, out)) return true;

  const std::size_t middle = walk.size() / 2;
  Tighten(*collider_, walk.first(middle + 1), out, areas_);
  Tighten(*collider_, walk.subspan(middle), out, areas_);
  return true;
}

bool StringPuller::Widen(Collider& smaller, Collider& collider, std::span<const Point> walk,
                         std::vector<Point>& out) {
  return walk.size() < 2 ||
         (string_.Pull(smaller, walk) && string_.Widen(collider, smaller.body().radius()) &&
          AppendSwept(collider, out));
}

// Few chords are ever blocked, so they are checked one by one only on a second try.
bool StringPuller::AppendSwept(Collider& collider, std::vector<Point>& out) {
  const std::span<const Pivot> pivots = string_.pivots();
  const auto after = [&pivots](const Pivot* pivot) {
    return &pivots[static_cast<std::size_t>(pivot->next)];
  };
  double length = 0;
  for (const Pivot* pivot = pivots.data(); pivot->next >= 0; pivot = after(pivot)) {
    length += pivot->span + pivot->radius * pivot->turn;
  }
  const std::size_t first = out.size();
  for (const bool sweep_arcs : {false, true}) {
    const Fit fit{collider, length * kExcessPerChord, sweep_arcs};
    for (const Pivot* from = pivots.data(); from->next >= 0; from = after(from)) {
      const Pivot& pivot = *after(from);
      if (pivot.radius == 0) {
        out.push_back(pivot.center);
      } else {
        AppendArc(fit, pivot, from->out, pivot.out, pivot.turn > 2, out);
      }
    }
    if (collider.IsClear(pivots[0].center, std::span(out).subspan(first))) return true;
    out.resize(first);
  }
  return false;
}

void StringPuller::AppendArc(const Fit& fit, const Pivot& pivot, Point in, Point to, bool over_half,
                             std::vector<Point>& out) {
  if (!over_half && Dot(in, to) > -0.5) {
    const double half_tangent = std::abs(Cross(in, to)) / (1 + Dot(in, to));
    const Point tip = pivot.Touch(in) + in * (pivot.radius * half_tangent);
    const double standout = pivot.radius * Square(half_tangent) / 2;
    const bool coarse = standout * half_tangent * 4 / 3 > fit.excess;
    if (standout < fit.collider.body().slack() / 8 || half_tangent < 1e-6 ||
        (!coarse && (!fit.sweep_arcs || (fit.collider.IsClear(pivot.Touch(in), tip) &&
                                         fit.collider.IsClear(tip, pivot.Touch(to)))))) {
      out.push_back(tip);
      return;
    }
  }
  const Point middle = Left(Unit(in - to)) * pivot.side;
  AppendArc(fit, pivot, in, middle, false, out);
  AppendArc(fit, pivot, middle, to, false, out);
}

}  // namespace tusk::internal
