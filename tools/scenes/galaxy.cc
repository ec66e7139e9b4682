#include "tools/scenes/galaxy.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "core/base/hash.h"

namespace tusk::scenes {
namespace {

using internal::Random;

// Lengths in the plane are in galaxy radii, and heights in light years.
constexpr double kBulgeShare = 0.08;
constexpr double kBulgeSpread = 0.06;
constexpr double kBulgeHeight = 200;
constexpr double kDiscHeight = 50;
constexpr double kArmShare = 0.6;
constexpr double kArmSpread = 0.16;  // In radians.
constexpr double kWinding = 5;       // Radians that an arm turns from the centre to the rim.
constexpr int kArms = 4;
constexpr int kRifts = 24;
constexpr double kTurn = 6.283185307179586;

// Near enough to normal, with a deviation of 1. As everywhere here, no libm function is used whose
// rounding differs between platforms.
double Bell(Random& random) {
  double sum = 0;
  for (int i = 0; i < 3; ++i) sum += random.Between(-1, 1);
  return sum;
}

// Squares a tiny rotation ten times.
Point Polar(double radius, double angle) {
  const double step = angle / 1024;
  Point p{1 - step * step / 2, step - step * step * step / 6};
  for (int i = 0; i < 10; ++i) p = {p.x * p.x - p.y * p.y, 2 * p.x * p.y};
  return {radius * p.x, radius * p.y};
}

// The density falls to about a twentieth at the rim, much as e to the -3r does.
double DiscRadius(Random& random) {
  for (;;) {
    const double radius = std::sqrt(random.Between(0, 1));
    const double fall = 1 - 0.53 * radius;
    if (random.Between(0, 1) < fall * fall * fall * fall) return radius;
  }
}

Position Draw(Random& random) {
  if (random.Between(0, 1) < kBulgeShare) {
    return {kBulgeSpread * Bell(random), kBulgeSpread * Bell(random), kBulgeHeight * Bell(random)};
  }
  const double radius = DiscRadius(random);
  double angle = random.Between(0, kTurn);
  if (random.Between(0, 1) < kArmShare) {
    angle = kTurn * static_cast<double>(random.Below(kArms)) / kArms + kWinding * radius;
    angle += kArmSpread * Bell(random);
  }
  const Point p = Polar(radius, angle);
  return {p.x, p.y, kDiscHeight * Bell(random)};
}

std::vector<Circle> Rifts(Random& random) {
  std::vector<Circle> rifts;
  for (int i = 0; i < kRifts; ++i) {
    const double distance = random.Between(0.25, 0.95);
    rifts.push_back({Polar(distance, random.Between(0, kTurn)), random.Between(0.02, 0.08)});
  }
  return rifts;
}

bool Holds(const Circle& rift, const Position& p) {
  const double dx = p.x - rift.center.x;
  const double dy = p.y - rift.center.y;
  return dx * dx + dy * dy < rift.radius * rift.radius;
}

double Hundredths(double value) { return std::round(value * 100) / 100; }

}  // namespace

Result<> Check(const Galaxy& galaxy) {
  if (galaxy.stars == 0 || galaxy.stars > 100'000'000) {
    return Error{"a galaxy has from 1 to 100 million stars"};
  }
  if (galaxy.width >= 0 && galaxy.width <= 1e12) return {};
  return Error{"a galaxy's width must be from 0 to 1e12"};
}

double WidthOf(const Galaxy& galaxy) {
  return galaxy.width != 0 ? galaxy.width
                           : 30'000 * std::sqrt(static_cast<double>(galaxy.stars) / 10.8e6);
}

void ForEachStar(const Galaxy& galaxy, const std::function<void(const Star&)>& take,
                 const OnProgress& on_progress) {
  Random random(galaxy.seed);
  const std::vector<Circle> rifts = Rifts(random);
  const double radius = WidthOf(galaxy) / 2;
  for (std::size_t made = 0; made < galaxy.stars;) {
    const Position p = Draw(random);
    if (std::any_of(rifts.begin(), rifts.end(), [&](const Circle& c) { return Holds(c, p); })) {
      continue;
    }
    if (on_progress && made % 65536 == 0) {
      on_progress("making stars", static_cast<double>(made) / static_cast<double>(galaxy.stars));
    }
    take({.id = std::to_string(++made),
          .position = {Hundredths(p.x * radius), Hundredths(p.y * radius), Hundredths(p.z)}});
  }
}

Result<StarCatalog> CatalogOf(const Galaxy& galaxy, const OnProgress& on_progress) {
  if (const Result<> checked = Check(galaxy); !checked) return checked.error();
  StarList list;
  // The check leaves nothing for the list to refuse.
  ForEachStar(
      galaxy, [&list](const Star& star) { (void)list.Add(star); }, on_progress);
  return StarCatalog::Build(std::move(list), on_progress);
}

}  // namespace tusk::scenes
