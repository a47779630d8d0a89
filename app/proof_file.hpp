#pragma once

#include "api/check.hpp"
#include "app/commands.hpp"

// Proofs as the commands read them. Both throw as api/check.hpp says.
namespace inarow::app {

api::CheckReply check_proof(const std::string& path, const Arguments& arguments);
api::PlayableProof read_playable_proof(const std::string& path, const Arguments& arguments);

}  // namespace inarow::app
