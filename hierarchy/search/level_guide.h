// Finds, from the top level down, the clusters that the search over tiles should keep to.
#pragma once

#include <vector>

#include "core/search/finder.h"
#include "hierarchy/search/portal_search.h"

namespace tusk::internal {

// It only guides: where it is wrong, the caller widens the corridor or does without.
class LevelGuide {
 public:
  // Ways through portals are longer than straight lines by more than this, so it spares many steps
  // and costs little length.
  static constexpr double kWeight = 1.05;

  struct Setting {
    Pacer& pacer;
    GraphView& view;
    Level top;
    // Whether to survey all that it needs, which can take seconds from cold. Otherwise it only
    // mends a few clusters that edits have touched.
    bool surveys_all = false;
  };

  // Fills corridor(). Returns false if it meets a cluster that it may not survey.
  Task<bool> Guide(Setting setting, const EndpointConnection& start, GoalConnections& goals,
                   Aim aim);
  const Corridor& corridor() const { return corridors_[0]; }
  // Adds the clusters next to those of corridor().
  void Widen(GraphView& view);
  std::size_t bytes() const { return search_.bytes(); }

 private:
  // The two ends, connected to the portals of one level.
  struct Ends {
    EndpointConnection start;
    GoalConnections goals;
  };

  Task<bool> GuideFromTop(const Setting& setting, const EndpointConnection& start,
                          GoalConnections& goals, Aim aim);
  Task<bool> Lift(const Setting& setting, const EndpointConnection& start, GoalConnections& goals,
                  Level level);
  Task<bool> LiftConnection(const Setting& setting, std::vector<const EndpointConnection*> seeds,
                            bool backward, EndpointConnection& connection);
  Task<const TileCosts*> ClusterAt(const Setting& setting, const Slot& cluster, Level level);
  // kPaused means that it met a cluster that it may not survey.
  Task<Progress> RunSearch(const Setting& setting, Level level);

  PortalSearch search_;
  std::vector<Ends> ends_;           // From level 1 up.
  std::vector<Corridor> corridors_;  // Likewise.
  Corridor one_cluster_;
  std::size_t allowance_ = 0;  // Of surveys.
};

}  // namespace tusk::internal
