#include "core/world/tree_edit.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <memory>
#include <tuple>
#include <utility>
#include <vector>

#include "core/collision/collider.h"
#include "core/world/snapshot.h"
#include "tests/support/solids.h"
#include "tools/scenes/scenes.h"

namespace tusk::internal {
namespace {

// Switches the features of a crowded map on and off, singly and by whole districts.
class Churn {
 public:
  explicit Churn(std::uint64_t seed)
      : map_(seed % 2 == 0 ? scenes::Level(seed, 150)
                           : scenes::Messy(seed, {.obstacles = 150, .areas = 20, .links = 10})),
        random_(seed),
        present_(map_.features.size(), false) {
    const Box& box = map_.bounds;
    map_.floor = {{{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}}};
    floor_ = *CollisionShape::OfFloor(map_.floor);
    for (const MapFeature& feature : map_.features)
      shapes_.push_back(*CollisionShape::Of(feature.feature));
    snapshot_ = Afresh();
  }

  const Snapshot& snapshot() const { return *snapshot_; }
  Point AnyPoint() { return random_.In(map_.bounds); }

  // Returns what it did.
  std::vector<Change> Edit() {
    const bool in_bulk = snapshot_->version() == 1 || random_.Below(4) == 0;
    const bool adds = snapshot_->version() == 1 || random_.Below(2) == 0;
    const Box district = Around(AnyPoint(), random_.Between(0.2, 0.7) * LongerSide(map_.bounds));
    const std::size_t single = random_.Below(shapes_.size());
    std::vector<ShapePtr> added;
    std::vector<ShapePtr> removed;
    std::vector<Change> changes;
    for (std::size_t i = 0; i < shapes_.size(); ++i) {
      const bool is_taken = in_bulk && present_[i] != adds && Overlap(district, shapes_[i]->box());
      if (i != single && !is_taken) continue;
      (present_[i] ? removed : added).push_back(shapes_[i]);
      for (const Vertex& vertex : shapes_[i]->vertices()) {
        if (!Contains(map_.bounds, vertex.at)) continue;
        changes.push_back(
            {{vertex.at, vertex.at}, present_[i] || shapes_[i]->role() != Role::kObstacle});
      }
      present_[i] = !present_[i];
    }
    snapshot_ = snapshot_->Edited(added, removed);
    return changes;
  }

  std::shared_ptr<const Snapshot> Afresh() const {
    std::vector<ShapePtr> shapes{floor_};
    for (std::size_t i = 0; i < shapes_.size(); ++i) {
      if (present_[i]) shapes.push_back(shapes_[i]);
    }
    return Snapshot(map_.bounds).Edited(shapes, {});
  }

  Map AsMap() const {
    Map map{.bounds = map_.bounds};
    for (std::size_t i = 0; i < shapes_.size(); ++i) {
      if (present_[i]) map.features.push_back(map_.features[i]);
    }
    return map;
  }

 private:
  Map map_;
  Random random_;
  std::vector<bool> present_;
  ShapePtr floor_;
  std::vector<ShapePtr> shapes_;
  std::shared_ptr<const Snapshot> snapshot_;
};

// By value and in order, since a map may hold the same feature twice.
std::vector<Hash> ContentsOf(const Leaf& leaf) {
  std::vector<Hash> contents{leaf.always_solid_edges, leaf.always_solid_corners,
                             leaf.buried ? 1U : 0U};
  for (const Leaf::Piece& piece : leaf.pieces) {
    contents.insert(contents.end(),
                    {piece.shape->hash(), piece.edge_count, piece.covers_center ? 1U : 0U});
  }
  for (const Vertex* edge : leaf.edges)
    contents.push_back(MixPoint(MixPoint(0, edge->at), edge->next()));
  for (const Vertex* corner : leaf.corners) contents.push_back(MixPoint(0, corner->at));
  for (const CollisionShape* shape : leaf.covering) contents.push_back(shape->hash());
  return contents;
}

void ExpectAlike(const Node& edited, const Node& fresh) {
  const auto shape = [](const Node& node) {
    return std::tuple(node.is_leaf, node.leaf_count, node.depth_sum, node.load.vertices,
                      node.load.entries);
  };
  ASSERT_EQ(shape(edited), shape(fresh));
  if (edited.is_leaf) {
    ASSERT_EQ(ContentsOf(edited.leaf()), ContentsOf(fresh.leaf()));
    return;
  }
  for (std::size_t i = 0; i < 4; ++i)
    ExpectAlike(*edited.branch().children[i], *fresh.branch().children[i]);
}

TEST(TreeEdit, LeavesTheTreeThatWouldBeBuiltAfresh) {
  int splits = 0;
  int merges = 0;
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Churn churn(seed);
    for (int edit = 0; edit < 60 && !HasFailure(); ++edit) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", edit " << edit);
      const std::uint32_t before = churn.snapshot().root().leaf_count;
      churn.Edit();
      splits += churn.snapshot().root().leaf_count > before ? 1 : 0;
      merges += churn.snapshot().root().leaf_count < before ? 1 : 0;
      ExpectAlike(churn.snapshot().root(), churn.Afresh()->root());
    }
  }
  EXPECT_GT(splits, 10);
  EXPECT_GT(merges, 10);
}

TEST(TreeEdit, KeepsRawPathOfWhatIsInsideSolids) {
  int inside = 0;
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Churn churn(seed);
    for (int edit = 0; edit < 30; ++edit) {
      churn.Edit();
      const oracle::Solids solids(churn.AsMap());
      const BodyShape body(Disc{0}, churn.snapshot().epsilon());
      Collider collider(churn.snapshot(), body, Rules::None(), true);
      for (int i = 0; i < 40; ++i) {
        const Point p = churn.AnyPoint();
        inside += solids.IsInside(p) ? 1 : 0;
        ASSERT_EQ(collider.IsBuried(p), solids.IsInside(p)) << "seed " << seed << ", edit " << edit;
      }
    }
  }
  EXPECT_GT(inside, 200);
}

void ExpectReported(const Snapshot& now, Version since, const std::vector<Change>& changes) {
  const std::vector<Change> listed = now.ChangesSince(since);
  for (const Change& change : changes) {
    ASSERT_TRUE(now.ChangedSince(since, change.box));
    ASSERT_TRUE(!change.opens || now.OpenedSince(since, change.box));
    ASSERT_TRUE(std::any_of(listed.begin(), listed.end(), [&](const Change& other) {
      return Overlap(other.box, change.box) && (other.opens || !change.opens);
    }));
  }
}

TEST(TreeEdit, NeverReportsLessThanHappened) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Churn churn(seed);
    std::vector<std::pair<Version, std::vector<Change>>> history;
    for (int edit = 0; edit < 40 && !HasFailure(); ++edit) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", edit " << edit);
      const Version before = churn.snapshot().version();
      history.emplace_back(before, churn.Edit());
      for (const auto& [since, changes] : history) ExpectReported(churn.snapshot(), since, changes);
      EXPECT_FALSE(churn.snapshot().ChangedSince(before + 1, kEverywhere));
    }
  }
}

}  // namespace
}  // namespace tusk::internal
