#pragma once

#include <cstddef>
#include <string_view>

// The values of options that are not whole numbers.
namespace inarow {

/// A finite number that is not negative. Throws InputError.
double parse_amount(std::string_view text);

/// A number of bytes, such as `4096`, `64M` or `1.5GiB`. Throws InputError.
std::size_t parse_size(std::string_view text);

}  // namespace inarow
