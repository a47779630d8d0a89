#pragma once

#include <functional>

#include "verify/self_check/audit.hpp"

namespace inarow {

/// Checks this build on games of every kind, or on the plan's one game, and reports each check as
/// it ends. It returns early on an interrupt.
void run_self_check(const AuditPlan& plan, const std::function<void(const Findings&)>& report);

}  // namespace inarow
