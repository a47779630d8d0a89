#pragma once

#include <string>

#include "inarow/profile.hpp"

namespace inarow {

/// A table by ply and a table by thread, for a search that took `seconds`.
std::string profile_tables(const Profile& profile, double seconds);

/// The threads' timeline in the Trace Event Format, which Perfetto opens.
std::string profile_trace(const Profile& profile);

}  // namespace inarow
