// Decodes PNG and Netpbm pictures to grey levels.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tusk::internal::io {

struct Picture {
  int width = 0;
  int height = 0;
  // Row by row from the top. A colour is the mean of its channels.
  std::vector<std::uint8_t> grey{};
};

// Whether a file begins as a PNG, PGM or PPM.
bool IsPicture(std::string_view start);

// A pixel that is more than half transparent gets the level `clear`.
Picture DecodePicture(std::string_view bytes, std::uint8_t clear);

}  // namespace tusk::internal::io
