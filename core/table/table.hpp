#pragma once

#include <type_traits>

#include "core/table/compact_table.hpp"
#include "core/table/wide_table.hpp"

namespace inarow {

/// The table for a key: one word, or an array of words.
template <class Key>
using TableFor = std::conditional_t<sizeof(Key) == 8, CompactTable, WideTable<sizeof(Key) / 8>>;

}  // namespace inarow
