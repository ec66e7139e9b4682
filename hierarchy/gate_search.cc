#include "hierarchy/gate_search.h"

#include <algorithm>
#include <utility>

#include "core/prefetch.h"

namespace tusk::internal {

void GateSearch::Begin(GraphView& view, const Plan& plan) {
  view_ = &view;
  plan_ = plan;
  limit_ = static_cast<float>(plan.limit * plan.weight);
  if (plan.landmarks != nullptr) plan.landmarks->FindBearing(*plan.exits, bearing_);
  if (plan.shortcuts != nullptr && !plan.shortcuts->has_ramps()) plan_.shortcuts = nullptr;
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
  if (plan_.shortcuts != nullptr) Prefetch<4>(survey.sites.data());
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
  if (plan_.shortcuts != nullptr && Jump(node, from.GateAt(gate))) return;
  const Piece* beyond = Enter(view_->Beyond(border, plan_.cut));
  if (beyond == nullptr) {
    waiting_ = node;
    return;
  }
  const Survey& survey = *beyond->survey;
  const std::optional<std::size_t> twin = GraphView::Twin(from, gate, survey);
  if (!twin) return;
  astar_.Close(beyond->first + static_cast<NodeId>(*twin));
  const float cost = astar_.CostOf(node) + border.link_cost;
  if (beyond->exit != nullptr)
    OfferGoal({.exit = beyond->exit, .entry = *twin}, node, cost + beyond->exit->costs()[*twin]);
  if (!plan_.backward) {
    OfferRow(node, *beyond, cost, survey.Row(*twin));
    return;
  }
  // One-way links inside a cell make its costs differ by direction.
  column_.resize(survey.stride + kRowLanes, kNoWay);
  for (std::size_t i = 0; i < survey.gate_count(); ++i) column_[i] = survey.Row(i)[*twin];
  OfferRow(node, *beyond, cost, column_.data());
}

void GateSearch::OfferGoal(const Finish& finish, NodeId from, float cost) {
  if (cost >= std::min(static_cast<float>(plan_.limit), astar_.CostOf(kGoal))) return;
  finish_ = finish;
  astar_.Offer(from, kGoal, cost);
}

// Returns true if no ordinary step from this gate can do better.
bool GateSearch::Jump(NodeId from, Point gate) {
  const std::optional<ShortcutUse::Jump> jump =
      plan_.shortcuts->From(gate, astar_.CostOf(kGoal) - astar_.CostOf(from));
  if (!jump) return false;
  const float cost = astar_.CostOf(from) + static_cast<float>(jump->cost);
  const bool to_point = plan_.shortcuts->to_point();
  if (to_point) OfferGoal({.jump = jump}, from, cost);
  // The exit may be gone, if its tile has been surveyed again.
  for (std::size_t i = 0; !to_point && i < plan_.exits->size(); ++i) {
    const Join& exit = (*plan_.exits)[i];
    for (std::size_t entry = 0; entry < exit.survey().gate_count(); ++entry) {
      if (exit.survey().GateAt(entry) == jump->shortcut().exit)
        OfferGoal({jump, &exit, entry}, from, cost + exit.costs()[entry]);
    }
  }
  return astar_.CostOf(kGoal) <= astar_.expanding();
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
    Prefetch<8>(piece.survey->sites.data());
  }
  start.AppendWay(nodes_[0] - PieceOf(nodes_[0]).first, track.points);
  const auto pass = [&](NodeId node) {
    track.PassGate(PieceOf(node).survey->slot->quad.center, astar_.CostOf(node));
  };
  const auto cross = [&](NodeId node) {
    const GraphView::Place place = Across(node);
    const Survey& tile = *place.survey;
    if (tile.borders[tile.gates[place.gate].border].link_end != nullptr)
      track.LinkTo(tile.GateAt(place.gate));
    return place;
  };
  for (std::size_t i = 0; i + 1 < nodes_.size(); ++i) {
    pass(nodes_[i]);
    const auto [tile, entry] = cross(nodes_[i]);
    tile->AppendLeg(entry, nodes_[i + 1] - PieceOf(nodes_[i + 1]).first, track.points);
  }
  if (astar_.reached() != kGoal) return;
  pass(nodes_.back());
  if (finish_.jump) {
    plan_.shortcuts->Take(*finish_.jump, track);
  } else {
    cross(nodes_.back());
  }
  track.cost = astar_.CostOf(kGoal) + track.discount;
  if (finish_.exit == nullptr) return;
  if (finish_.jump) {
    track.PassGate(finish_.jump->shortcut().exit_tile,
                   astar_.CostOf(kGoal) - finish_.exit->costs()[finish_.entry]);
  }
  way_.clear();
  finish_.exit->AppendWay(finish_.entry, way_);
  track.points.insert(track.points.end(), way_.rbegin() + 1, way_.rend());
}

}  // namespace tusk::internal
