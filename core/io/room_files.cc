// Room graphs, from CSV.
#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "core/base/utf8.h"
#include "core/io/bad_input.h"
#include "core/io/csv_table.h"
#include "core/io/words.h"
#include "core/rooms/room_store.h"
#include "tusk/graph_files.h"
#include "tusk/text_file.h"

namespace tusk {
namespace internal::io {
namespace {

constexpr std::size_t kMostRowsReserved = 1 << 20;
// A row can take thirty times the memory of its text.
constexpr std::size_t kMostLines = 10'000'000;

std::size_t CountLines(std::string_view text) {
  const auto lines = static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n'));
  if (lines > kMostLines) Refuse("", "more than the limit of " + Counted(kMostLines, "line"));
  return lines;
}

struct Source {
  std::string name;
  Result<std::string> text;
};

class RoomReader {
 public:
  void ReadRooms(std::string_view text) {
    enum : std::uint8_t { kId, kTags };
    CountLines(text);
    CsvTable table(text, {{"", "id", true}, {"", "tags", true}});
    for (Error why; table.Next();) {
      const Room room{std::string(table.Text(kId, true)), TagsIn(table.Text(kTags, false))};
      if (!map_.graph.AddRoom(room, &why)) Refuse(table.place(), why.message);
    }
  }

  void ReadExits(std::string_view text, const ExitColumns& columns) {
    enum : std::uint8_t { kFrom, kTo, kCost, kTags, kName };
    CsvTable table(text, {{columns.from, "from", true},
                          {columns.to, "to", true},
                          {columns.cost, "cost", false, CsvColumn::kNumber},
                          {columns.tags, "tags", false},
                          {columns.name, "name", false}});
    // Rooms mostly have two exits or more.
    const std::size_t rows = std::min(CountLines(text), kMostRowsReserved);
    RoomStore::Of(map_.graph).Reserve(rows / 2, rows);
    Exit exit;
    for (Error why; table.Next();) {
      // A room's exits mostly come together.
      const std::string_view from = table.Text(kFrom, true);
      if (map_.graph.NameOf(exit.from) != from) exit.from = RoomCalled(from);
      exit.to = RoomCalled(table.Text(kTo, true));
      exit.cost = table.Number(kCost, false).value_or(1);
      exit.tags = TagsIn(table.Text(kTags, false));
      exit.name = table.Text(kName, false);
      if (exit.name.empty()) exit.name.append("line ").append(std::to_string(table.line()));
      if (!map_.graph.AddExit(exit, &why)) Refuse(table.place(), why.message);
    }
    if (map_.graph.room_count() == 0) Refuse("", "there are no exits under the header");
    // A column of costs or tags under another heading would change routes unseen.
    if (const auto unused = table.Unused(); !unused.empty()) {
      map_.notes.push_back("columns left out: " + Joined(unused) +
                           (table.Has(kCost) ? "" : "; with no \"cost\", every exit costs 1"));
    }
  }

  RoomMap Finish() {
    std::set<std::string> tags;
    for (const auto& cell : tags_) tags.insert(cell.second.begin(), cell.second.end());
    map_.tags.assign(tags.begin(), tags.end());
    return std::move(map_);
  }

 private:
  RoomId RoomCalled(std::string_view name) {
    const RoomId known = map_.graph.Find(name);
    return known ? known : map_.graph.AddRoom({.name = std::string(name)});
  }

  const std::vector<std::string>& TagsIn(std::string_view cell) {
    const auto [entry, is_new] = tags_.try_emplace(absl::string_view(cell.data(), cell.size()));
    if (is_new) {
      std::string words(cell);
      std::replace(words.begin(), words.end(), ';', ' ');
      std::replace(words.begin(), words.end(), '|', ' ');
      entry->second = SplitWords(words);
    }
    return entry->second;
  }

  RoomMap map_;
  absl::flat_hash_map<std::string, std::vector<std::string>> tags_;  // By the text of their cell.
};

// `rooms` has no name if there is no such file.
Result<RoomMap> Read(const Source& exits, const Source& rooms, const ExitColumns& columns) {
  if (!exits.text) return exits.text.error();
  if (!rooms.text) return rooms.text.error();
  return ToResult([&] {
    RoomReader reader;
    if (!rooms.name.empty()) Within(rooms.name, [&] { reader.ReadRooms(*rooms.text); });
    Within(exits.name, [&] { reader.ReadExits(*exits.text, columns); });
    return reader.Finish();
  });
}

}  // namespace
}  // namespace internal::io

Result<RoomMap> ReadRooms(const std::filesystem::path& exits, const std::filesystem::path& rooms,
                          const ExitColumns& columns) {
  return internal::io::Read(
      {internal::ToUtf8(exits), ReadTextFile(exits)},
      {internal::ToUtf8(rooms), rooms.empty() ? std::string() : ReadTextFile(rooms)}, columns);
}

Result<RoomMap> ParseRooms(std::string_view exits, std::string_view rooms,
                           const ExitColumns& columns) {
  return internal::io::Read({"exits", DecodeText(std::string(exits), "exits")},
                            {rooms.empty() ? "" : "rooms", DecodeText(std::string(rooms), "rooms")},
                            columns);
}

}  // namespace tusk
