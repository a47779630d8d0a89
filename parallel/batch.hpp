#pragma once

#include <functional>

#include "parallel/workers.hpp"

namespace inarow {

/// One item of a batch. It may run on any thread, and returns the step that delivers its result.
using BatchItem = std::function<std::function<void()>()>;

/// Runs items on the workers, and their deliveries one at a time in the order of the items, each as
/// soon as those before it are done. `next` gives an empty item at the end. It runs on the calling
/// thread, so it may block on input without holding up a worker or a delivery.
///
/// After an exception, no further item is started. The ones before the failure are still delivered,
/// and then it is thrown again.
void run_batch(Workers& workers, const std::function<BatchItem()>& next);

}  // namespace inarow
