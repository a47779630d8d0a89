#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <type_traits>

// Searches recurse with large frames, and a caller's thread may have a small stack.
namespace inarow {

/// oneTBB counts on this much when it nests tasks.
inline constexpr std::size_t kLeastStackBytes = std::size_t{4} << 20;

/// Enough for any search that may go on until so many cells are filled. The largest frames are
/// those of free placement. In a word of 256 bits they are 25 KiB for a ply and 0.7 MiB at a leaf,
/// and in one of 512 up to four times that.
constexpr std::size_t stack_bytes_for(int cells) {
  const std::size_t factor = cells <= 256 ? 1 : 4;
  return std::max(kLeastStackBytes, factor * (1024 + 28U * cells) << 10);
}

/// Whether the calling thread can count on so many more bytes of stack.
bool has_stack(std::size_t bytes);

/// Runs `work` on a new thread with so much stack, waits for it, and passes its exception on.
/// Throws LimitError if there is no such thread to be had.
void run_on_new_stack(std::size_t bytes, const std::function<void()>& work);

/// The result of `work`, which runs on the calling thread if that has so much stack left.
template <class Work, class Result = std::invoke_result_t<Work>>
Result with_stack(std::size_t bytes, const Work& work) {
  if (has_stack(bytes)) return work();
  if constexpr (std::is_void_v<Result>) {
    run_on_new_stack(bytes, work);
  } else {
    std::optional<Result> result;
    run_on_new_stack(bytes, [&] { result.emplace(work()); });
    return std::move(*result);
  }
}

}  // namespace inarow
