#include "platform/pack_source.hpp"

#include "core/files.hpp"
#include "platform/folders.hpp"

namespace troupe::detail {

std::unique_ptr<ByteSource> open_pack_source() { return open_file(program_folder() / pack_name); }

} // namespace troupe::detail
