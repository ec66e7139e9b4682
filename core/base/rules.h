// A request's profiles, combined into one table from tag to effect.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/hash.h"
#include "tusk/profile.h"
#include "tusk/result.h"

namespace tusk::internal {

// The hash of a tag's name, so that no table of names is shared between threads.
enum class Tag : std::uint64_t {};

Tag TagOf(std::string_view name);
// Sorted, without repeats.
std::vector<Tag> TagsOf(std::span<const std::string> names);

// One bit for each tag, which others may share: a Bloom filter.
inline std::uint64_t MaskOf(Tag tag) {
  return std::uint64_t{1} << (static_cast<std::uint64_t>(tag) % 64);
}

// What a set of tags means under some rules.
struct Effect {
  bool forbidden = false;  // Forbidden outright, or restricted and not allowed.
  bool allowed = false;    // Opens an obstacle, unless `forbidden`.
  double factor = 1;
  double toll = 0;
  bool has_cost = false;  // Some profile gives one, if only 1. Cost grids count only then.
};

// Immutable, so any thread may share one.
class Rules {
 public:
  struct Entry {
    Tag tag{};
    Effect effect;
  };

  // Fails, naming the tag, on a cost that is not positive and finite or a toll that is negative.
  static Result<> Check(const Profile& profile);
  // The profiles must have passed Check. Their order makes no difference.
  static std::shared_ptr<const Rules> Combine(std::span<const Profile* const> profiles,
                                              std::span<const std::string> restricted);
  // The rules of a request with no profiles, where nothing is restricted.
  static const Rules& None();

  // `tags` must not repeat.
  Effect EffectOf(std::span<const Tag> tags) const;
  // Equal for rules that treat these tags alike; zero if they ignore them all.
  Hash HashFor(std::span<const Tag> tags) const;
  // The same over all tags.
  Hash hash() const { return hash_; }
  std::span<const Entry> entries() const { return entries_; }
  // Of the tags that have a cost or a toll.
  std::uint64_t priced_mask() const { return priced_mask_; }

 private:
  const Effect* Find(Tag tag) const;

  std::vector<Entry> entries_;  // Sorted by tag.
  Hash hash_ = 0;
  std::uint64_t priced_mask_ = 0;
};

}  // namespace tusk::internal
