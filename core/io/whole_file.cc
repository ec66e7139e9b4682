#include "core/io/whole_file.h"

#include <cerrno>
#include <cstdio>
#include <random>
#include <string>
#include <system_error>

#include "core/base/utf8.h"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace tusk::internal::io {
namespace {

namespace fs = std::filesystem;

// A file that is removed again unless it is renamed first.
class Draft {
 public:
  explicit Draft(const fs::path& target) : path_(target) {
    path_.concat(".").concat(std::to_string(std::random_device()())).concat(".part");
#ifdef _WIN32
    Check(_wfopen_s(&file_, path_.c_str(), L"wbx") == 0);
#else
    file_ = std::fopen(path_.c_str(), "wbx");
    Check(file_ != nullptr);
#endif
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    if (file_ != nullptr) std::fclose(file_);
    std::error_code ignored;
    fs::remove(path_, ignored);
  }

  void Write(std::string_view bytes) {
    if (!error_) Check(std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size());
  }

  void Become(const fs::path& target) {
    if (error_) return;
    Check(std::fflush(file_) == 0);
#ifdef _WIN32
    Check(_commit(_fileno(file_)) == 0);
#else
    Check(fsync(fileno(file_)) == 0);
#endif
    Check(std::fclose(file_) == 0);
    file_ = nullptr;
    if (!error_) fs::rename(path_, target, error_);
  }

  const std::error_code& error() const { return error_; }

 private:
  void Check(bool succeeded) {
    if (!succeeded && !error_) error_.assign(errno != 0 ? errno : EIO, std::generic_category());
  }

  fs::path path_;
  std::FILE* file_ = nullptr;
  std::error_code error_;
};

Error CannotWrite(const fs::path& path, const std::string& cause) {
  return {ToUtf8(path) + ": cannot be written: " + cause};
}

}  // namespace

Result<> WriteWholeFile(const fs::path& path, const std::function<void(const Append&)>& write) {
  // Renaming onto a device or a pipe would replace it.
  if (std::error_code none; fs::exists(path, none) && !fs::is_regular_file(path, none)) {
    return CannotWrite(path, "it is not a plain file");
  }
  // Through a symbolic link, it is the file that is replaced and not the link.
  std::error_code unresolved;
  const fs::path resolved = fs::canonical(path, unresolved);
  const fs::path& target = unresolved ? path : resolved;
  Draft draft(target);
  if (!draft.error()) write([&draft](std::string_view bytes) { draft.Write(bytes); });
  draft.Become(target);
  return draft.error() ? CannotWrite(path, draft.error().message()) : Result<>();
}

}  // namespace tusk::internal::io
