#include "core/floors/gait.h"

#include <bit>
#include <numbers>
#include <string>

#include "core/geometry/body_shape.h"

namespace tusk::internal {
namespace {

constexpr double kCellsPerHeight = 8;
constexpr double kMostCellsFromOrigin = 0x1p29;
constexpr int kMostCellsOfReach = 32;

// By its series, since the C library's differs between platforms.
double Cosine(double degrees) {
  const double square = Square(degrees * std::numbers::pi / 180);
  double sum = 1;
  for (int n = 20; n > 0; n -= 2) sum = 1 - sum * square / (n * (n - 1));
  return sum;
}

}  // namespace

Result<Gait> GaitOf(const Walker& walker, const Box& bounds) {
  if (!(walker.height >= 1e-6 && walker.height <= 1e9))
    return Error{"a walker's height must be a number from 1e-6 to 1e9"};
  if (!(walker.step >= 0 && walker.step < walker.height))
    return Error{"a walker's step must be at least 0, and less than its height"};
  if (!(walker.slope >= 0 && walker.slope <= 85))
    return Error{"a walker's slope must be from 0 to 85 degrees"};
  if (!(walker.cell == 0 || (walker.cell >= walker.height / 1024 && walker.cell <= walker.height)))
    return Error{"a walker's cell must be 0, or from a 1024th of its height to the whole of it"};
  Gait gait{.height = walker.height,
            .step = walker.step,
            .cell = walker.cell > 0 ? walker.cell : walker.height / kCellsPerHeight,
            .least_normal = Cosine(walker.slope)};
  const double rise = gait.cell * std::sqrt(1 - Square(gait.least_normal)) / gait.least_normal;
  // Heights are rounded to voxels, and a step or slope that is exactly at the limit is allowed.
  gait.climb =
      std::min(std::max(gait.step, rise) + 1.01 * gait.voxel(), gait.height - 2 * gait.voxel());
  gait.incline = gait.step + 2 * (rise + gait.voxel());
  if (LongerSide(Union(bounds, Point{})) > kMostCellsFromOrigin * gait.cell) {
    return Error{
        "the world's bounds lie more than 2^29 of the walker's cells from the origin; is there a "
        "stray vertex?"};
  }
  return gait;
}

Result<Girth> GirthOf(const Body& body, const Gait& gait) {
  const BodyShape shape(body, gait.cell * 1e-9);
  double inner = shape.is_disc() ? shape.inner_radius() : kInfinity;
  for (std::size_t i = 0; i < shape.corners().size(); ++i)
    inner = std::min(inner, Dot(shape.normals()[i], shape.corners()[i]) - 2 * shape.slack());
  if (inner < 0) return Error{"on floors, a body's position must lie inside its outline"};
  if (shape.reach() > kMostCellsOfReach * gait.cell) {
    return Error{"on floors, a body may reach at most " + std::to_string(kMostCellsOfReach) +
                 " cells from its position; give the walker a larger cell"};
  }
  // Both are rounded to a few values, so that a few atlases serve every size.
  const auto reach = static_cast<unsigned>(std::ceil(shape.reach() / gait.cell)) + 1;
  const unsigned grade = std::max(1U, std::bit_floor(reach) / 2);
  const auto core = static_cast<unsigned>(inner / gait.cell / 1.415);
  return Girth{static_cast<int>((reach + grade - 1) / grade * grade),
               static_cast<int>(std::bit_floor(core)), inner > gait.cell};
}

}  // namespace tusk::internal
