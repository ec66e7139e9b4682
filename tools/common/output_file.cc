#include "tools/common/output_file.h"

#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <streambuf>
#include <system_error>

#include "core/base/utf8.h"
#include "core/io/whole_file.h"

namespace tusk::tools {
namespace {

namespace fs = std::filesystem;

class AppendingBuffer : public std::streambuf {
 public:
  explicit AppendingBuffer(const internal::io::Append& append) : append_(append) {}

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    append_({bytes, static_cast<std::size_t>(count)});
    return count;
  }
  int_type overflow(int_type byte) override {
    const char letter = traits_type::to_char_type(byte);
    return static_cast<int_type>(xsputn(&letter, 1));
  }

  const internal::io::Append& append_;
};

}  // namespace

Result<> CheckOutput(const std::optional<std::string>& output,
                     const std::vector<fs::path>& inputs) {
  if (!output) return {};
  const fs::path path = internal::PathFromUtf8(*output);
  std::error_code none;
  for (const fs::path& input : inputs) {
    if (fs::is_regular_file(path, none) &&
        fs::equivalent(path, input == "-" ? "/dev/stdin" : input, none)) {
      return Error{*output + " would overwrite the input " + internal::ToUtf8(input) +
                   "; name another file to write"};
    }
  }
  if (fs::is_directory(path, none)) return Error{*output + ": cannot be written: it is a folder"};
  if (path.has_parent_path() && !fs::is_directory(path.parent_path(), none)) {
    return Error{*output + ": cannot be written: its folder does not exist"};
  }
  return {};
}

Result<> WriteOutput(const std::string& path, const std::function<void(std::ostream&)>& write) {
  const fs::path target = internal::PathFromUtf8(path);
  std::error_code none;
  // These two names stand for a stream that is already open, even if it leads to a plain file.
  const bool direct =
      fs::is_other(target, none) || path.starts_with("/dev/std") || path.starts_with("/dev/fd/");
  if (direct || fs::exists(target, none)) {
    // For a plain file this only finds out whether it may be written, which renaming would ignore.
    std::ofstream file(target, std::ios::binary | std::ios::app);
    if (file && direct) write(file);
    if (!file.flush())
      return Error{path + ": cannot be written: " + std::generic_category().message(errno)};
    if (direct) return {};
  }
  return internal::io::WriteWholeFile(target, [&](const internal::io::Append& append) {
    AppendingBuffer buffer(append);
    std::ostream stream(&buffer);
    write(stream);
  });
}

void OrFail(const Result<>& written) {
  if (!written) throw std::runtime_error(written.error().message);
}

}  // namespace tusk::tools
