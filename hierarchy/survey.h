// What is known of one tile, or of one cell of a level above: its gates and the costs between them.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "core/tile_sites.h"
#include "core/track.h"
#include "hierarchy/shore.h"

namespace tusk::internal {

inline constexpr float kNoWay = std::numeric_limits<float>::infinity();

// One way to part the world into pieces: its tiles, or the cells of one level.
struct Cut {
  int level = 0;
  int depth = kMaxDepth;  // Of the cells. A tile higher in the tree than this is its own cell.

  static constexpr int kDepthsPerLevel = 2;  // A cell is four by four of the level below.

  Cut Below() const { return level > 1 ? Cut{level - 1, depth + kDepthsPerLevel} : Cut{}; }
  friend bool operator==(const Cut&, const Cut&) = default;
};

struct Slot;

// A function of the geometry in `read` alone, so it makes no difference who made it or when.
struct SurveyData {
  // A run of gates that lead to one neighbour, in the same order on both sides; or the one gate
  // that is the end of a link.
  struct Border {
    Slot* neighbour = nullptr;
    const Vertex* link_end = nullptr;
    std::uint16_t first_gate = 0;
    std::uint16_t gate_count = 0;
    float link_cost = 0;
  };
  struct Gate {
    std::uint16_t border = 0;
    std::uint16_t region = 0;  // The lowest gate that can be reached from this one, and back.
  };
  // The gate of the level below that a cell's gate is.
  struct Inner {
    Slot* slot = nullptr;
    std::uint32_t gate = 0;
  };

  // Rows are padded to a multiple of this with kNoWay, so loops over them need no remainder.
  static constexpr std::size_t kRowStep = 4;

  // Most of a tile's memory is its waypoints' rows. Where there are few enough sites, the lowest
  // bits of those costs name the next site, which moves a cost by about a ten-thousandth at most.
  static constexpr std::uint32_t kSiteBits = 1023;

  std::size_t gate_count() const { return gates.size(); }
  Point GateAt(std::size_t gate) const { return sites[gate]; }
  // A gate may be passed in any direction.
  Waypoint WaypointAt(std::size_t site) const {
    return {sites[site], site < gate_count() ? Tangents() : tangents[site - gate_count()]};
  }
  void AppendWaypoints(std::vector<Waypoint>& waypoints) const;
  // The costs from a site to each gate.
  const float* Row(std::size_t site) const { return costs.data() + site * stride; }
  // Appends the waypoints after `site` on the cheapest way to a gate, and the gate.
  void AppendLeg(std::size_t site, std::size_t gate, std::vector<Point>& points) const {
    while (site != gate) {
      const std::size_t leg = site * stride + gate;
      site = leg < next_sites.size() ? next_sites[leg]
                                     : std::bit_cast<std::uint32_t>(costs[leg]) & kSiteBits;
      points.push_back(sites[site]);
    }
  }

  // Sizes the tables for `sites` and `borders`.
  void Allocate(std::size_t gate_count);
  // For a tile: the cheapest way from a site to a gate, and the site after it on that way.
  void SetLeg(std::size_t site, std::size_t gate, float cost, std::uint16_t next);
  // Once the costs are in.
  void Finish();

  Cut cut;
  std::uint32_t stride = 0;
  Digest rules = 0;  // Of the rules' effect on `tags`.
  double least_radius = 0;
  double greatest_radius = kInfinity;
  std::vector<Tag> tags;
  std::vector<Gate> gates;
  std::vector<Border> borders;
  std::vector<float> costs;
  std::vector<Point> sites;               // The gates, and then a tile's waypoints.
  std::vector<Tangents> tangents;         // The waypoints'.
  std::vector<std::uint16_t> next_sites;  // For a tile, laid out as the first rows of `costs`.
  std::vector<Segment> shut;              // For a tile.
  std::vector<Inner> inner;               // For a cell.
  Slot* slot = nullptr;
  Box read;
  Digest digest = 0;  // Of all that the level above depends on.
  Digest inputs = 0;  // For a cell: of the digests that it was made from.
  std::size_t bytes = 0;
};

// The data is immutable once published.
struct Survey : SurveyData {
  explicit Survey(SurveyData data, Version version) : SurveyData(std::move(data)), since(version) {}

  // `radius` is that of SizeRange.
  bool Serves(Cut wanted, const Rules& wanted_rules, double radius) const {
    return cut == wanted && (radius > least_radius || least_radius == 0) &&
           radius <= greatest_radius && (tags.empty() || wanted_rules.DigestFor(tags) == rules);
  }

  Version since;  // It holds from this version to the graph's latest.
  std::atomic<Survey*> next{nullptr};
  mutable std::atomic<bool> used{true};  // Since eviction last came by.
  // Added later, under the graph's lock.
  mutable std::atomic<const Shore*> shore{nullptr};
  mutable std::unique_ptr<const Shore> own_shore;
};

// A place for the surveys of one node of the world's tree. It lasts as long as its graph, so
// surveys can point to their neighbours' slots while both come and go.
struct Slot {
  std::atomic<Survey*> surveys{nullptr};
  std::uint32_t id = 0;  // Dense, in order of creation: it must not decide a result.
  Slot* parent = nullptr;
  Quad quad;
  std::array<std::atomic<Slot*>, 4> children{};

  // These two need the graph's lock.
  Box read = kEmptyBox;                         // By the surveys in it and under it.
  std::vector<std::unique_ptr<Survey>> former;  // Cells that an edit has put in doubt.

  const Slot& Within(Cut cut) const {
    const Slot* slot = this;
    while (slot->quad.depth > cut.depth) slot = slot->parent;
    return *slot;
  }
};

}  // namespace tusk::internal
