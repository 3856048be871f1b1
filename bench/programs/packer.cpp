// Writes a pack as an export does: bench_packer FOLDER PACK
#include "peak_memory.hpp"

#include "pipeline/pack/pack_folder.hpp"

int main(int argc, char** argv) try {
    if (argc != 3) return 2;
    troupe::formats::pack_folder(argv[1], argv[2]);
    troupe::bench::print_peak_memory();
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
