#include "tusk/text_file.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <string>

#include "core/base/utf8.h"

namespace tusk {
namespace {

using std::string_literals::operator""s;

std::string Decoded(const std::string& bytes) {
  const Result<std::string> text = DecodeText(bytes, "f");
  return text ? *text : "error " + text.error().message;
}

TEST(TextFile, EveryWayOfSavingGivesTheSameText) {
  for (const std::string& bytes : {
           "a \xC3\xA9\xE2\x82\xAC\nb\n"s,
           "\xEF\xBB\xBF"s + "a \xC3\xA9\xE2\x82\xAC\r\nb\r\n",
           "a \xC3\xA9\xE2\x82\xAC\rb\r\r\n\x1A"s,
           "a \xE9\x80\nb\n"s,
           "\xFF\xFE"s + "a\0 \0\xE9\0\xAC\x20\r\0\n\0b\0\n\0"s,
           "a\0 \0\xE9\0\xAC\x20\n\0b\0\n\0"s,
           "\xFE\xFF\0a\0 \0\xE9\x20\xAC\0\n\0b\0\n"s,
       }) {
    EXPECT_EQ(Decoded(bytes), "a \xC3\xA9\xE2\x82\xAC\nb\n");
  }
  EXPECT_EQ(Decoded("\xFF\xFE\x3D\xD8\x18\xDC"), "\xF0\x9F\x90\x98");
  EXPECT_EQ(Decoded(""), "");
}

TEST(TextFile, RefusesWhatIsNotText) {
  EXPECT_EQ(Decoded("\x1F\x8B\x08"), "error f: this is a compressed file; unpack it first");
  EXPECT_EQ(Decoded("\x89PNG\0\0"s), "error f: this is a picture, not a text file");
  EXPECT_EQ(Decoded("\x7F"
                    "ELF\0\0"s),
            "error f: not a text file: it holds zero bytes; save it as UTF-8");
  EXPECT_EQ(Decoded("\xFF\xFE\x3D\xD8"),
            "error f: begins as UTF-16 text, but is cut short or damaged");
}

TEST(TextFile, ReadsUpToItsLimit) {
  const std::string name = testing::TempDir() + "tusk caf\xC3\xA9.txt";
  const std::filesystem::path path = internal::PathFromUtf8(name);
  std::ofstream(path) << "12345";
  EXPECT_EQ(*ReadTextFile(path, 5), "12345");
  EXPECT_EQ(ReadTextFile(path, 4).error().message, name + ": larger than the limit of 4 bytes");
  std::filesystem::remove(path);
  EXPECT_EQ(ReadTextFile(path).error().message, name + ": no such file");
  EXPECT_EQ(ReadTextFile(".").error().message, ".: this is a folder, not a file");
}

}  // namespace
}  // namespace tusk
