// Hashes and random numbers that are the same on every run and platform.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "tusk/geometry.h"

namespace tusk::internal {

using Hash = std::uint64_t;

// The finaliser of SplitMix64.
inline Hash Mix(Hash hash, std::uint64_t value) {
  std::uint64_t z = (std::rotl(hash, 23) ^ value) + 0x9e3779b97f4a7c15U;
  z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
  return z ^ (z >> 31U);
}

// Adding zero makes -0 and 0 alike.
inline Hash MixReal(Hash hash, double value) {
  return Mix(hash, std::bit_cast<std::uint64_t>(value + 0.0));
}

inline Hash MixPoint(Hash hash, Point p) { return MixReal(MixReal(hash, p.x), p.y); }

inline Hash MixText(Hash hash, std::string_view text) {
  for (const char c : text) hash = Mix(hash, static_cast<unsigned char>(c));
  return Mix(hash, text.size());
}

class Random {
 public:
  explicit Random(std::uint64_t seed) : seed_(Mix(0, seed)) {}

  std::uint64_t Next() { return Mix(seed_, ++drawn_); }
  // From 0 to count - 1.
  std::uint64_t Below(std::uint64_t count) { return Next() % count; }
  // In [low, high).
  double Between(double low, double high) {
    return low + (high - low) * static_cast<double>(Next() >> 11U) * 0x1p-53;
  }
  Point In(const Box& box) {
    return {Between(box.min.x, box.max.x), Between(box.min.y, box.max.y)};
  }

 private:
  std::uint64_t seed_;
  std::uint64_t drawn_ = 0;
};

}  // namespace tusk::internal
