#pragma once

#include "formats/input/source.hpp"
#include "formats/json.hpp"

namespace inarow {

/// Takes the object, array or string that the first line begins with, over as many lines as it
/// needs, and puts back the rest of the last. It may be as Python prints it. Throws InputError.
Json take_json_value(Source& source);

}  // namespace inarow
