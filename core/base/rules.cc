#include "core/base/rules.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace tusk::internal {
namespace {

// What the profiles say about one tag.
struct Said {
  bool forbidden = false;
  bool allowed = false;
  bool restricted = false;
  std::vector<double> factors;
  std::vector<double> tolls;

  Effect Combined() {
    Effect effect{.forbidden = forbidden || (restricted && !allowed), .allowed = allowed};
    // Sorting keeps the order of the profiles out of the rounding.
    std::sort(factors.begin(), factors.end());
    std::sort(tolls.begin(), tolls.end());
    for (const double factor : factors) effect.factor *= factor;
    for (const double toll : tolls) effect.toll += toll;
    effect.has_cost = !factors.empty();
    return effect;
  }
};

Hash MixEffect(Hash hash, Tag tag, const Effect& effect) {
  hash = Mix(hash, static_cast<std::uint64_t>(tag));
  hash = Mix(hash, (effect.forbidden ? 1U : 0U) | (effect.allowed ? 2U : 0U) |
                       (effect.has_cost ? 4U : 0U));
  return MixReal(MixReal(hash, effect.factor), effect.toll);
}

}  // namespace

Tag TagOf(std::string_view name) { return Tag{MixText(0, name)}; }

std::vector<Tag> TagsOf(std::span<const std::string> names) {
  std::vector<Tag> tags;
  tags.reserve(names.size());
  for (const std::string& name : names) tags.push_back(TagOf(name));
  std::sort(tags.begin(), tags.end());
  tags.erase(std::unique(tags.begin(), tags.end()), tags.end());
  return tags;
}

Result<> Rules::Check(const Profile& profile) {
  for (const auto& [tag, factor] : profile.cost) {
    if (!std::isfinite(factor) || factor <= 0) {
      return Error{"the cost of '" + tag + "' must be positive and finite"};
    }
  }
  for (const auto& [tag, toll] : profile.toll) {
    if (!std::isfinite(toll) || toll < 0) {
      return Error{"the toll of '" + tag + "' must be finite and not negative"};
    }
  }
  return {};
}

std::shared_ptr<const Rules> Rules::Combine(std::span<const Profile* const> profiles,
                                            std::span<const std::string> restricted) {
  std::map<Tag, Said> said;
  for (const std::string& name : restricted) said[TagOf(name)].restricted = true;
  for (const Profile* profile : profiles) {
    for (const std::string& name : profile->forbid) said[TagOf(name)].forbidden = true;
    for (const std::string& name : profile->allow) said[TagOf(name)].allowed = true;
    for (const auto& [name, factor] : profile->cost) said[TagOf(name)].factors.push_back(factor);
    for (const auto& [name, toll] : profile->toll) said[TagOf(name)].tolls.push_back(toll);
  }
  auto rules = std::make_shared<Rules>();
  for (auto& [tag, about] : said) {
    rules->entries_.push_back({tag, about.Combined()});
    rules->hash_ = MixEffect(rules->hash_, tag, rules->entries_.back().effect);
    if (!about.factors.empty() || !about.tolls.empty()) rules->priced_mask_ |= MaskOf(tag);
  }
  return rules;
}

const Rules& Rules::None() {
  static const Rules kNone;
  return kNone;
}

const Effect* Rules::Find(Tag tag) const {
  const auto at = std::partition_point(entries_.begin(), entries_.end(),
                                       [tag](const Entry& entry) { return entry.tag < tag; });
  return at != entries_.end() && at->tag == tag ? &at->effect : nullptr;
}

Effect Rules::EffectOf(std::span<const Tag> tags) const {
  Effect total;
  for (const Tag tag : tags) {
    if (const Effect* effect = Find(tag)) {
      total.forbidden = total.forbidden || effect->forbidden;
      total.allowed = total.allowed || effect->allowed;
      total.factor *= effect->factor;
      total.toll += effect->toll;
      total.has_cost = total.has_cost || effect->has_cost;
    }
  }
  // Prices that multiply beyond the range of numbers stay at its ends, so they can be divided out.
  total.factor = std::clamp(total.factor, 1e-200, 1e200);
  total.toll = std::min(total.toll, 1e300);
  return total;
}

Hash Rules::HashFor(std::span<const Tag> tags) const {
  Hash hash = 0;
  for (const Tag tag : tags) {
    if (const Effect* effect = Find(tag)) hash = MixEffect(hash, tag, *effect);
  }
  return hash;
}

}  // namespace tusk::internal
