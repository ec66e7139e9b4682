#include "hierarchy/area_prewarming.h"

#include <utility>

#include "hierarchy/cell_survey.h"
#include "hierarchy/landmark_keeper.h"
#include "hierarchy/levels.h"

namespace tusk::internal {

AreaPrewarming::AreaPrewarming(GraphStore& store, std::shared_ptr<TileGraph> graph,
                               const Query& query, const Box& area)
    : store_(store),
      graph_(std::move(graph)),
      snapshot_(query.snapshot),
      rules_(query.rules),
      options_(query.options),
      area_(area) {}

std::shared_ptr<const Snapshot> AreaPrewarming::Latest() const {
  std::shared_ptr<const Snapshot> latest = graph_->latest();
  return latest->version() > snapshot_->version() ? latest : snapshot_;
}

// Each lowest cell follows its own tiles, so that they are still there when memory is short.
void AreaPrewarming::ListPieces() {
  GraphView view(graph_, Latest(), *rules_, options_.vector_sweeps);
  const Levels levels(view, options_);
  std::vector<Cut> cuts;
  for (Cut cut = levels.top(); cut.level > 0; cut = cut.Below()) cuts.insert(cuts.begin(), cut);
  const auto list = [&](const Node& under, Cut cut, const auto& before) {
    ForEachNodeIn(
        under, area_, [&](const Node& node) { return view.IsPiece(node, cut); },
        [&](const Node& node) {
          before(node);
          // Higher cells are left alone unless all that they rest on is wanted too.
          if (cut.level <= 1 ||
              Contains(area_, Intersection(node.quad.box(), view.snapshot()->bounds()))) {
            pieces_.push_back({node.quad.center, cut});
          }
        });
  };
  const auto nothing = [](const Node& /*node*/) {};
  const Node& root = view.tiling().root();
  if (cuts.empty()) list(root, {}, nothing);
  for (const Cut cut : cuts) {
    list(root, cut, [&](const Node& cell) {
      if (cut.level == 1) list(cell, {}, nothing);
    });
  }
  wants_landmarks_ =
      levels.small() && !options_.lockstep && Contains(area_, view.snapshot()->bounds());
  total_.store(pieces_.size() + 1);
}

void AreaPrewarming::Survey(const Piece& piece) {
  {
    GraphView view(graph_, Latest(), *rules_, options_.vector_sweeps);
    Pacer pacer;
    Budget unlimited;
    Task<const internal::Survey*> task =
        Surveyed(pacer, view, view.SlotAt(piece.center, piece.cut), piece.cut);
    pacer.Run(task, unlimited);
    task.await_resume();
  }
  store_.Trim();
}

bool AreaPrewarming::Run(Budget& budget) {
  std::call_once(listed_, [this] { ListPieces(); });
  while (taken_.load() < pieces_.size()) {
    budget.NoteSlowWork();
    if (!budget.TakeStep()) return false;
    const std::size_t next = taken_.fetch_add(1);
    if (next >= pieces_.size()) break;
    Survey(pieces_[next]);
    done_.fetch_add(1);
  }
  // Whoever ends the last survey also does the rest.
  return done_.load() < pieces_.size() || Finish(budget);
}

bool AreaPrewarming::Finish(Budget& budget) {
  const std::unique_lock lock(finishing_, std::try_to_lock);
  if (!lock.owns_lock() || finished_.load()) return true;
  if (wants_landmarks_) {
    const std::shared_ptr<LandmarkKeeper> keeper = graph_->KeeperFor(*rules_);
    keeper->Want();
    for (bool ready = false; !ready;) {
      budget.NoteSlowWork();
      if (!budget.TakeStep()) return false;
      GraphView view(graph_, Latest(), *rules_, options_.vector_sweeps);
      ready = keeper->Work(view, 4, budget) != nullptr;
    }
  }
  if (Contains(area_, snapshot_->bounds())) graph_->set_prewarmed();
  finished_.store(true);
  return true;
}

double AreaPrewarming::progress() const {
  if (finished_.load()) return 1;
  const std::size_t total = total_.load();
  return total == 0 ? 0 : static_cast<double>(done_.load()) / static_cast<double>(total);
}

}  // namespace tusk::internal
