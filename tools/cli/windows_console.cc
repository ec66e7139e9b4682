// Makes the standard streams on Windows carry UTF-8 bytes unchanged, as they do elsewhere.
// tusk.manifest does the same for arguments and the names of files.
#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>
#include <initializer_list>

namespace tusk::tools {
namespace {

class Utf8Console {
 public:
  Utf8Console() {
    SetConsoleOutputCP(CP_UTF8);
    // A console needs text mode for its line ends, and for Ctrl+Z to end the input.
    for (std::FILE* stream : {stdin, stdout, stderr}) {
      if (_isatty(_fileno(stream)) == 0) _setmode(_fileno(stream), _O_BINARY);
    }
  }
  // The console outlives the command.
  ~Utf8Console() { SetConsoleOutputCP(code_page_before_); }

 private:
  UINT code_page_before_ = GetConsoleOutputCP();
};

const Utf8Console kConsole;

}  // namespace
}  // namespace tusk::tools

#endif
