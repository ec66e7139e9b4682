// Random worlds of decks, ramps, pillars and lifts, under edits, beside a lattice of their floors.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "core/search/query.h"
#include "tests/paths/draws.h"
#include "tests/support/driving.h"
#include "tests/support/storey_oracle.h"
#include "tusk/level.h"

namespace tusk::test {
namespace {

using internal::AtHeight;
using internal::Distance3;
using internal::kInfinity;
using internal::PlanOf;
using oracle::Slab;
using oracle::StoreyLattice;

constexpr double kSiteSide = 22;
constexpr double kStorey = 2.8;

// The oracle's world is turned and moved, so that its edges cross tusk's cells at any angle.
class BuildingSite {
 public:
  explicit BuildingSite(std::uint64_t seed)
      : random_(seed),
        uses_meshes_(seed % 2 == 1),
        along_(seed % 5 == 0 ? Point{1, 0} : internal::Unit(random_.In(internal::Around({}, 1)))),
        origin_(random_.In(internal::Around({}, 100))),
        model_{.bounds = {{0, 0}, {kSiteSide, kSiteSide}}, .has_ground = seed % 4 < 2} {
    if (!model_.has_ground) model_.slabs.push_back({model_.bounds});
    for (int i = 0; i < 5; ++i) AddDeck(i);
    for (int i = 0; i < 4; ++i) model_.pillars.push_back(AnyPillar());
    if (seed % 3 == 0) {
      const Point3 top = AnyPlace();
      model_.links.push_back({.from = PlanOf(top),
                              .to = random_.In(model_.bounds),
                              .cost = 4,
                              .one_way = true,
                              .from_height = top.z});
    }
  }

  Random& random() { return random_; }
  const oracle::Storeys& model() const { return model_; }
  Point ToWorld(Point p) const { return origin_ + along_ * p.x + internal::Left(along_) * p.y; }
  PathUpdate InModel(PathUpdate path) const {
    for (Point& p : path.points)
      p = {internal::Dot(along_, p - origin_), internal::Cross(along_, p - origin_)};
    return path;
  }

  Point3 AnyPlace() {
    const std::size_t i = random_.Below(model_.slabs.size() + 2);
    const Slab slab = i < model_.slabs.size() ? model_.slabs[i] : Slab{model_.bounds};
    const Point at = random_.In(slab.box);
    return AtHeight(at, slab.HeightAt(at));
  }

  World Build() {
    World world =
        *(model_.has_ground ? World::OnFloor({OutlineOf(model_.bounds)})
                            : World::WithNoGround(internal::Around(origin_, 2 * kSiteSide)));
    slab_ids_.clear();
    pillar_ids_.clear();
    for (const Slab& slab : model_.slabs) slab_ids_.push_back(Add(world, slab));
    for (const oracle::Pillar& pillar : model_.pillars)
      pillar_ids_.push_back(world.Add(ObstacleOf(pillar)));
    for (Link link : model_.links) {
      link.from = ToWorld(link.from);
      link.to = ToWorld(link.to);
      world.Add(link);
    }
    return world;
  }

  // Changes the model, and the world that was built last.
  void Edit(World& world) {
    const std::size_t first = model_.has_ground ? 0 : 1;
    const std::size_t i = first + random_.Below(model_.slabs.size() - first);
    Slab& slab = model_.slabs[i];
    const std::uint64_t kind = random_.Below(4);
    if (kind == 0) {
      ASSERT_TRUE(world.Remove(slab_ids_[i]));
      model_.slabs.erase(model_.slabs.begin() + static_cast<std::ptrdiff_t>(i));
      slab_ids_.erase(slab_ids_.begin() + static_cast<std::ptrdiff_t>(i));
    } else if (kind == 1) {
      const Point by = AnyOnGrid(
          {(model_.bounds.min - slab.box.min) * 0.2, (model_.bounds.max - slab.box.max) * 0.2});
      slab.box = {slab.box.min + by, slab.box.max + by};
      ASSERT_TRUE(world.Move(slab_ids_[i], ToWorld(by) - origin_));
    } else if (kind == 2) {
      slab.height += kStorey;
      ASSERT_TRUE(world.Raise(slab_ids_[i], kStorey));
    } else {
      AddDeck(2);
      while (slab_ids_.size() < model_.slabs.size())
        slab_ids_.push_back(Add(world, model_.slabs[slab_ids_.size()]));
    }
    const std::size_t pillar = random_.Below(model_.pillars.size());
    model_.pillars[pillar] = AnyPillar();
    ASSERT_TRUE(world.Replace(pillar_ids_[pillar], ObstacleOf(model_.pillars[pillar])));
  }

 private:
  // So that slabs leave no cracks, which tusk closes and the lattice does not.
  Point AnyOnGrid(const Box& box) {
    const Point any = random_.In(box);
    return Point{std::round(2 * any.x), std::round(2 * any.y)} * 0.5;
  }

  // A deck, and a ramp from one of its sides to the storey below.
  void AddDeck(int number) {
    const double height = kStorey * static_cast<double>(1 + random_.Below(number < 2 ? 1 : 3));
    const Point corner = AnyOnGrid({{6, 6}, {10, 10}});
    const Box deck{corner, corner + AnyOnGrid({{3, 3}, {6, 6}})};
    const auto [run, width] = AnyOnGrid({{4.5, 1.5}, {6, 3}});
    const Point least = AnyOnGrid({deck.min, deck.max - Point{width, width}});
    const double rise = kStorey / run;
    const std::array<Slab, 4> ramps{{
        {{{deck.max.x, least.y}, {deck.max.x + run, least.y + width}}, height, {-rise, 0}},
        {{{least.x, deck.max.y}, {least.x + width, deck.max.y + run}}, height, {0, -rise}},
        {{{deck.min.x - run, least.y}, {deck.min.x, least.y + width}}, height - kStorey, {rise, 0}},
        {{{least.x, deck.min.y - run}, {least.x + width, deck.min.y}}, height - kStorey, {0, rise}},
    }};
    model_.slabs.push_back({deck, height});
    model_.slabs.push_back(ramps[random_.Below(4)]);
  }

  oracle::Pillar AnyPillar() {
    const Point3 foot = AnyPlace();
    return {{PlanOf(foot), random_.Between(0.2, 1.2)},
            random_.Below(4) == 0 ? Heights() : Heights{foot.z, foot.z + 1.5}};
  }

  Obstacle ObstacleOf(const oracle::Pillar& pillar) const {
    return {Circle{ToWorld(pillar.circle.center), pillar.circle.radius}, {}, pillar.heights};
  }

  Polygon OutlineOf(const Box& box) const {
    return {{ToWorld(box.min), ToWorld({box.max.x, box.min.y}), ToWorld(box.max),
             ToWorld({box.min.x, box.max.y})}};
  }

  ObstacleId Add(World& world, const Slab& slab) const {
    const Layer layer{OutlineOf(slab.box), slab.height, ToWorld(slab.slope) - origin_};
    if (!uses_meshes_) return world.AddLayer(layer);
    Mesh mesh{.indices = {0, 1, 2, 0, 3, 2}};
    for (const Point corner : layer.floor.outline)
      mesh.vertices.push_back(AtHeight(
          corner, slab.height + internal::Dot(layer.slope, corner - layer.floor.outline[0])));
    return AddMesh(world, mesh);
  }

  Random random_;
  bool uses_meshes_;
  Point along_;
  Point origin_;
  oracle::Storeys model_;
  std::vector<ObstacleId> slab_ids_;
  std::vector<ObstacleId> pillar_ids_;
};

// Cells blur a floor's edge, so tusk must find whatever a larger, clumsier walker can do, and may
// do only what a smaller, nimbler one can.
class Bracket {
 public:
  static constexpr double kCell = 0.2;

  Bracket(const oracle::Storeys& model, double inner_radius, double outer_radius)
      : strict(model, {.height = 2.4, .step = 0.3}, outer_radius + 2.5 * kCell),
        lenient(model, {.height = 1.6, .step = 0.8}, std::max(0.0, inner_radius - 2 * kCell)) {}

  StoreyLattice strict;
  StoreyLattice lenient;
};

double PlanLengthOf(const PathUpdate& path) {
  double length = internal::LengthOf(path.points);
  for (const std::size_t link : path.links)
    length += 4 - internal::Distance(path.points[link], path.points[link + 1]);
  return length;
}

std::string Listed(const PathUpdate& path) {
  std::ostringstream text;
  text.precision(4);
  for (std::size_t i = 0; i < path.points.size(); ++i)
    text << path.points[i].x << "," << path.points[i].y << "," << path.heights[i] << " ";
  return text.str();
}

struct Tally {
  int between_storeys = 0;
  int unreachable = 0;
};

void CheckTripsFromOneStart(BuildingSite& site, const Service& service, const Body& body,
                            const Bracket& bracket, Tally& tally) {
  Point3 from = site.AnyPlace();
  for (int tries = 0; tries < 100 && !bracket.strict.Fits(from); ++tries) from = site.AnyPlace();
  if (!bracket.strict.Fits(from)) return;
  const std::vector<StoreyLattice::Reached> reached = bracket.strict.Flood(from);
  for (int trip = 0; trip < 12; ++trip) {
    const Point3 to =
        trip % 3 == 0 ? reached[site.random().Below(reached.size())].at : site.AnyPlace();
    const bool flees = trip == 10;
    const double range = trip < 8 ? 0 : site.random().Between(1, 9);
    SCOPED_TRACE("trip " + std::to_string(trip));
    const PathRequest request{.from = site.ToWorld(PlanOf(from)),
                              .to = site.ToWorld(PlanOf(to)),
                              .body = body,
                              .goal = flees ? Goal(AwayFrom()) : ToPoint(),
                              .range = range,
                              .from_height = from.z,
                              .to_height = to.z,
                              .walker = {.cell = Bracket::kCell}};
    const PathUpdate found = service.FindNow(request);
    ASSERT_TRUE(found.status == Status::kFound || found.status == Status::kUnreachable)
        << ToString(found.status) << found.reason;

    const PathUpdate path = site.InModel(found);
    SCOPED_TRACE(Listed(path));
    // The centre of a thinner body may graze an edge from either side.
    if (internal::RadiusOf(body) >= 2 * Bracket::kCell) {
      ASSERT_EQ(bracket.lenient.FaultOf(path, 0.65), "");
    }
    EXPECT_EQ(service.ViewFor(body, {}, request.walker)
                  ->FirstBlocked(found.points, found.links, found.heights),
              std::nullopt);
    // A goal is lifted to a floor that is within a step above it.
    const double blur = bracket.strict.Fits(to) ? 0.25 : 0.8;
    double least = kInfinity;
    for (const auto& [at, cost] : reached) {
      const double distance = Distance3(at, to);
      if (flees ? distance >= range + blur : distance <= std::max(range - blur, 0.09))
        least = std::min(least, cost);
    }
    const double gap = Distance3(AtHeight(path.points.back(), path.heights.back()), to);
    if (found.status == Status::kUnreachable) {
      ASSERT_EQ(least, kInfinity);
      ++tally.unreachable;
      continue;
    }
    EXPECT_TRUE(flees ? gap >= range - blur : gap <= range + 2 * blur) << gap << " for " << range;
    EXPECT_LE(PlanLengthOf(path), 1.08 * least + 0.5);
    tally.between_storeys += std::abs(path.heights.back() - from.z) > 2 ? 1 : 0;
  }
}

TEST(RandomFloors, AgreeWithALatticeThroughEdits) {
  Tally tally;
  for (const std::uint64_t seed : Seeds(12)) {
    SCOPED_TRACE("TUSK_SEED=" + std::to_string(seed));
    BuildingSite site(seed);
    const double size =
        seed % 7 == 3 ? 0.1 * static_cast<double>(seed % 3) : site.random().Between(0.4, 0.7);
    const bool is_square = seed % 7 == 5;
    const Body body = is_square
                          ? Convex{{{-size, -size}, {size, -size}, {size, size}, {-size, size}}}
                          : Body(Disc{size});
    Service service(site.Build(), {.hierarchy = {.enabled = seed % 11 != 4}});
    for (int edits = 0; edits < 3; ++edits) {
      SCOPED_TRACE("after " + std::to_string(edits) + " edits");
      const Bracket bracket(site.model(), size, is_square ? 1.42 * size : size);
      CheckTripsFromOneStart(site, service, body, bracket, tally);
      service.Edit([&](World& world) { site.Edit(world); });
    }
  }
  EXPECT_GT(tally.between_storeys, 0);
  EXPECT_GT(tally.unreachable, 0);
}

// This is exact, so it notices a tile that an edit should have redone, however little has changed.
TEST(RandomFloors, AnEditedWorldAnswersAsANewOne) {
  const Config config{.service = {.lockstep = true}, .cache = {.enabled = false}};
  for (const std::uint64_t seed : Seeds(8)) {
    SCOPED_TRACE("TUSK_SEED=" + std::to_string(seed));
    BuildingSite site(seed);
    Service edited(site.Build(), config);
    for (int edits = 0; edits < 4; ++edits) {
      edited.Edit([&](World& world) { site.Edit(world); });
      const Service fresh(BuildingSite(site).Build(), config);
      for (int trip = 0; trip < 20; ++trip) {
        const Point3 from = site.AnyPlace();
        const Point3 to = site.AnyPlace();
        const PathRequest request{.from = site.ToWorld(PlanOf(from)),
                                  .to = site.ToWorld(PlanOf(to)),
                                  .body = Disc{0.4},
                                  .from_height = from.z,
                                  .to_height = to.z};
        const PathUpdate expected = fresh.FindNow(request);
        const PathUpdate path = edited.FindNow(request);
        ASSERT_EQ(path.status, expected.status) << edits << " edits, trip " << trip;
        ASSERT_NEAR(path.cost, expected.cost, 1e-2) << edits << " edits, trip " << trip;
      }
    }
  }
}

}  // namespace
}  // namespace tusk::test
