// An exported game that does nothing but start.
#include "peak_memory.hpp"

#include <troupe/app/run.hpp>

namespace {

struct Idle {
    int ticks = 0;

    void tick(troupe::Context& /*ctx*/) { ++ticks; }
    static void draw(troupe::Canvas& /*canvas*/) {}

    TROUPE_FIELDS(ticks)
};

} // namespace

int main(int argc, char** argv) {
    const int status = troupe::run<Idle>({}, argc, argv);
    troupe::bench::print_peak_memory();
    return status;
}
