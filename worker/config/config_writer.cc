// Writes a Config as commented TOML.
#include <toml++/toml.h>

#include <array>
#include <charconv>
#include <sstream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tusk/config.h"
#include "worker/config/config_keys.h"

namespace tusk {
namespace {

constexpr std::string_view kProfileHelp = R"(
# A request names any number of profiles, each a table like this one. There are none by default.
# [profiles.guard]
# forbid = ["slum"]                 # Areas, links and exits with these tags are walls.
# allow = ["gate"]                  # Obstacles with these tags, and restricted tags, are open.
# cost = { mud = 4.0, road = 0.5 }  # Multiplies the length travelled inside, or an exit's cost.
# toll = { door = 100.0 }           # Added on each entry.
)";

std::string Literal(bool value) { return value ? "true" : "false"; }
std::string Literal(int value) { return std::to_string(value); }
std::string Literal(std::int64_t value) { return std::to_string(value); }

// The shortest that reads back; toml++ would print 0.97 with 17 digits.
std::string Literal(double value) {
  std::array<char, 32> digits{};
  char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
  const std::string text(digits.data(), end);
  return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

std::string Literal(const std::string& text) {
  const toml::value<std::string> value(text);
  std::ostringstream out;
  out << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return out.str();
}

std::string Literal(StepStyle style) { return Literal(std::string(internal::NameOf(style))); }

std::string Literal(const std::vector<std::string>& list) {
  const auto item = [](std::string* out, const std::string& text) { *out += Literal(text); };
  return absl::StrCat("[", absl::StrJoin(list, ", ", item), "]");
}

std::string Literal(const std::map<std::string, double>& amounts) {
  const auto item = [](std::string* out, const auto& amount) {
    absl::StrAppend(out, " ", Literal(amount.first), " = ", Literal(amount.second));
  };
  return absl::StrCat("{", absl::StrJoin(amounts, ",", item), " }");
}

std::string ValueOf(const internal::ConfigKey& key) {
  return std::visit([](const auto* value) { return Literal(*value); }, key.field);
}

}  // namespace

std::string ToToml(const Config& config) {
  Config given = config;
  Config standard;
  const std::vector<internal::ConfigKey> keys = internal::KeysOf(given);
  const std::vector<internal::ConfigKey> defaults = internal::KeysOf(standard);
  std::string toml;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const internal::ConfigKey& key = keys[i];
    if (i == 0 || key.section != keys[i - 1].section) {
      toml += (i == 0 ? "[" : "\n[") + std::string(key.section) + "]\n";
    }
    toml += "# " + std::string(key.meaning) + "\n";
    toml += std::string(key.name) + " = " + ValueOf(key);
    toml += "  # default: " + ValueOf(defaults[i]) + "\n";
  }
  toml += kProfileHelp;
  for (const auto& [name, profile] : config.profiles) {
    toml += "\n[profiles." + Literal(name) + "]\n";
    toml += "forbid = " + Literal(profile.forbid) + "\nallow = " + Literal(profile.allow) + "\n";
    toml += "cost = " + Literal(profile.cost) + "\ntoll = " + Literal(profile.toll) + "\n";
  }
  return toml;
}

}  // namespace tusk
