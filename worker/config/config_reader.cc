// Reads TOML, from a file or from one assignment, into a Config.
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "core/base/rules.h"
#include "core/base/utf8.h"
#include "tusk/config.h"
#include "tusk/text_file.h"
#include "worker/config/config_keys.h"

namespace tusk {
namespace {

using internal::ConfigKey;

constexpr std::size_t kMaxBytes = 1U << 20U;
constexpr int kMaxKeyParts = 16;
constexpr std::size_t kLongestQuote = 60;

// The length of the string or comment that begins `text`. One that never ends takes it all.
std::size_t LengthOfQuoted(std::string_view text) {
  const char mark = text[0];
  if (mark == '#') return std::min(text.find('\n'), text.size());
  const std::string closer(text.starts_with(std::string(3, mark)) ? 3 : 1, mark);
  for (std::size_t i = closer.size(); i < text.size(); ++i) {
    if (mark == '"' && text[i] == '\\') {
      ++i;
    } else if (text.substr(i).starts_with(closer)) {
      // A long string may end in quotes of its own.
      return closer.size() == 1 ? i + 1 : std::min(text.find_first_not_of(mark, i), text.size());
    }
  }
  return text.size();
}

// toml++ limits how deep brackets nest, but recurses without limit on the parts of a dotted key.
bool HasOverlongKey(std::string_view text) {
  for (int parts = 1; !text.empty();) {
    const char c = text[0];
    if (c == '\n' || c == '=' || c == ',') parts = 1;
    if (c == '.' && ++parts > kMaxKeyParts) return true;
    text.remove_prefix(c == '"' || c == '\'' || c == '#' ? LengthOfQuoted(text) : 1);
  }
  return false;
}

Result<toml::table> ParseToml(std::string_view text, const std::string& name) {
  if (text.size() > kMaxBytes) return Error{name + ": a config may be 1 MiB at most"};
  if (HasOverlongKey(text)) return Error{name + ": a key may have 16 parts at most"};
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    return Error{name + ":" + std::to_string(error.source().begin.line) + ": " +
                 std::string(error.description())};
  }
}

std::string Quote(const toml::node& node) {
  if (node.is_table()) return "a table";
  if (node.is_array()) return "this list";
  std::ostringstream text;
  node.visit([&text](const auto& value) { text << value; });
  return text.str().size() > kLongestQuote ? "this text" : text.str();
}

std::optional<double> NumberIn(const toml::node& node) {
  if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
  return node.value_exact<double>();
}

class Reader {
 public:
  // From a command line there are no line numbers, and a list may be written a,b.
  Reader(Config& config, std::string place, bool from_command_line)
      : config_(config),
        keys_(internal::KeysOf(config)),
        place_(std::move(place)),
        from_command_line_(from_command_line) {}

  Result<> Read(const toml::table& root) {
    return ForEach(root, "", [this](const std::string& section, const toml::node& node) {
      return section == "profiles" ? ReadProfiles(node) : ReadSection(section, node);
    });
  }

 private:
  Error Fault(const toml::node& node, const std::string& what) const {
    const std::string line = absl::StrCat(":", node.source().begin.line);
    return {place_ + (from_command_line_ ? "" : line) + ": " + what};
  }

  Error Unknown(const toml::node& node, const std::string& name,
                std::span<const std::string> valid) const {
    return Fault(node, "unknown key '" + name + "'; the nearest valid one is '" +
                           internal::Nearest(name, valid) + "'");
  }

  // In the file's order, so that the first fault is the one reported.
  template <class Visit>
  Result<> ForEach(const toml::node& table, const std::string& name, Visit visit) const {
    if (!table.is_table()) return Fault(table, name + " must be a table, not " + Quote(table));
    std::vector<std::pair<std::string, const toml::node*>> entries;
    for (const auto& [key, node] : *table.as_table()) entries.emplace_back(key.str(), &node);
    std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
      return a.second->source().begin < b.second->source().begin;
    });
    for (const auto& [key, node] : entries) {
      if (Result<> read = visit(key, *node); !read) return read;
    }
    return {};
  }

  Result<> ReadSection(const std::string& section, const toml::node& table) {
    std::vector<std::string> sections = {"profiles"};
    std::vector<std::string> names;
    for (const ConfigKey& key : keys_) {
      sections.emplace_back(key.section);
      names.push_back(key.FullName());
    }
    if (std::find(sections.begin(), sections.end(), section) == sections.end()) {
      return Unknown(table, section, table.is_table() ? sections : names);
    }
    return ForEach(table, section, [&](const std::string& name, const toml::node& node) {
      const auto found = std::find(names.begin(), names.end(), section + "." + name);
      if (found == names.end()) return Result<>(Unknown(node, section + "." + name, names));
      return ReadKey(keys_[static_cast<std::size_t>(found - names.begin())], node);
    });
  }

  Result<> ReadKey(const ConfigKey& key, const toml::node& node) const {
    const bool stored = std::visit(
        [&]<class T>(T* field) {
          if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) {
            const std::optional<double> number = NumberIn(node);
            if (!number || !key.Takes(*number)) return false;
            *field = static_cast<T>(*number);
            return static_cast<double>(*field) == *number;
          } else {
            return this->Store(node, *field);
          }
        },
        key.field);
    if (!stored) return Fault(node, key.Requirement() + ", not " + Quote(node));
    return {};
  }

  static bool Store(const toml::node& node, bool& field) {
    field = node.value_or(field);
    return node.is_boolean();
  }

  static bool Store(const toml::node& node, StepStyle& field) {
    const std::string word = absl::AsciiStrToLower(node.value_or(std::string()));
    field =
        word == internal::NameOf(StepStyle::kLattice) ? StepStyle::kLattice : StepStyle::kCorners;
    return word == internal::NameOf(field);
  }

  bool Store(const toml::node& node, std::vector<std::string>& field) const {
    field.clear();
    if (from_command_line_ && node.is_string()) {
      const std::string& words = node.as_string()->get();
      if (words.starts_with('[')) return false;
      field = absl::StrSplit(words, ',', absl::SkipWhitespace());
      for (std::string& word : field) absl::StripAsciiWhitespace(&word);
      return true;
    }
    if (!node.is_array()) return false;
    for (const toml::node& item : *node.as_array()) {
      if (!item.is_string()) return false;
      field.push_back(item.as_string()->get());
    }
    return true;
  }

  Result<> ReadProfiles(const toml::node& table) {
    return ForEach(table, "profiles", [this](const std::string& name, const toml::node& node) {
      return ReadProfile("profiles." + name, node, config_.profiles[name]);
    });
  }

  Result<> ReadProfile(const std::string& name, const toml::node& table, Profile& profile) const {
    return ForEach(table, name, [&](const std::string& key, const toml::node& node) -> Result<> {
      const std::string full = name + "." + key;
      if (key == "cost") return ReadAmounts(full, node, &Profile::cost, profile);
      if (key == "toll") return ReadAmounts(full, node, &Profile::toll, profile);
      if (key != "forbid" && key != "allow") {
        const std::vector valid{name + ".forbid", name + ".allow", name + ".cost", name + ".toll"};
        return Unknown(node, full, valid);
      }
      if (Store(node, key == "forbid" ? profile.forbid : profile.allow)) return {};
      return Fault(node, full + " must be a list of strings, not " + Quote(node));
    });
  }

  Result<> ReadAmounts(const std::string& name, const toml::node& table,
                       std::map<std::string, double> Profile::*amounts, Profile& profile) const {
    return ForEach(table, name, [&](const std::string& tag, const toml::node& node) -> Result<> {
      const std::optional<double> amount = NumberIn(node);
      if (!amount) return Fault(node, name + "." + tag + " must be a number, not " + Quote(node));
      Profile alone;
      (alone.*amounts)[tag] = (profile.*amounts)[tag] = *amount;
      const Result<> good = internal::Rules::Check(alone);
      return good ? good : Fault(node, name + ": " + good.error().message);
    });
  }

  Config& config_;
  std::vector<ConfigKey> keys_;
  std::string place_;
  bool from_command_line_;
};

}  // namespace

Result<Config> LoadConfig(const std::filesystem::path& path) {
  const Result<std::string> text = ReadTextFile(path, kMaxBytes);
  if (!text) return text.error();
  return ParseConfig(*text, internal::ToUtf8(path));
}

Result<Config> ParseConfig(std::string_view text, std::string_view name) {
  const Result<std::string> decoded = DecodeText(std::string(text), name);
  if (!decoded) return decoded.error();
  const Result<toml::table> root = ParseToml(*decoded, std::string(name));
  if (!root) return root.error();
  Config config;
  if (const Result<> read = Reader(config, std::string(name), false).Read(*root); !read) {
    return read.error();
  }
  return config;
}

Result<> SetOption(Config& config, std::string_view assignment) {
  const std::string place = "option '" + std::string(assignment) + "'";
  const std::size_t equals = assignment.find('=');
  Result<toml::table> root = ParseToml(assignment, place);
  if (!root && equals != std::string_view::npos) {
    std::string word(assignment.substr(equals + 1));
    absl::StripAsciiWhitespace(&word);
    // TOML wants a digit before the point, but a shell's user may leave it out.
    const std::string value = word.starts_with('.') ? "0" + word : "'" + word + "'";
    root = ParseToml(std::string(assignment.substr(0, equals + 1)) + value, place);
  }
  if (!root || equals == std::string_view::npos || root->empty()) {
    return Error{place + ": expected section.key=value"};
  }
  Config changed = config;
  Result<> read = Reader(changed, place, true).Read(*root);
  if (read) config = std::move(changed);
  return read;
}

}  // namespace tusk
