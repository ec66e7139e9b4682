// The A* over the gates of the tiles, or of one level's cells.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/estimate.h"
#include "core/row_astar.h"
#include "core/shortcut_use.h"
#include "hierarchy/corridor.h"
#include "hierarchy/exits.h"
#include "hierarchy/landmarks.h"

namespace tusk::internal {

// A node is a gate that the search is about to leave a piece by. Expanding it opens the piece
// beyond and offers all of that piece's gates, whose nodes lie side by side. Keeps its memory from
// search to search.
class GateSearch {
 public:
  struct Plan {
    Cut cut{};
    Exits* exits = nullptr;  // With none, it spreads as far as it can.
    const Estimate* estimate = nullptr;
    const Landmarks* landmarks = nullptr;
    const Corridor* corridor = nullptr;
    ShortcutUse* shortcuts = nullptr;  // For tiles.
    bool backward = false;
    double weight = 1;
    double limit = kInfinity;
  };

  // What the plan and the joins point to must outlive the search.
  void Begin(GraphView& view, const Plan& plan);
  // Opens a piece ahead of need.
  void Supply(const Survey& survey) { PieceFor(survey); }
  void Seed(const Join& start);
  void Seed(const Survey& survey, std::size_t gate);

  // Also pauses after `steps` steps, and at a cell that has not been surveyed or a tile whose
  // survey has run out of time.
  Progress Run(Budget& budget, std::size_t steps = ~std::size_t{0});
  // The cell or tile that it paused at. It goes on from there once that has been surveyed.
  const Slot* missing() const { return missing_; }
  bool was_interrupted() const { return Interrupts(); }

  std::size_t expanded() const { return expanded_; }
  double cost() const { return astar_.CostOf(kGoal); }
  // No track that is still to be found costs less.
  double lower_bound() { return astar_.lower_bound(); }
  // For a gate that the search could not cross.
  float CostAt(const Slot& slot, std::size_t gate) const;
  Box EnteredBox() const;
  std::size_t bytes() const { return astar_.bytes() + pieces_.capacity() * sizeof(Piece); }
  void AddVisited(std::vector<Point>& points) const;

  // Each follows the way to the goal if that was reached, or else to the most promising gate.
  void AddPieces(Corridor& corridor);
  void Trace(const Join& start, Track& track);

  // For the A*.
  static bool IsGoal(NodeId node) { return node == kGoal; }
  void Expand(NodeId node);
  bool Interrupts() const { return expanded_ >= pause_at_ || missing_ != nullptr; }

 private:
  static constexpr NodeId kGoal = 0;

  struct Piece {
    const Survey* survey;
    const Join* exit;
    NodeId first;
  };

  // How the cheapest way so far gets from its last node to the goal.
  struct Finish {
    std::optional<ShortcutUse::Jump> jump{};
    const Join* exit = nullptr;  // Null if the jump ends on the goal.
    std::size_t entry = 0;       // The gate of that join.
  };

  const Piece& PieceOf(NodeId node) const { return pieces_[piece_of_block_[node / kRowLanes]]; }
  const Piece* Enter(const Slot& slot);
  const Piece& PieceFor(const Survey& survey);
  const Piece& Open(const Survey& survey);
  void SetEstimates(const Survey& survey, std::size_t first_gate, RowBlock& block) const;
  void OfferRow(NodeId from, const Piece& piece, float cost, const float* row);
  bool Jump(NodeId from, Point gate);
  void OfferGoal(const Finish& finish, NodeId from, float cost);
  void TraceNodes();
  // The piece that a node's gate leads into, and the gate there.
  GraphView::Place Across(NodeId node);

  GraphView* view_ = nullptr;
  Budget* budget_ = nullptr;
  Plan plan_;
  float limit_ = kNoWay;
  Bearing bearing_{};
  std::size_t expanded_ = 0;
  std::size_t pause_at_ = 0;
  const Slot* missing_ = nullptr;
  NodeId waiting_ = kNoNode;  // To be expanded again once `missing_` is there.

  Finish finish_;

  RowAStar astar_;
  SlotMap piece_of_slot_;
  std::vector<Piece> pieces_;
  std::vector<std::uint32_t> piece_of_block_;
  std::vector<float> column_;
  std::vector<NodeId> nodes_;
  std::vector<Point> way_;
};

}  // namespace tusk::internal
