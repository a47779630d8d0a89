#include "app/console.hpp"
#include "app/proof_file.hpp"

namespace inarow::app {

Status check(const Arguments& arguments) {
  const api::CheckReply reply = check_proof(arguments.file, arguments);
  print(arguments.json ? json_text(reply.json()) + '\n' : reply.report());
  return reply.flaw ? Status::fault_found : Status::done;
}

}  // namespace inarow::app
