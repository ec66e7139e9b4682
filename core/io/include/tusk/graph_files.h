// Files of stars and of rooms. Link with tusk::io. Any thread. Errors begin with the file's name.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tusk/result.h"
#include "tusk/rooms.h"
#include "tusk/stars.h"

namespace tusk {

// The headings of a CSV's columns, in any letter case. Empty: the field's own name.
struct StarColumns {
  std::string id{};
  std::string x{};
  std::string y{};
  std::string z{};
  std::string name{};  // Unless it is given, the file need not have one.
};

// Opens a packed catalog by mapping it into memory, or builds one from CSV. A packed file must not
// be changed in place while the catalog lives; WriteStars never does that.
Result<StarCatalog> ReadStars(const std::filesystem::path& path, const StarColumns& columns = {},
                              const OnProgress& on_progress = {});
// The same from memory, which it copies.
Result<StarCatalog> ParseStars(std::string_view bytes, std::string_view name,
                               const StarColumns& columns = {});
// Writes a packed catalog whole, or leaves `path` as it was. Windows refuses while a catalog that
// was read from there lives.
Result<> WriteStars(const StarCatalog& catalog, const std::filesystem::path& path);

// As StarColumns. Unless they are given, the file need have only `from` and `to`.
struct ExitColumns {
  std::string from{};
  std::string to{};
  std::string cost{};
  std::string tags{};
  std::string name{};  // An exit with no name is called "line N".
};

struct RoomMap {
  RoomGraph graph{};
  std::vector<std::string> tags{};   // All that the files use, sorted.
  std::vector<std::string> notes{};  // What was left out, for people.
};

// Reads a CSV of one-way exits and, unless `rooms` is empty, one of rooms with `id` and `tags`.
Result<RoomMap> ReadRooms(const std::filesystem::path& exits,
                          const std::filesystem::path& rooms = {}, const ExitColumns& columns = {});
// The same from memory. Errors call the two files "exits" and "rooms".
Result<RoomMap> ParseRooms(std::string_view exits, std::string_view rooms = {},
                           const ExitColumns& columns = {});

}  // namespace tusk
