// Plays a crowd scene, and measures what a player would notice.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "tools/scenes/crowds.h"

namespace tusk::oracle {

// Watches the positions of discs, whoever moves them.
class CrowdMeter {
 public:
  explicit CrowdMeter(const scenes::CrowdScene& scene);

  // Call after each tick.
  void Note(std::span<const Point> places, double seconds);

  double seconds() const { return seconds_; }
  // The deepest that two have ever overlapped, in radii of the smaller.
  double overlap() const { return overlap_; }
  // Turns of over 90 degrees from one tick to the next, for each agent and second.
  double sharp_turns() const { return PerAgentSecond(sharp_turns_); }
  // The same, but counting those with a stop in between too.
  double reversals() const { return PerAgentSecond(reversals_); }
  // Nobody has moved for half a second. One still tick may be only a pause.
  bool at_rest() const { return still_ >= 0.5; }
  const std::vector<Point>& places() const { return places_; }
  std::size_t CountWithin(Point centre, double range) const;

 private:
  double PerAgentSecond(double count) const;

  std::vector<double> radii_;
  std::vector<Point> places_;
  std::vector<Point> steps_;  // In the last tick.
  std::vector<Point> moves_;  // The last step that was not zero.
  double seconds_ = 0;
  double overlap_ = 0;
  double sharp_turns_ = 0;
  double reversals_ = 0;
  double still_ = 0;
};

// A scene in lockstep on the calling thread, with avoidance on.
class CrowdPlay {
 public:
  explicit CrowdPlay(const scenes::CrowdScene& scene, double tick = 0.05, Config config = {});

  // One tick. Advance moves the crowd, and Measure takes note of it.
  void Advance();
  void Measure();
  // Whether any agent still walks, or waits for a path.
  bool busy() const { return busy_; }
  // Until nobody is busy, and with `to_rest` until nobody moves either. False if time runs out.
  bool Finish(double most_seconds, bool to_rest = false);
  std::size_t CountOf(AgentEventKind kind) const;

  Service service;
  Crowd crowd;
  std::vector<AgentId> ids;
  CrowdMeter meter;
  std::vector<AgentEvent> events;

 private:
  double tick_;
  bool busy_ = true;
};

}  // namespace tusk::oracle
