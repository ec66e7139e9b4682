#include "core/piles.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <iterator>
#include <utility>

namespace tusk::internal {
namespace {

constexpr std::uint8_t kLeastPile = 48;
constexpr std::size_t kFiguresPerCount = 4;

// A cell of a grid, between a quarter and a half of the figure's size.
Digest SpotOf(const Figure& figure) {
  const int octave = std::ilogb(std::max(LongerSide(figure.box()), 0x1p-100)) - 1;
  const Point cell = Center(figure.box()) * std::ldexp(1.0, -octave);
  return MixPoint(static_cast<Digest>(octave), {std::floor(cell.x), std::floor(cell.y)});
}

}  // namespace

void Piles::Sift(std::vector<FigurePtr>& added, std::vector<FigurePtr>& removed) {
  figure_count_ += added.size() - removed.size();
  if (figure_count_ >= kFiguresPerCount * counts_.size())
    counts_.assign(std::bit_ceil(figure_count_ / kFiguresPerCount + 1), 0);
  std::vector<Spot> touched;
  TakeOut(removed, touched);
  PutIn(added, touched);
  std::sort(touched.begin(), touched.end());
  touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
  for (const Spot spot : touched) {
    const auto pile = piles_.find(spot);
    pile->second.Settle(added, removed);
    if (pile->second.empty()) piles_.erase(pile);
  }
}

void Piles::TakeOut(std::vector<FigurePtr>& removed, std::vector<Spot>& touched) {
  std::erase_if(removed, [&](const FigurePtr& figure) {
    if (!figure->always_solid()) return false;
    const Spot spot = SpotOf(*figure);
    if (piled_.erase(figure.get()) == 0) {
      if (CountAt(spot) > 0) --CountAt(spot);
      return false;
    }
    piles_.at(spot).Remove(*figure);
    touched.push_back(spot);
    return true;
  });
}

// All are counted first and piled in the order of their digests, so that their own order has no
// part in it.
void Piles::PutIn(std::vector<FigurePtr>& added, std::vector<Spot>& touched) {
  bool any = false;
  for (const FigurePtr& figure : added) {
    if (!figure->always_solid()) continue;
    const Spot spot = SpotOf(*figure);
    if (CountAt(spot) < kLeastPile) ++CountAt(spot);
    any = any || CountAt(spot) == kLeastPile;
  }
  if (!any) return;
  const auto first = std::partition(added.begin(), added.end(), [&](const FigurePtr& figure) {
    return !figure->always_solid() || CountAt(SpotOf(*figure)) < kLeastPile;
  });
  std::sort(first, added.end(),
            [](const FigurePtr& a, const FigurePtr& b) { return a->digest() < b->digest(); });
  for (const FigurePtr& figure : std::span(first, added.end())) {
    const Spot spot = touched.emplace_back(SpotOf(*figure));
    piles_.try_emplace(spot, Center(figure->box())).first->second.Add(figure);
    piled_.insert(figure.get());
  }
  added.erase(first, added.end());
}

std::vector<FigurePtr> Piles::Shown() const {
  std::vector<FigurePtr> shown;
  for (const auto& [spot, pile] : piles_)
    shown.insert(shown.end(), pile.shown().begin(), pile.shown().end());
  return shown;
}

void Piles::SiftAfresh(std::vector<FigurePtr>& added, std::vector<FigurePtr>& removed) {
  const Piles old = std::exchange(*this, {});
  std::vector<FigurePtr> before = old.Shown();
  std::ranges::copy_if(added, std::back_inserter(before),
                       [&](const FigurePtr& figure) { return !old.piled_.contains(figure.get()); });
  Sift(added, removed);
  std::vector<FigurePtr> after = std::exchange(added, {});
  if (old.piles_.empty() && piles_.empty()) return;
  std::sort(before.begin(), before.end());
  std::sort(after.begin(), after.end());
  std::ranges::set_difference(after, before, std::back_inserter(added));
  std::ranges::set_difference(before, after, std::back_inserter(removed));
}

}  // namespace tusk::internal
