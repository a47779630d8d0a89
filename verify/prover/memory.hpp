#pragma once

#include <cstddef>
#include <cstdint>

namespace inarow {

/// Throws LimitError once the process holds three quarters of the memory that the solver's tables
/// leave it. That is measured, since a lemma may take a few bytes or many thousands.
void need_room_for_proof(std::uint64_t lemmas, std::size_t table_bytes = 0);

}  // namespace inarow
