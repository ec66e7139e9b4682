#include "core/pile.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace tusk::internal {
namespace {

// These bound the work for one figure. Past any of them it is simply shown.
constexpr std::size_t kMostCovers = 2048;
constexpr int kMostCoverHalvings = 10;
constexpr int kMostTries = 8;

bool ByDigest(const FigurePtr& a, const FigurePtr& b) { return a->digest() < b->digest(); }

}  // namespace

void Pile::Add(const FigurePtr& figure) {
  Member& member = members_[figure->digest()];
  if (member.count++ > 0 || member.figure) return;
  member.figure = figure;
  new_.push_back(figure);
}

void Pile::Remove(const Figure& figure) {
  if (--members_[figure.digest()].count == 0) gone_.push_back(figure.digest());
}

void Pile::Settle(std::vector<FigurePtr>& shown, std::vector<FigurePtr>& hidden) {
  for (const Digest digest : std::exchange(gone_, {})) {
    if (members_[digest].count == 0) members_.erase(digest);
  }
  const std::vector<FigurePtr> before = shown_;
  const auto is_gone = [this](const Figure& figure) { return !members_.contains(figure.digest()); };
  std::erase_if(covers_, [&](const Cover& cover) { return is_gone(cover.figure()); });
  const std::size_t covers_left = covers_.size();
  std::erase_if(shown_, [&](const FigurePtr& figure) { return is_gone(*figure); });
  if (std::exchange(cover_count_, covers_left) > covers_left) {
    // Any of them may have been hidden by one that is gone.
    new_.clear();
    for (const auto& [digest, member] : members_) {
      if (!std::binary_search(shown_.begin(), shown_.end(), member.figure, ByDigest))
        new_.push_back(member.figure);
    }
  }
  // The order of digests is as good as random, so few come before all that hide them.
  std::sort(new_.begin(), new_.end(), ByDigest);
  for (const FigurePtr& figure : std::exchange(new_, {})) Consider(figure);
  cover_count_ = covers_.size();
  std::sort(shown_.begin(), shown_.end(), ByDigest);
  std::ranges::set_difference(shown_, before, std::back_inserter(shown), ByDigest);
  std::ranges::set_difference(before, shown_, std::back_inserter(hidden), ByDigest);
}

void Pile::Consider(const FigurePtr& figure) {
  if (figure->vertices().size() <= Cover::kMostVertices && IsHidden(*figure)) return;
  shown_.push_back(figure);
  if (covers_.size() == kMostCovers) return;
  if (const std::optional<Cover> cover = Cover::Of(*figure, hub_)) covers_.push_back(*cover);
  if (2 * covers_.size() > 3 * covers_when_thinned_ + 8) Thin();
}

// Hides the covers that later ones have come to hide. That leaves their union as it is.
void Pile::Thin() {
  for (const Cover& cover : std::vector(covers_)) {
    const Figure* figure = &cover.figure();
    if (!IsHidden(*figure)) continue;
    std::erase_if(covers_, [&](const Cover& other) { return &other.figure() == figure; });
    std::erase_if(shown_, [&](const FigurePtr& other) { return other.get() == figure; });
  }
  covers_when_thinned_ = covers_.size();
}

bool Pile::IsHidden(const Figure& figure) {
  outline_.Clear();
  for (const Vertex& edge : figure.vertices()) {
    if (figure.radius() > 0) {
      outline_.Add(edge, Hull(), kAllStretches);
    } else {
      outline_.segments.push_back({edge.at, edge.next()});
    }
  }
  const auto is_held = [&](const auto& curve) { return IsHeld(curve, figure, 0); };
  return std::ranges::all_of(outline_.arcs, is_held) &&
         std::ranges::all_of(outline_.segments, is_held);
}

// A cover that serves moves up the list, so the outermost come to be tried first.
template <class Curve>
bool Pile::IsHeld(const Curve& curve, const Figure& own, int halvings) {
  const Point middle = MiddleOf(curve);
  int tries = 0;
  for (std::size_t i = 0; i < covers_.size() && tries < kMostTries; ++i) {
    if (&covers_[i].figure() == &own || !covers_[i].Holds(middle)) continue;
    if (covers_[i].Holds(curve)) {
      std::swap(covers_[i], covers_[i / 2]);
      return true;
    }
    ++tries;
  }
  const auto is_held = [&](const Curve& half) { return IsHeld(half, own, halvings + 1); };
  return tries > 0 && halvings < kMostCoverHalvings &&
         std::ranges::all_of(HalvesOf(curve), is_held);
}

}  // namespace tusk::internal
