// Builds landmarks with Dijkstra's algorithm, or mends them after edits, a little at a time.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/astar/open_list.h"
#include "hierarchy/graph/graph_view.h"
#include "hierarchy/landmarks/landmarks.h"

namespace tusk::internal {

// Every call takes a view of the same snapshot, but need not take the same view.
class LandmarkBuilder {
 public:
  // From nothing, or from landmarks of an older snapshot.
  LandmarkBuilder(GraphView& view, const Landmarks* older);

  // The tile whose costs the next step needs, if any.
  const Slot* NextToBuild() const {
    return stage_ == Stage::kBuild && next_tile_ < tiles_.size() ? tiles_[next_tile_] : nullptr;
  }
  // Does one tile's worth of work. Returns false when there is none left.
  bool Step(GraphView& view);
  std::shared_ptr<const Landmarks> Take();
  // How many tiles are given new values.
  std::size_t tile_count() const { return tiles_.size(); }
  bool is_mending() const { return mending_; }

 private:
  enum class Stage : std::uint8_t { kBuild, kBorrow, kPart, kSpread };

  // A connected component, and its portal that is farthest from every landmark so far.
  struct Part {
    std::size_t size = 0;
    const Slot* farthest_slot = nullptr;
    std::size_t farthest_portal = 0;
    float farthest = -1;
  };
  struct Lowered {
    const Slot* slot;
    std::size_t portal;
  };

  void ListEdited(GraphView& view, const Node& node, const Box& box);
  float* OwnValues(const TileCosts& tile);
  void Borrow(GraphView& view, const TileCosts& tile);
  void Lower(const TileCosts& tile, std::size_t portal, float value);
  void Pass(GraphView& view, const TileCosts& tile, std::size_t entry);
  bool SeedPart(GraphView& view);
  void SeedLandmark(GraphView& view);
  void SeedEdited(GraphView& view);

  std::shared_ptr<Landmarks> landmarks_;
  bool mending_;
  Stage stage_ = Stage::kBuild;
  std::vector<const Slot*> tiles_;
  std::size_t next_tile_ = 0;
  std::size_t mark_ = 0;       // The landmark being spread.
  std::size_t next_mark_ = 0;  // The one after.
  std::vector<bool> owned_;    // By slot: whether its values are this version's own.
  OpenList<float> open_;
  std::vector<Lowered> lowered_;
  std::vector<Part> parts_;
  Islands islands_;  // The same parts, by portal.
  float farthest_ = 0;
};

}  // namespace tusk::internal
