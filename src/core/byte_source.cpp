#include <troupe/core/byte_source.hpp>

namespace troupe {
namespace {

class MemorySource final : public ByteSource {
public:
    explicit MemorySource(std::string bytes) : bytes_(std::move(bytes)) {}

    std::uint64_t size() const override { return bytes_.size(); }
    void read(std::uint64_t offset, std::span<char> into) override {
        bytes_.copy(into.data(), into.size(), static_cast<std::size_t>(offset));
    }

private:
    std::string bytes_;
};

} // namespace

std::unique_ptr<ByteSource> memory_source(std::string bytes) {
    return std::make_unique<MemorySource>(std::move(bytes));
}

} // namespace troupe
