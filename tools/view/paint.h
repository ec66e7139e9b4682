// The cost grid that the page paints on.
#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "tools/common/json_line.h"
#include "tools/common/map_arguments.h"
#include "tools/view/recorder.h"
#include "tusk/service.h"

namespace tusk::tools::view {

// The grid is in the world only while some cell is not 1.
class Paint {
 public:
  static constexpr char kName[] = "painted";  // Its id and its tag.

  using Cells = std::map<std::size_t, float>;  // Multipliers, by index.

  // Takes the grid of that name from `opened`, if it has one. The others must outlive this.
  Paint(Service& service, Recorder& recorder, OpenedMap& opened);

  // The cells that a brush would change.
  Cells Stroke(const Capsule& brush, float multiplier) const;
  float At(std::size_t cell) const { return grid_.multipliers[cell]; }
  Result<> Set(const Cells& cells);

  // The grid, with its cells as `runs`: each a multiplier and a count. "null" while it is blank.
  std::string Json() const;
  std::size_t version() const { return version_; }
  void Save(Setup& setup) const;

 private:
  Result<> Publish(const Cells& cells);

  Service& service_;
  Recorder& recorder_;
  CostGrid grid_;
  ObstacleId id_;
  std::size_t version_ = 0;
};

}  // namespace tusk::tools::view
