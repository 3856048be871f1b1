#pragma once

// All that a game's tests need.

#include <troupe/studio/test_run.hpp>
#include <troupe/troupe.hpp>
