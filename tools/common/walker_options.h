// A walker as users give it: in part, by the command's options or the fields of a line.
#pragma once

#include <optional>

#include "tusk/floors.h"
#include "tusk/geometry.h"

namespace tusk::tools {

struct WalkerOptions {
  // The fewest that give this walker to this body, so that the rest follow a change.
  static WalkerOptions Of(const Walker& walker, const Body& body);

  // The step is a quarter of the height unless given, and the cells are fine enough for `body`.
  Walker For(const Body& body) const;
  // These, and where one is not given, that of `others`.
  WalkerOptions Over(const WalkerOptions& others) const;

  std::optional<double> height{};
  std::optional<double> step{};
  std::optional<double> slope{};
  std::optional<double> cell{};
  // Of the usual body. If given, the cells suit it whatever the body, so that all share one set.
  std::optional<double> radius{};

  friend bool operator==(const WalkerOptions&, const WalkerOptions&) = default;
};

}  // namespace tusk::tools
