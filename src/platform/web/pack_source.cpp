#include "platform/pack_source.hpp"

#include "platform/web/page.hpp"

namespace troupe::detail {
namespace {

class PageSource final : public ByteSource {
public:
    std::uint64_t size() const override { return static_cast<std::uint64_t>(page::pack_size()); }
    void read(std::uint64_t offset, std::span<char> into) override {
        page::read_pack(static_cast<double>(offset), into.data(), into.size());
    }
};

} // namespace

std::unique_ptr<ByteSource> open_pack_source() { return std::make_unique<PageSource>(); }

} // namespace troupe::detail
