#include "core/io/mapped_file.h"

#include <boost/interprocess/file_mapping.hpp>
#include <boost/interprocess/mapped_region.hpp>
#include <boost/version.hpp>
#include <string>

namespace tusk::internal::io {

Result<MappedFile> MapFile(const std::filesystem::path& path) {
  namespace ipc = boost::interprocess;
  try {
#if BOOST_VERSION >= 107600
    const ipc::file_mapping file(path.c_str(), ipc::read_only);
#else
    const ipc::file_mapping file(path.string().c_str(), ipc::read_only);  // It has no wide names.
#endif
    const auto region = std::make_shared<const ipc::mapped_region>(file, ipc::read_only);
    return MappedFile{{static_cast<const std::byte*>(region->get_address()), region->get_size()},
                      region};
  } catch (const ipc::interprocess_exception& failure) {
    return Error{std::string("cannot be mapped into memory: ") + failure.what()};
  }
}

}  // namespace tusk::internal::io
