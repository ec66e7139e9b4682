#include "hierarchy/cell_survey.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "core/gates.h"
#include "hierarchy/gate_search.h"

namespace tusk::internal {
namespace {

constexpr double kGatesPerCellSide = 3;

using Place = GraphView::Place;

// The pieces of the level below that lie along one side of a border, and which of their gates are
// connected within them.
class Strand {
 public:
  void Add(const Survey& piece) { pieces_.push_back(&piece); }
  const std::vector<const Survey*>& pieces() const { return pieces_; }

  const Survey* Find(const Slot* slot) const {
    const auto found = std::find_if(pieces_.begin(), pieces_.end(),
                                    [slot](const Survey* piece) { return piece->slot == slot; });
    return found == pieces_.end() ? nullptr : *found;
  }

  void Connect() {
    for (const Survey* piece : pieces_) {
      for (std::size_t gate = 0; gate < piece->gate_count(); ++gate) {
        const Survey* beyond = Find(piece->borders[piece->gates[gate].border].neighbour);
        if (beyond == nullptr) continue;
        const Key a = GroupOf({piece, gate});
        const Key b = GroupOf({beyond, GraphView::Twin(*piece, gate, *beyond).value_or(0)});
        if (a != b) leaders_[a] = b;
      }
    }
  }

  using Key = std::pair<const Slot*, std::size_t>;
  Key GroupOf(Place place) const {
    Key key{place.survey->slot, place.survey->gates[place.gate].region};
    for (auto leader = leaders_.find(key); leader != leaders_.end(); leader = leaders_.find(key))
      key = leader->second;
    return key;
  }

 private:
  std::vector<const Survey*> pieces_;
  absl::flat_hash_map<Key, Key> leaders_;
};

struct Side {
  Slot* neighbour = nullptr;
  Segment line;
  Strand inside;
  Strand outside;
};

// Of the gates that join the same two groups, one is kept in each part of the border. So what is
// connected stays connected, and both cells pick the same gates without asking each other.
std::vector<Place> PickGates(Side& side) {
  side.inside.Connect();
  side.outside.Connect();
  struct Pick {
    Place place;
    double along;  // In parts of the border.
    double off_middle;
  };
  std::map<std::tuple<Strand::Key, Strand::Key, int>, Pick> picks;
  for (const Survey* piece : side.inside.pieces()) {
    for (std::size_t gate = 0; gate < piece->gate_count(); ++gate) {
      const Survey* beyond = side.outside.Find(piece->borders[piece->gates[gate].border].neighbour);
      if (beyond == nullptr) continue;
      const Place twin{beyond, GraphView::Twin(*piece, gate, *beyond).value_or(0)};
      const double along = kGatesPerCellSide * Distance(side.line.a, piece->GateAt(gate)) /
                           Distance(side.line.a, side.line.b);
      const Pick pick{{piece, gate}, along, std::abs(along - std::floor(along) - 0.5)};
      Pick& kept = picks
                       .try_emplace({side.inside.GroupOf(pick.place), side.outside.GroupOf(twin),
                                     static_cast<int>(along)},
                                    pick)
                       .first->second;
      if (std::tie(pick.off_middle, pick.along) < std::tie(kept.off_middle, kept.along))
        kept = pick;
    }
  }
  std::vector<Pick> sorted;
  sorted.reserve(picks.size());
  for (const auto& [key, pick] : picks) sorted.push_back(pick);
  std::sort(sorted.begin(), sorted.end(),
            [](const Pick& a, const Pick& b) { return a.along < b.along; });
  std::vector<Place> gates(sorted.size());
  std::transform(sorted.begin(), sorted.end(), gates.begin(),
                 [](const Pick& pick) { return pick.place; });
  return gates;
}

class CellSurveyor {
 public:
  CellSurveyor(GraphView& view, const Slot& slot, Cut cut) : view_(view), node_(view.NodeOf(slot)) {
    cell_.slot = &view.graph()->SlotOf(slot.quad);
    cell_.cut = cut;
    cell_.read = kEmptyBox;
  }

  // The pieces below that the cell is made from: its own, and those that touch it.
  std::vector<const Slot*> ListInputs() const {
    std::vector<const Slot*> inputs;
    const auto is_piece = [this](const Node& node) {
      return view_.IsPiece(node, cell_.cut.Below());
    };
    const auto add = [&](const Node& piece) {
      inputs.push_back(&view_.graph()->SlotOf(piece.quad));
    };
    ForEachNodeIn(node_, kEverywhere, is_piece, add);
    ForEachNeighbour(view_.tiling().root(), node_, is_piece, add);
    return inputs;
  }

  void Take(const Survey& input) {
    inputs_.push_back(&input);
    cell_.inputs = Mix(cell_.inputs + input.slot->id, input.digest);
    cell_.read = Union(cell_.read, input.read);
    cell_.tags.insert(cell_.tags.end(), input.tags.begin(), input.tags.end());
  }

  Task<const Survey*> Finish(Pacer& pacer) {
    std::sort(cell_.tags.begin(), cell_.tags.end());
    cell_.tags.erase(std::unique(cell_.tags.begin(), cell_.tags.end()), cell_.tags.end());
    cell_.rules = view_.rules().DigestFor(cell_.tags);
    std::optional<SurveyData> former = view_.graph()->Former(*cell_.slot, cell_.cut, view_.rules());
    if (former && former->inputs == cell_.inputs && former->tags == cell_.tags)
      co_return &view_.Adopt(*std::move(former));

    view_.graph()->counters().cells.fetch_add(1, std::memory_order_relaxed);
    ForEachNeighbour(
        view_.tiling().root(), node_,
        [this](const Node& node) { return view_.IsPiece(node, cell_.cut); },
        [this](const Node& neighbour) { AddBorder(view_.graph()->SlotOf(neighbour.quad)); });
    AddLinks();
    cell_.Allocate(cell_.inner.size());
    Corridor inside;
    inside.Reset(cell_.cut);
    inside.Add(*cell_.slot);
    GateSearch search;
    for (std::size_t from = 0; from < sources_.size(); ++from) {
      if (pacer.budget().OutOfTime()) co_await pacer.Pause();
      FindCosts(from, inside, search);
    }
    cell_.Finish();
    co_return &view_.Adopt(std::move(cell_));
  }

 private:
  bool IsInside(const Slot& piece) const { return &piece.Within(cell_.cut) == cell_.slot; }

  void AddGates(Survey::Border border, const std::vector<Place>& gates) {
    if (gates.empty()) return;
    border.first_gate = static_cast<std::uint16_t>(cell_.inner.size());
    border.gate_count = static_cast<std::uint16_t>(gates.size());
    cell_.borders.push_back(border);
    for (const Place& place : gates) {
      cell_.inner.push_back({place.survey->slot, static_cast<std::uint32_t>(place.gate)});
      cell_.sites.push_back(place.survey->GateAt(place.gate));
      sources_.push_back(place);
    }
  }

  void AddBorder(Slot& neighbour) {
    Side side{&neighbour, SharedBorder(node_.quad, neighbour.quad), {}, {}};
    for (const Survey* piece : inputs_) {
      const Quad& quad = piece->slot->quad;
      // It must lie along the border, not only touch an end of it.
      const Point nearest = NearestOnSegment(quad.center, side.line.a, side.line.b);
      const Point off{std::abs(nearest.x - quad.center.x), std::abs(nearest.y - quad.center.y)};
      const double hair = std::min(quad.half, Distance(side.line.a, side.line.b)) / 1024;
      if (std::max(off.x, off.y) > quad.half + hair || std::min(off.x, off.y) > quad.half - hair)
        continue;
      if (IsInside(*piece->slot)) side.inside.Add(*piece);
      if (&piece->slot->Within(cell_.cut) == &neighbour) side.outside.Add(*piece);
    }
    AddGates({.neighbour = &neighbour}, PickGates(side));
  }

  void AddLinks() {
    for (const Survey* piece : inputs_) {
      for (const Survey::Border& border : piece->borders) {
        if (border.link_end != nullptr && IsInside(*piece->slot) &&
            &view_.Beyond(border, cell_.cut) != cell_.slot) {
          AddGates(border, {{piece, border.first_gate}});
        }
      }
    }
  }

  void FindCosts(std::size_t from, const Corridor& inside, GateSearch& search) {
    search.Begin(view_, {.cut = cell_.cut.Below(), .corridor = &inside});
    // Given here, the inputs cannot have been dropped by the time that the search wants them.
    for (const Survey* piece : inputs_) {
      if (IsInside(*piece->slot)) search.Supply(*piece);
    }
    search.Seed(*sources_[from].survey, sources_[from].gate);
    Budget unlimited;
    search.Run(unlimited);
    for (std::size_t to = 0; to < sources_.size(); ++to) {
      cell_.costs[from * cell_.stride + to] =
          search.CostAt(*cell_.inner[to].slot, cell_.inner[to].gate);
    }
  }

  GraphView& view_;
  const Node& node_;
  SurveyData cell_;
  std::vector<const Survey*> inputs_;
  std::vector<Place> sources_;  // By gate.
};

}  // namespace

Task<const Survey*> Surveyed(Pacer& pacer, GraphView& view, const Slot& slot, Cut cut,
                             std::size_t& allowance) {
  if (const Survey* known = view.Find(slot, cut)) co_return known;
  if (allowance == 0) co_return nullptr;
  --allowance;
  pacer.budget().NoteSlowWork();
  if (pacer.budget().OutOfTime()) co_await pacer.Pause();
  while (cut.level == 0) {
    if (const Survey* tile = view.TileWithin(slot, pacer.budget())) co_return tile;
    co_await pacer.Pause();
  }
  CellSurveyor surveyor(view, slot, cut);
  const std::vector<const Slot*> inputs = surveyor.ListInputs();
  for (const Slot* input : inputs) {
    const Survey* survey = co_await Surveyed(pacer, view, *input, cut.Below(), allowance);
    if (survey == nullptr) co_return nullptr;
    surveyor.Take(*survey);
  }
  co_return co_await surveyor.Finish(pacer);
}

}  // namespace tusk::internal
