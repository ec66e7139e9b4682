#include "hierarchy/landmarks/landmark_builder.h"

#include <algorithm>
#include <utility>

namespace tusk::internal {
namespace {

// An edit shifts portals a little, which would send a tiny saving across the whole map. Savings
// under this share of a tile's side are not passed on.
constexpr float kMendingTolerance = 0.02F;

// Landmarks are placed, and their values scaled, for where the obstacles are. Otherwise those of a
// town in a vast empty world would be too far off, and too coarse, to tell its streets apart.
bool IsEmpty(const TileCosts& tile) { return tile.sites.size() == tile.portal_count(); }

}  // namespace

LandmarkBuilder::LandmarkBuilder(GraphView& view, const Landmarks* older)
    : landmarks_(older != nullptr ? std::make_shared<Landmarks>(*older)
                                  : std::make_shared<Landmarks>()),
      mending_(older != nullptr) {
  landmarks_->version_ = view.snapshot()->version();
  const Node& root = view.tiling().root();
  if (older != nullptr) {
    for (const Change& change : view.snapshot()->ChangesSince(older->version()))
      ListEdited(view, root, change.box);
    if (!tiles_.empty())
      landmarks_->islands_ = nullptr;  // New prices alone leave them as they are.
    for (const Box& box : view.snapshot()->RepricingsSince(older->version(), &view.rules()))
      ListEdited(view, root, box);
    // Mending starts from the tiles that have not changed, so most must be such.
    if (2 * tiles_.size() <= root.leaf_count) return;
    landmarks_ = std::make_shared<Landmarks>();
    landmarks_->version_ = view.snapshot()->version();
    mending_ = false;
  }
  ListEdited(view, root, kEverywhere);
}

void LandmarkBuilder::ListEdited(GraphView& view, const Node& node, const Box& box) {
  if (!Overlap(view.tiling().ReadBox(node.quad), box)) return;
  if (!view.tiling().IsTile(node)) {
    for (const NodePtr& child : node.branch().children) ListEdited(view, *child, box);
    return;
  }
  const Slot& slot = view.SlotOf(node);
  if (slot.id >= owned_.size()) owned_.resize(slot.id + 1);
  if (owned_[slot.id]) return;
  owned_[slot.id] = true;
  tiles_.push_back(&slot);
}

float* LandmarkBuilder::OwnValues(const TileCosts& tile) {
  const std::size_t id = tile.slot->id;
  std::shared_ptr<Landmarks::Tile>& own = landmarks_->tiles_[id];
  if (id >= owned_.size()) owned_.resize(id + 1);
  if (!owned_[id]) own = std::make_shared<Landmarks::Tile>(*own);
  owned_[id] = true;
  return own->values.data();
}

bool LandmarkBuilder::Step(GraphView& view) {
  if (!open_.empty()) {
    const Ranked<float> top = open_.Top();
    open_.Pop();
    const Lowered entry = lowered_[top.item()];
    const TileCosts& tile = view.Tile(*entry.slot);
    if (top.priority() <= landmarks_->ValuesOf(tile)[mark_ * tile.stride + entry.portal])
      Pass(view, tile, entry.portal);
    return true;
  }
  lowered_.clear();
  if (stage_ <= Stage::kBorrow && next_tile_ == tiles_.size()) {
    stage_ = !mending_ ? Stage::kPart : (stage_ == Stage::kBuild ? Stage::kBorrow : Stage::kSpread);
    next_tile_ = 0;
    return true;
  }
  switch (stage_) {
    case Stage::kBuild: {
      const TileCosts& tile = view.Tile(*tiles_[next_tile_++]);
      auto& tiles = landmarks_->tiles_;
      if (tile.slot->id >= tiles.size()) tiles.resize(tile.slot->id + 1);
      tiles[tile.slot->id] = std::make_shared<Landmarks::Tile>();
      tiles[tile.slot->id]->values.assign(Landmarks::kCount * tile.stride, Landmarks::kUnmarked);
      tiles[tile.slot->id]->marks.resize((tile.portal_count() + kMarkLanes - 1) / kMarkLanes);
      return true;
    }
    case Stage::kBorrow:
      Borrow(view, view.Tile(*tiles_[next_tile_++]));
      return true;
    case Stage::kPart:
      if (!SeedPart(view)) stage_ = Stage::kSpread;
      return true;
    case Stage::kSpread:
      break;
  }
  if (next_mark_ == Landmarks::kCount) return false;
  mark_ = next_mark_++;
  if (mending_) {
    SeedEdited(view);
  } else {
    SeedLandmark(view);
  }
  return true;
}

// An edited tile starts from its neighbours' values.
void LandmarkBuilder::Borrow(GraphView& view, const TileCosts& tile) {
  float* values = OwnValues(tile);
  for (std::size_t portal = 0; portal < tile.portal_count(); ++portal) {
    const TileCosts::Border& border = tile.BorderOf(portal);
    const TileCosts& beyond = view.Tile(view.Beyond(border, {}));
    const std::optional<std::size_t> twin = GraphView::Twin(tile, portal, beyond);
    for (std::size_t mark = 0; twin && mark < Landmarks::kCount; ++mark) {
      values[mark * tile.stride + portal] =
          landmarks_->ValuesOf(beyond)[mark * beyond.stride + *twin] + border.link_cost;
    }
  }
}

void LandmarkBuilder::SeedEdited(GraphView& view) {
  for (const Slot* slot : tiles_) {
    const TileCosts& tile = view.Tile(*slot);
    for (std::size_t portal = 0; portal < tile.portal_count(); ++portal) {
      const float value = landmarks_->ValuesOf(tile)[mark_ * tile.stride + portal];
      if (value < Landmarks::kUnmarked) Lower(tile, portal, value);
    }
  }
}

void LandmarkBuilder::Lower(const TileCosts& tile, std::size_t portal, float value) {
  OwnValues(tile)[mark_ * tile.stride + portal] = value;
  open_.Push({value, static_cast<std::uint32_t>(lowered_.size())});
  lowered_.push_back({tile.slot, portal});
}

// Carries a portal's value across its tile and over each border. Links count as two-way.
void LandmarkBuilder::Pass(GraphView& view, const TileCosts& tile, std::size_t entry) {
  const float tolerance =
      mending_ ? kMendingTolerance * static_cast<float>(2 * tile.slot->quad.half) : 0;
  float* values = OwnValues(tile) + mark_ * tile.stride;
  const float base = values[entry];
  for (std::size_t portal = 0; portal < tile.portal_count(); ++portal) {
    const float value = base + tile.Row(entry)[portal];
    if (value >= values[portal] && portal != entry) continue;
    values[portal] = value;
    if (stage_ == Stage::kPart) {
      islands_.of_portal[tile.slot->id][portal] = static_cast<std::uint32_t>(parts_.size() - 1);
      ++parts_.back().size;
      islands_.boxes.back() = Union(islands_.boxes.back(), tile.box());
      if (!IsEmpty(tile)) farthest_ = std::max(farthest_, value);
    }
    const TileCosts::Border& border = tile.BorderOf(portal);
    const TileCosts& beyond = view.Tile(view.Beyond(border, {}));
    const std::optional<std::size_t> twin = GraphView::Twin(tile, portal, beyond);
    // Clearing the far end of this link would open a way.
    if (!twin && stage_ == Stage::kPart)
      islands_.boxes.back() = Union(islands_.boxes.back(), beyond.box());
    if (twin && value + border.link_cost + tolerance <
                    landmarks_->ValuesOf(beyond)[mark_ * beyond.stride + *twin]) {
      Lower(beyond, *twin, value + border.link_cost);
    }
  }
}

// Starts a trial landmark at any portal that none has reached yet, which maps out its component.
bool LandmarkBuilder::SeedPart(GraphView& view) {
  if (islands_.of_portal.empty()) {
    islands_.of_portal.resize(landmarks_->tiles_.size());
    for (const Slot* slot : tiles_)
      islands_.of_portal[slot->id].resize(landmarks_->tiles_[slot->id]->marks.size() * kMarkLanes);
  }
  // Twice round, for empty tiles to come last.
  for (; next_tile_ < 2 * tiles_.size(); ++next_tile_) {
    const TileCosts& tile = view.Tile(*tiles_[next_tile_ % tiles_.size()]);
    if (next_tile_ < tiles_.size() && IsEmpty(tile)) continue;
    for (std::size_t portal = 0; portal < tile.portal_count(); ++portal) {
      if (landmarks_->ValuesOf(tile)[portal] < Landmarks::kUnmarked) continue;
      parts_.emplace_back();
      islands_.boxes.push_back(kEmptyBox);
      Lower(tile, portal, 0);
      return true;
    }
  }
  return false;
}

// Farthest-point selection: each component's next landmark is as far as can be from its earlier
// ones. All but the largest start at a high value, so that when an edit joins one to the largest,
// mending rewrites only the small one.
void LandmarkBuilder::SeedLandmark(GraphView& view) {
  for (Part& part : parts_) part.farthest = -1;
  for (const Slot* slot : tiles_) {
    const TileCosts& tile = view.Tile(*slot);
    float* values = OwnValues(tile);
    for (std::size_t portal = 0; portal < tile.portal_count(); ++portal) {
      float nearest = IsEmpty(tile) ? 0 : values[portal];
      for (std::size_t mark = 1; mark < mark_; ++mark)
        nearest = std::min(nearest, values[mark * tile.stride + portal]);
      Part& part = parts_[islands_.of_portal[slot->id][portal]];
      if (nearest > part.farthest) part = {part.size, slot, portal, nearest};
      values[mark_ * tile.stride + portal] = Landmarks::kUnmarked;
    }
  }
  // No two portals among a part's obstacles are farther apart than twice its farthest from the
  // trial landmark.
  landmarks_->apart_ = 2 * farthest_;
  if (farthest_ > 0) landmarks_->step_ = 3 * landmarks_->apart_ / Landmarks::kGreatestMark;
  const auto largest = std::max_element(
      parts_.begin(), parts_.end(), [](const Part& a, const Part& b) { return a.size < b.size; });
  for (const Part& part : parts_) {
    if (part.farthest_slot == nullptr) continue;
    Lower(view.Tile(*part.farthest_slot), part.farthest_portal,
          &part == &*largest ? 0 : 2 * landmarks_->apart_);
  }
}

std::shared_ptr<const Landmarks> LandmarkBuilder::Take() {
  Landmarks& landmarks = *landmarks_;
  if (!mending_) landmarks.islands_ = std::make_shared<const Islands>(std::move(islands_));
  landmarks.marks_.resize(landmarks.tiles_.size());
  for (std::size_t id = 0; id < owned_.size(); ++id) {
    if (!owned_[id]) continue;
    Landmarks::Tile& tile = *landmarks.tiles_[id];
    const std::size_t stride = tile.values.size() / Landmarks::kCount;
    for (std::size_t portal = 0; portal < stride; ++portal) {
      for (std::size_t mark = 0; mark < Landmarks::kCount; ++mark) {
        tile.marks[portal / kMarkLanes][mark * kMarkLanes + portal % kMarkLanes] =
            landmarks.MarkOf(tile.values[mark * stride + portal]);
      }
    }
    landmarks.marks_[id] = tile.marks.data();
  }
  constexpr std::size_t kOverheadPerTile = 200;  // Its islands included.
  landmarks.bytes_ = 0;
  for (const auto& tile : landmarks.tiles_) {
    if (!tile) continue;
    landmarks.bytes_ += tile->values.size() * sizeof(float) +
                        tile->marks.size() * sizeof(MarkBlock) + kOverheadPerTile;
  }
  return std::move(landmarks_);
}

}  // namespace tusk::internal
