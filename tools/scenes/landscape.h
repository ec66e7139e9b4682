// Lays out the features that levels and continents are made of.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "tools/scenes/props.h"
#include "tusk/map.h"

namespace tusk::scenes {

// A square map under construction. What would stand in `yard`, or wholly out of bounds, is left
// out. The calls that take a count add exactly that many obstacles.
class Landscape {
 public:
  Landscape(std::uint64_t seed, double side, const Box& yard);

  // Cliffs that run on for `length`, broken by a pass after about every `stretch`.
  void AddRidge(double length, double stretch, double half_width);
  // Three cliffs that make a U.
  void AddValley(double depth, double half_width);
  void AddLake(Point center, double radius);
  void AddForest(const Box& district, std::size_t count);
  // Houses in blocks between streets, then fences and crates.
  void AddTown(const Box& district, std::size_t count);
  void AddDebris(const Box& district, std::size_t count);

  Random& random() { return random_; }
  Map& map() { return map_; }

 private:
  bool Add(Shape shape, std::vector<std::string> tags = {});
  void AddCliffs(const std::vector<Point>& spine, double half_width);

  Random random_;
  Box yard_;
  Map map_;
};

// Adds four walls inside `outer`. The one at the least x is last, and gets `gate_id`.
void AddEnclosure(Map& map, const Box& outer, double thickness, const std::string& gate_id);

}  // namespace tusk::scenes
