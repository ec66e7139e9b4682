#include "core/stars/packed_file.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/base/hash.h"

namespace tusk::internal {
namespace {

// As in PNG, the odd bytes keep it from being taken for text.
constexpr std::string_view kMagic = "\x89TUSK*\r\n";
constexpr std::uint64_t kVersion = 1;

// In words: the magic, the version, a size and a checksum for each section, the header's checksum.
constexpr std::size_t kTableStart = 2;
constexpr std::size_t kHeaderWords = kTableStart + 2 * kSectionCount + 1;

constexpr std::array<std::string_view, kSectionCount> kSectionNames = {
    "frame",    "x",           "y",         "z",          "boxes", "id values",   "id text",
    "id order", "name values", "name text", "name order", "hubs",  "link starts", "links"};

// Independent lanes let the multiplications overlap, so a whole galaxy is checked as it is opened.
std::uint64_t Checksum(std::span<const std::uint64_t> words) {
  std::array<Hash, 8> lanes{};
  for (std::size_t i = 0; i < words.size(); ++i) {
    lanes[i % lanes.size()] = Mix(lanes[i % lanes.size()], words[i]);
  }
  Hash sum = words.size();
  for (const Hash lane : lanes) sum = Mix(sum, lane);
  return sum;
}

Result<> CheckHeader(Bytes file) {
  if (!LooksPacked(file)) return Error{"not a packed star catalog"};
  if (reinterpret_cast<std::uintptr_t>(file.data()) % 8 != 0) {
    return Error{"a packed catalog must start at an address that is a multiple of 8"};
  }
  const auto words = ItemsOf<std::uint64_t>(file);
  if (words.size() > 1 && words[1] > kVersion) {
    return Error{"the packed catalog has version " + std::to_string(words[1]) +
                 ", newer than this release reads (" + std::to_string(kVersion) +
                 "), or is damaged: upgrade tusk, or pack it again"};
  }
  if (words.size() < kHeaderWords) return Damaged("it is cut short");
  if (words[1] != kVersion || Checksum(words.first(kHeaderWords - 1)) != words[kHeaderWords - 1]) {
    return Damaged("its header fails its checksum");
  }
  return {};
}

}  // namespace

Error Damaged(std::string_view what) {
  return {"the packed catalog is damaged: " + std::string(what) + "; pack it again"};
}

bool LooksPacked(Bytes start) {
  std::size_t matches = 0;
  for (std::size_t i = 0; i < std::min(start.size(), kMagic.size()); ++i) {
    if (static_cast<char>(start[i]) == kMagic[i]) ++matches;
  }
  return matches + 1 >= kMagic.size() || (matches > 0 && matches == start.size());
}

Words JoinSections(PerSection<Words> sections) {
  Words file(kHeaderWords);
  std::memcpy(file.data(), kMagic.data(), kMagic.size());
  file[1] = kVersion;
  std::size_t size = file.size();
  for (const Words& words : sections) size += words.size();
  file.reserve(size);
  for (std::size_t i = 0; i < kSectionCount; ++i) {
    const Words content = std::move(sections[i]);
    file[kTableStart + 2 * i] = content.size();
    file[kTableStart + 2 * i + 1] = Checksum(content);
    file.insert(file.end(), content.begin(), content.end());
  }
  file[kHeaderWords - 1] = Checksum(std::span(file).first(kHeaderWords - 1));
  return file;
}

Result<PerSection<Bytes>> SplitSections(Bytes file) {
  if (const Result<> header = CheckHeader(file); !header) return header.error();
  const auto words = ItemsOf<std::uint64_t>(file);
  PerSection<Bytes> sections;
  std::size_t at = kHeaderWords;
  for (std::size_t i = 0; i < kSectionCount; ++i) {
    const std::uint64_t size = words[kTableStart + 2 * i];
    if (size > words.size() - at) return Damaged("it is cut short");
    const auto content = words.subspan(at, size);
    if (Checksum(content) != words[kTableStart + 2 * i + 1]) {
      return Damaged("its section '" + std::string(kSectionNames[i]) + "' fails its checksum");
    }
    sections[i] = std::as_bytes(content);
    at += size;
  }
  if (at * 8 != file.size()) return Damaged("it has bytes after its end");
  return sections;
}

}  // namespace tusk::internal
