#pragma once

#include <string>

#include "formats/json.hpp"
#include "verify/judge/scorecard.hpp"

namespace inarow {

/// The grades by ply, the verdict from the start, and the earliest fault, for a person to read.
std::string scorecard_text(const Scorecard& card, const Notation& notation);

Json scorecard_json(const Scorecard& card, const Notation& notation);

}  // namespace inarow
