#include "tusk/grid.h"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <random>
#include <utility>

#include "tusk/service.h"

namespace tusk {
namespace {

TEST(Grid, TheWorldFollowsRandomChanges) {
  std::mt19937 random(3);
  Grid grid{.width = 37, .height = 21, .cell_size = {2, 3}, .origin = {7, -1}, .first_x = -5};
  for (int i = 0; i < 37 * 21; ++i) grid.values.push_back(random() % 3 == 0 ? 1 : 0);
  World world = *World::InBounds(grid.bounds());
  PlacedGrid placed = *PlacedGrid::Place(world, grid);
  Service paths(std::move(world));
  for (int round = 0; round < 10; ++round) {
    paths.Edit([&](World& edited) {
      for (int change = 0; change < 30; ++change) {
        const int i = static_cast<int>(random() % grid.values.size());
        grid.values[i] = random() % 3;
        ASSERT_TRUE(placed.Set(edited, i % 37 - 5, i / 37, grid.values[i]));
      }
    });
    for (int i = 0; i < 37 * 21; ++i) {
      const int x = i % 37 - 5;
      const int y = i / 37;
      ASSERT_EQ(placed.Get(x, y), grid.values[i]);
      ASSERT_EQ(paths.Fits(Disc{0.9}, {8 + 2.0 * x, 0.5 + 3.0 * y}), grid.values[i] == 0) << i;
    }
  }
}

TEST(Grid, AWallHoldsAcrossBlocksAndAGapOfOneCellFitsExactly) {
  Grid grid{.width = 40, .height = 40};
  for (int i = 0; i < 40 * 40; ++i) grid.values.push_back(i % 40 == i / 40 ? 1 : 0);
  World world = *World::InBounds(grid.bounds());
  PlacedGrid placed = *PlacedGrid::Place(world, grid);
  Service paths(std::move(world));
  EXPECT_EQ(paths.FindNow({.from = {30, 5}, .to = {5, 30}}).status, Status::kUnreachable);
  paths.Edit([&](World& edited) {
    for (int x = 0; x < 40; ++x) {
      placed.Set(edited, x, x, 0);
      placed.Set(edited, x, 20, x == 16 ? 0 : 1);
    }
  });
  EXPECT_EQ(paths.FindNow({.from = {30, 5}, .to = {5, 30}, .body = Disc{0.5}}).status,
            Status::kFound);
}

TEST(Grid, ARefusalChangesNothing) {
  World world = *World::InBounds({{0, 0}, {2, 1}});
  EXPECT_EQ(PlacedGrid::Place(world, {.width = 2, .height = 2, .values = {1}}).error().message,
            "a grid of 2 by 2 cells cannot have 1 values");
  EXPECT_FALSE(PlacedGrid::Place(world, {.cell_size = {0, 1}}));
  const auto legend = [](std::uint32_t value) {
    return Cell{.features = {Obstacle{Circle{{0.5, 0.5}, value == 2 ? NAN : 0.3}}}};
  };
  PlacedGrid placed =
      *PlacedGrid::Place(world, {.width = 2, .height = 1, .values = {1, 1}, .legend = legend});
  EXPECT_EQ(placed.Set(world, 2, 0, 1).error().message, "cell 2,0 is outside the grid");
  EXPECT_FALSE(placed.Set(world, 1, 0, 2));
  EXPECT_EQ(placed.Get(1, 0), 1);
  EXPECT_FALSE(Service(std::move(world)).Fits(Disc{}, {1.5, 0.5}));
}

}  // namespace
}  // namespace tusk
