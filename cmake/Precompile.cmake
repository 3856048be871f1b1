# troupe_precompile(TARGET) gives a target the standard headers, compiled once for all of them.
# Each costs a second to parse, and a joined module takes only a few to compile. In a
# Play build, such a target is not optimised, which halves its time.
set(header_source ${PROJECT_BINARY_DIR}/standard_headers.cpp)
file(CONFIGURE OUTPUT ${header_source} CONTENT "")
add_library(troupe_standard_headers OBJECT EXCLUDE_FROM_ALL ${header_source})
target_compile_features(troupe_standard_headers PRIVATE cxx_std_20)
target_compile_options(troupe_standard_headers PRIVATE ${TROUPE_CODE_OPTIONS} $<$<CONFIG:Play>:-O0>)
target_precompile_headers(troupe_standard_headers PRIVATE
    <algorithm> <any> <array> <bit> <charconv> <chrono> <cmath> <deque> <filesystem> <functional>
    <map> <memory> <numeric> <optional> <set> <span> <sstream> <string> <unordered_map> <variant>
    <vector>)

function(troupe_precompile target)
    target_precompile_headers(${target} REUSE_FROM troupe_standard_headers)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Play>:-O0>)
endfunction()
