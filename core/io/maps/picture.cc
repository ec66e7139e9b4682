#include "core/io/maps/picture.h"

#include <png.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"

namespace tusk::internal::io {
namespace {

Picture DecodePng(std::string_view bytes, std::uint8_t clear) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  const absl::Cleanup release = [&] { png_image_free(&png); };
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) {
    Refuse("broken PNG", png.message);
  }
  const std::uint64_t count = std::uint64_t{png.width} * png.height;
  CheckLimit(count, kMaxCells, "pixels");
  png.format &= PNG_FORMAT_FLAG_COLOR | PNG_FORMAT_FLAG_ALPHA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // Or else libpng would brighten 16-bit pictures.
  const std::size_t channels = PNG_IMAGE_PIXEL_CHANNELS(png.format);
  std::vector<std::uint8_t> levels(count * channels);
  if (png_image_finish_read(&png, nullptr, levels.data(), 0, nullptr) == 0) {
    Refuse("broken PNG", png.message);
  }
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint8_t* pixel = &levels[i * channels];
    const int grey = channels < 3 ? pixel[0] : (pixel[0] + pixel[1] + pixel[2]) / 3;
    levels[i] = channels % 2 == 0 && pixel[channels - 1] < 128 ? clear : grey;
  }
  levels.resize(count);
  levels.shrink_to_fit();
  return {static_cast<int>(png.width), static_cast<int>(png.height), std::move(levels)};
}

// Takes a whole number, and the white space and comments before it, off the front of `rest`.
int TakePgmNumber(std::string_view& rest, const char* what, int least, int most) {
  while (!rest.empty() && (IsSpace(rest[0]) || rest[0] == '#')) {
    rest.remove_prefix(rest[0] == '#' ? std::min(rest.find_first_of("\r\n"), rest.size()) : 1);
  }
  if (rest.empty()) Refuse("broken PGM: the file is cut short");
  const double value = TakeNumber(rest).value_or(-1);
  if (value < least || value > most || value != std::floor(value)) {
    Refuse("broken PGM", what + (" must be a whole number from " + std::to_string(least)) + " to " +
                             std::to_string(most));
  }
  return static_cast<int>(value);
}

// Netpbm's own library ends the process on a bad file, and stb_image reads no plain-text PGM.
Picture DecodePgm(std::string_view rest) {
  const bool plain = rest[1] < '5';
  const int channels = rest[1] == '3' || rest[1] == '6' ? 3 : 1;
  rest.remove_prefix(2);
  Picture picture{TakePgmNumber(rest, "the width", 1, INT32_MAX),
                  TakePgmNumber(rest, "the height", 1, INT32_MAX)};
  const std::uint64_t count = std::uint64_t{1} * picture.width * picture.height;
  CheckLimit(count, kMaxCells, "pixels");
  const int white = TakePgmNumber(rest, "the greatest level", 1, 65535);
  const std::size_t size = white > 255 && !plain ? 2 : 1;
  if (rest.size() <= count * channels * size) Refuse("broken PGM: the file is cut short");
  // One byte ends the header, unless it was written with CRLF.
  rest.remove_prefix(rest.starts_with("\r\n") && rest.size() > count * channels * size + 1 ? 2 : 1);
  const auto take_level = [&] {
    if (plain) return TakePgmNumber(rest, "each level", 0, white);
    int level = 0;
    for (const unsigned char byte : rest.substr(0, size)) level = level * 256 + byte;
    rest.remove_prefix(size);
    return std::min(level, white);
  };
  picture.grey.resize(count);
  for (std::uint8_t& grey : picture.grey) {
    int sum = 0;
    for (int channel = 0; channel < channels; ++channel) sum += take_level();
    grey = static_cast<std::uint8_t>((sum * 255 + white / 2) / (white * channels));
  }
  return picture;
}

}  // namespace

bool IsPicture(std::string_view start) {
  return start.starts_with("\x89PNG") || (start.size() > 2 && start[0] == 'P' &&
                                          std::string_view("2356").find(start[1]) != start.npos &&
                                          (IsSpace(start[2]) || start[2] == '#'));
}

Picture DecodePicture(std::string_view bytes, std::uint8_t clear) {
  if (!IsPicture(bytes)) Refuse("not a PNG or PGM picture; save it as one of those");
  return bytes[0] == 'P' ? DecodePgm(bytes) : DecodePng(bytes, clear);
}

}  // namespace tusk::internal::io
