#include "hierarchy/level_guide.h"

#include "core/gates.h"
#include "hierarchy/cell_survey.h"

namespace tusk::internal {
namespace {

// Enough for the cells above several edits, even if their tiles have been evicted. No partial path
// can be given meanwhile, so larger repairs are left to idle workers.
constexpr std::size_t kMaxSurveysToMend = 256;

Cut CutOf(Cut top, int level) {
  while (top.level > level) top = top.Below();
  return top;
}

std::size_t IndexOf(Cut cut) { return static_cast<std::size_t>(cut.level - 1); }

}  // namespace

Task<bool> LevelGuide::Guide(Setting setting, const Join& start, Exits& exits, Aim aim) {
  // Cells are shared by all the sizes of a graph, so they leave every pinch open.
  const double radius = setting.view.radius();
  setting.view.set_radius(0);
  allowance_ = setting.surveys_all ? ~std::size_t{0} : kMaxSurveysToMend;
  const bool guided = co_await GuideFromTop(setting, start, exits, aim);
  setting.view.set_radius(radius);
  co_return guided;
}

Task<bool> LevelGuide::GuideFromTop(const Setting& setting, const Join& start, Exits& exits,
                                    Aim aim) {
  ends_.resize(IndexOf(setting.top) + 1);
  corridors_.resize(ends_.size());
  for (int level = 1; level <= setting.top.level; ++level) {
    const Cut cut = CutOf(setting.top, level);
    Ends* below = level > 1 ? &ends_[IndexOf(cut) - 1] : nullptr;
    const Join& lower_start = below != nullptr ? below->start : start;
    Exits& lower_exits = below != nullptr ? below->exits : exits;
    if (!co_await Lift(setting, lower_start, lower_exits, cut)) co_return false;
  }
  for (Cut cut = setting.top; cut.level > 0; cut = cut.Below()) {
    Ends& ends = ends_[IndexOf(cut)];
    const Corridor* above = cut == setting.top ? nullptr : &corridors_[IndexOf(cut) + 1];
    search_.Begin(setting.view, {.cut = cut,
                                 .exits = &ends.exits,
                                 .estimate = &aim.estimate,
                                 .corridor = above,
                                 .weight = kWeight});
    search_.Seed(ends.start);
    const Progress progress = co_await RunSearch(setting, cut);
    if (progress == Progress::kPaused) co_return false;
    Corridor& corridor = corridors_[IndexOf(cut)];
    corridor.Reset(cut);
    corridor.Add(*ends.start.survey().slot);
    if (progress == Progress::kReachedGoal) search_.AddPieces(corridor);
    for (std::size_t i = 0; i < ends.exits.size(); ++i) corridor.Add(*ends.exits[i].survey().slot);
  }
  co_return true;
}

Task<bool> LevelGuide::Lift(const Setting& setting, const Join& start, Exits& exits, Cut cut) {
  Ends& ends = ends_[IndexOf(cut)];
  const Survey* cell = co_await CellAt(setting, start.survey().slot->Within(cut), cut);
  if (cell == nullptr) co_return false;
  ends.start.Reset(*cell);
  std::vector<const Join*> seeds(1, &start);
  if (!co_await LiftJoin(setting, seeds, false, ends.start)) co_return false;

  ends.exits.Clear();
  for (std::size_t i = 0; i < exits.size(); ++i) {
    cell = co_await CellAt(setting, exits[i].survey().slot->Within(cut), cut);
    if (cell == nullptr) co_return false;
    if (ends.exits.For(*cell) != nullptr) continue;
    seeds.clear();
    for (std::size_t k = i; k < exits.size(); ++k) {
      if (&exits[k].survey().slot->Within(cut) == cell->slot) seeds.push_back(&exits[k]);
    }
    if (!co_await LiftJoin(setting, seeds, true, ends.exits.Add(*cell))) co_return false;
  }
  co_return true;
}

Task<bool> LevelGuide::LiftJoin(const Setting& setting, std::vector<const Join*> seeds,
                                bool backward, Join& join) {
  const Survey& cell = join.survey();
  one_cell_.Reset(cell.cut);
  one_cell_.Add(*cell.slot);
  search_.Begin(setting.view,
                {.cut = cell.cut.Below(), .corridor = &one_cell_, .backward = backward});
  for (const Join* seed : seeds) search_.Seed(*seed);
  if (co_await RunSearch(setting, cell.cut.Below()) == Progress::kPaused) co_return false;
  for (std::size_t gate = 0; gate < cell.gate_count(); ++gate) {
    join.Set(gate, search_.CostAt(*cell.inner[gate].slot, cell.inner[gate].gate));
  }
  co_return true;
}

Task<const Survey*> LevelGuide::CellAt(const Setting& setting, const Slot& cell, Cut cut) {
  if (const Survey* known = setting.view.Find(cell, cut)) co_return known;
  const TileGraph& graph = *setting.view.graph();
  if (!setting.surveys_all && !graph.prewarmed() && !graph.HasFormer(cell, cut)) co_return nullptr;
  co_return co_await Surveyed(setting.pacer, setting.view, cell, cut, allowance_);
}

Task<Progress> LevelGuide::RunSearch(const Setting& setting, Cut cut) {
  for (;;) {
    const Progress progress = search_.Run(setting.pacer.budget());
    if (progress != Progress::kPaused) co_return progress;
    if (search_.missing() == nullptr || cut.level == 0) {
      co_await setting.pacer.Pause();
      continue;
    }
    const Survey* cell = co_await CellAt(setting, *search_.missing(), cut);
    if (cell == nullptr) co_return Progress::kPaused;
    search_.Supply(*cell);
  }
}

void LevelGuide::Widen(GraphView& view) {
  Corridor& corridor = corridors_[0];
  const std::vector<const Slot*> cells = corridor.cells();
  for (const Slot* cell : cells) {
    ForEachNeighbour(
        view.tiling().root(), view.NodeOf(*cell),
        [&](const Node& node) { return view.IsPiece(node, corridor.cut()); },
        [&](const Node& neighbour) { corridor.Add(view.graph()->SlotOf(neighbour.quad)); });
  }
}

}  // namespace tusk::internal
