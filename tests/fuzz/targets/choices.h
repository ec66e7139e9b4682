// Turns a fuzzer's bytes into arguments: mostly sensible ones, so that calls get far, and now and
// then hostile ones. Past the end, every byte is zero.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

#include "tusk/geometry.h"

namespace tusk::fuzz {

class Choices {
 public:
  // Sensible coordinates run from 0 to about this.
  static constexpr double kSide = 60;

  explicit Choices(std::string_view bytes) : rest_(bytes) {}

  bool done() const { return rest_.empty(); }

  std::uint8_t Byte() {
    if (done()) return 0;
    const auto byte = static_cast<std::uint8_t>(rest_.front());
    rest_.remove_prefix(1);
    return byte;
  }
  // From 0 to count - 1, for a count of up to 256.
  std::size_t Below(std::size_t count) { return Byte() % count; }
  bool OneIn(std::size_t count) { return Below(count) == count - 1; }

  std::uint64_t Bits() {
    std::uint64_t bits = 0;
    for (int i = 0; i < 8; ++i) bits = bits << 8U | Byte();
    return bits;
  }
  // Small, or else anything.
  int Whole() { return OneIn(16) ? static_cast<int>(Bits()) : static_cast<int>(Below(8)); }

  double Coordinate() { return Number(kSide); }
  double Length() { return OneIn(4) ? Number(kSide) : Number(2.5); }
  double LengthOrZero() { return OneIn(3) ? Length() : 0; }
  Point Place() { return {Coordinate(), Coordinate()}; }
  std::vector<Point> Places(std::size_t most) {
    std::vector<Point> points(Below(most + 1));
    for (Point& point : points) point = Place();
    return points;
  }

  template <class List>
  auto OneOf(const List& list) {
    return list[Below(list.size())];
  }
  // One that was handed out, and may since have gone stale, or else one that is made up.
  template <class Id>
  Id IdFrom(const std::vector<Id>& ids) {
    return ids.empty() || OneIn(32) ? Id{Bits()} : OneOf(ids);
  }

 private:
  double Number(double most) {
    using Limits = std::numeric_limits<double>;
    constexpr int kSensible = 240;
    constexpr std::array<double, 14> kHostile = {Limits::quiet_NaN(),
                                                 Limits::infinity(),
                                                 -Limits::infinity(),
                                                 Limits::max(),
                                                 Limits::denorm_min(),
                                                 1e12,
                                                 -1e12,
                                                 1.1e12,
                                                 1e6,
                                                 1e-5,
                                                 1e-9,
                                                 1e-30,
                                                 -1,
                                                 -0.0};
    const int byte = Byte();
    if (byte < kSensible) return most * byte / kSensible;
    if (byte == 254) return most * Byte() / kSensible + 1.0 / (1U << Below(32));  // A near miss.
    if (byte == 255) return std::bit_cast<double>(Bits());
    return kHostile[byte - kSensible];
  }

  std::string_view rest_;
};

}  // namespace tusk::fuzz
