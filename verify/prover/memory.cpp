#include "verify/prover/memory.hpp"

#include "formats/text.hpp"
#include "parallel/machine.hpp"

namespace inarow {

void need_room_for_proof(std::uint64_t lemmas, std::size_t table_bytes) {
  const std::size_t all = available_memory();
  if (resident_memory() <= all - (all - std::min(all, table_bytes)) / 4) return;
  throw LimitError(fmt::format("after {}, the proof is too large for this machine's memory",
                               counted(lemmas, "lemma")));
}

}  // namespace inarow
