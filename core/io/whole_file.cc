#include "core/io/whole_file.h"

#include <cerrno>
#include <cstdio>
#include <random>
#include <string>
#include <system_error>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "core/base/utf8.h"

#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <unistd.h>
#endif

namespace tusk::internal::io {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
std::FILE* Create(const fs::path& path) { return _wfsopen(path.c_str(), L"wbx", _SH_DENYWR); }
bool Sync(std::FILE* file) { return _commit(_fileno(file)) == 0; }
#else
std::FILE* Create(const fs::path& path) { return std::fopen(path.c_str(), "wbx"); }
bool Sync(std::FILE* file) { return fsync(fileno(file)) == 0; }
#endif

}  // namespace

Result<> WriteWholeFile(const fs::path& path, const std::function<void(const Append&)>& write) {
  const std::string failed = ToUtf8(path) + ": cannot be written: ";
  std::error_code error;
  // Renaming onto a device or a pipe would replace it.
  if (fs::exists(path, error) && !fs::is_regular_file(path, error)) {
    return Error{failed + "it is not a plain file"};
  }
  // Through a symbolic link, it is the file that is replaced and not the link.
  fs::path target = fs::canonical(path, error);
  if (std::exchange(error, {})) target = path;
  const fs::path draft =
      fs::path(target).concat(absl::StrCat(".", std::random_device()(), ".part"));
  const auto check = [&error](bool succeeded) {
    if (!succeeded && !error) error.assign(errno != 0 ? errno : EIO, std::generic_category());
  };
  // The draft is removed even if `write` throws.
  const absl::Cleanup remove_draft = [&] {
    std::error_code ignored;
    fs::remove(draft, ignored);
  };
  if (std::FILE* file = Create(draft)) {
    const absl::Cleanup close = [&] { check(std::fclose(file) == 0); };
    write([&](std::string_view bytes) {
      if (!error) check(std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size());
    });
    check(std::fflush(file) == 0 && Sync(file));
  } else {
    check(false);
  }
  if (std::error_code none; fs::exists(target, none)) {
    fs::permissions(draft, fs::status(target, none).permissions(), none);
  }
  if (!error) fs::rename(draft, target, error);
  return error ? Error{failed + error.message()} : Result<>();
}

}  // namespace tusk::internal::io
