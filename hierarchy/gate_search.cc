#include "hierarchy/gate_search.h"

#include <algorithm>
#include <utility>

namespace tusk::internal {

void GateSearch::Begin(GraphView& view, const Plan& plan) {
  view_ = &view;
  plan_ = plan;
  limit_ = static_cast<float>(plan.limit * plan.weight);
  if (plan.landmarks != nullptr) plan.landmarks->FindBearing(*plan.exits, bearing_);
  if (plan.shortcuts != nullptr) plan.shortcuts->Restart();
  expanded_ = 0;
  missing_ = nullptr;
  astar_.Reset();
  astar_.BlockOf(astar_.AddBlock()).estimates.fill(0);  // The goal's.
  piece_of_block_.assign(1, 0);
  piece_of_slot_.Clear();
  pieces_.clear();
}

const GateSearch::Piece& GateSearch::PieceFor(const Survey& survey) {
  const std::uint32_t known = piece_of_slot_.Get(*survey.slot);
  return known != SlotMap::kAbsent ? pieces_[known] : Open(survey);
}

void GateSearch::Seed(const Join& start) {
  OfferRow(kNoNode, PieceFor(start.survey()), 0, start.costs());
}

void GateSearch::Seed(const Survey& survey, std::size_t gate) {
  OfferRow(kNoNode, PieceFor(survey), 0, survey.Row(gate));
}

Progress GateSearch::Run(Budget& budget, std::size_t steps) {
  budget_ = &budget;
  pause_at_ = expanded_ + std::min(steps, ~expanded_);
  if (std::exchange(missing_, nullptr) != nullptr) Expand(waiting_);
  const Progress progress = astar_.Run(*this, budget);
  return missing_ != nullptr ? Progress::kPaused : progress;
}

const GateSearch::Piece* GateSearch::Enter(const Slot& slot) {
  if (const std::uint32_t known = piece_of_slot_.Get(slot); known != SlotMap::kAbsent)
    return &pieces_[known];
  if (plan_.corridor != nullptr && !plan_.corridor->Holds(slot)) return nullptr;
  if (plan_.landmarks != nullptr) plan_.landmarks->PrefetchFor(slot);
  const Survey* survey =
      plan_.cut.level > 0 ? view_->Find(slot, plan_.cut) : view_->TileWithin(slot, *budget_);
  if (survey != nullptr) return &Open(*survey);
  missing_ = &slot;
  return nullptr;
}

const GateSearch::Piece& GateSearch::Open(const Survey& survey) {
  Prefetch<6>(survey.costs.data());
  Prefetch<2>(survey.borders.data());
  Prefetch(survey.gates.data());
  const auto index = static_cast<std::uint32_t>(pieces_.size());
  const auto first = static_cast<NodeId>(piece_of_block_.size() * kRowLanes);
  piece_of_slot_.Add(*survey.slot, index);
  for (std::size_t gate = 0; gate < survey.gate_count(); gate += kRowLanes) {
    SetEstimates(survey, gate, astar_.BlockOf(astar_.AddBlock()));
    piece_of_block_.push_back(index);
  }
  for (const Survey::Border& border : survey.borders) Prefetch(border.neighbour);
  return pieces_.emplace_back(
      Piece{&survey, plan_.exits != nullptr ? plan_.exits->For(survey) : nullptr, first});
}

void GateSearch::SetEstimates(const Survey& survey, std::size_t first_gate, RowBlock& block) const {
  if (plan_.landmarks != nullptr) {
    plan_.landmarks->Estimate(survey, first_gate, bearing_, static_cast<float>(plan_.weight),
                              block);
    return;
  }
  const std::size_t count = survey.gate_count() - first_gate;
  block.estimates.fill(kNoWay);
  for (std::size_t i = 0; i < std::min<std::size_t>(count, kRowLanes); ++i) {
    block.estimates[i] =
        plan_.estimate == nullptr
            ? 0
            : static_cast<float>(plan_.weight * (*plan_.estimate)(survey.GateAt(first_gate + i)));
  }
}

void GateSearch::OfferRow(NodeId from, const Piece& piece, float cost, const float* row) {
  astar_.OfferRow(from, piece.first, piece.survey->gate_count(), cost, row, limit_);
}

void GateSearch::Expand(NodeId node) {
  ++expanded_;
  const Survey& from = *PieceOf(node).survey;
  const std::size_t gate = node - PieceOf(node).first;
  const Survey::Border& border = from.borders[from.gates[gate].border];
  if (!GraphView::MayCross(border, plan_.backward)) return;
  if (plan_.shortcuts != nullptr) {
    if (const auto jump = plan_.shortcuts->From(node, from.sites[gate].at)) OfferJump(node, *jump);
  }
  const Piece* beyond = missing_ == nullptr ? Enter(view_->Beyond(border, plan_.cut)) : nullptr;
  if (beyond == nullptr) {
    waiting_ = node;
    return;
  }
  const Survey& survey = *beyond->survey;
  const std::optional<std::size_t> twin = GraphView::Twin(from, gate, survey);
  if (!twin) return;
  astar_.Close(beyond->first + static_cast<NodeId>(*twin));
  const float cost = astar_.CostOf(node) + border.link_cost;
  if (beyond->exit != nullptr &&
      cost + beyond->exit->costs()[*twin] < static_cast<float>(plan_.limit)) {
    astar_.Offer(node, kGoal, cost + beyond->exit->costs()[*twin]);
  }
  if (!plan_.backward) {
    OfferRow(node, *beyond, cost, survey.Row(*twin));
    return;
  }
  // One-way links inside a cell make its costs differ by direction.
  column_.resize(survey.stride + kRowLanes, kNoWay);
  for (std::size_t i = 0; i < survey.gate_count(); ++i) column_[i] = survey.Row(i)[*twin];
  OfferRow(node, *beyond, cost, column_.data());
}

// The exit may be gone, if its tile has been surveyed again.
void GateSearch::OfferJump(NodeId from, const ShortcutUse::Jump& jump) {
  const Piece* piece = Enter(view_->SlotAt(jump.shortcut->exit_tile));
  for (NodeId gate = 0; piece != nullptr && gate < piece->survey->gate_count(); ++gate) {
    if (piece->survey->GateAt(gate) != jump.shortcut->exit) continue;
    const NodeId to = piece->first + gate;
    astar_.Offer(from, to, astar_.CostOf(from) + static_cast<float>(jump.cost));
  }
}

float GateSearch::CostAt(const Slot& slot, std::size_t gate) const {
  const std::uint32_t piece = piece_of_slot_.Get(slot);
  return piece == SlotMap::kAbsent
             ? kNoWay
             : astar_.CostOf(pieces_[piece].first + static_cast<NodeId>(gate));
}

Box GateSearch::EnteredBox() const {
  Box box = kEmptyBox;
  for (const Piece& piece : pieces_) box = Union(box, piece.survey->slot->quad.box());
  return box;
}

void GateSearch::AddVisited(std::vector<Point>& points) const {
  for (const Piece& piece : pieces_) {
    for (NodeId gate = 0; gate < piece.survey->gate_count(); ++gate) {
      if (astar_.IsClosed(piece.first + gate)) points.push_back(piece.survey->GateAt(gate));
    }
  }
}

void GateSearch::TraceNodes() {
  astar_.Trace(astar_.reached() == kGoal ? astar_.ParentOf(kGoal) : astar_.most_promising(),
               nodes_);
}

GraphView::Place GateSearch::Across(NodeId node) {
  const Survey& from = *PieceOf(node).survey;
  const std::size_t gate = node - PieceOf(node).first;
  const Slot& slot = view_->Beyond(from.borders[from.gates[gate].border], plan_.cut);
  const Survey& beyond = *pieces_[piece_of_slot_.Get(slot)].survey;
  return {&beyond, GraphView::Twin(from, gate, beyond).value_or(0)};
}

void GateSearch::AddPieces(Corridor& corridor) {
  TraceNodes();
  for (const NodeId node : nodes_) corridor.Add(*PieceOf(node).survey->slot);
}

void GateSearch::Trace(const Join& start, Track& track) {
  TraceNodes();
  track.Clear();
  if (nodes_.empty()) return;
  for (const NodeId node : nodes_) {
    const Piece& piece = PieceOf(node);
    Prefetch<4>(piece.survey->next_sites.data());
    Prefetch(&piece.survey->sites[node - piece.first]);
  }
  start.AppendWay(nodes_[0] - PieceOf(nodes_[0]).first, track.points);
  const bool reached = astar_.reached() == kGoal;
  for (std::size_t i = 0; i + (reached ? 0 : 1) < nodes_.size(); ++i) {
    track.PassGate(PieceOf(nodes_[i]).survey->slot->quad.center, astar_.CostOf(nodes_[i]));
    if (i + 1 < nodes_.size() && plan_.shortcuts != nullptr && plan_.shortcuts->has_offered()) {
      const Piece& next = PieceOf(nodes_[i + 1]);
      const Point to = next.survey->GateAt(nodes_[i + 1] - next.first);
      const auto is_jump = [&](double cost) {
        return astar_.CostOf(nodes_[i]) + static_cast<float>(cost) == astar_.CostOf(nodes_[i + 1]);
      };
      if (plan_.shortcuts->AppendJump(nodes_[i], to, is_jump, track)) continue;
    }
    const auto [tile, entry] = Across(nodes_[i]);
    if (tile->borders[tile->gates[entry].border].link_end != nullptr)
      track.LinkTo(tile->GateAt(entry));
    if (i + 1 < nodes_.size()) {
      tile->AppendLeg(entry, nodes_[i + 1] - PieceOf(nodes_[i + 1]).first, track.points);
      continue;
    }
    way_.clear();
    plan_.exits->For(*tile)->AppendWay(entry, way_);
    track.points.insert(track.points.end(), way_.rbegin() + 1, way_.rend());
  }
}

}  // namespace tusk::internal
