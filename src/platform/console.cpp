#include "platform/console.hpp"

#ifndef _WIN32 // which has desktop/windows/console.cpp
namespace troupe::detail {

void open_standard_streams(bool /*join_parent*/) {}
void show_faults_as(const std::string& /*title*/) {}
void show_fault(const std::string& /*words*/) {}

} // namespace troupe::detail
#endif
