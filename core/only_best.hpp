#pragma once

namespace inarow {

/// The page's build is a download, so it leaves out the other algorithms, `--without` and profiles.
#ifdef INAROW_ONLY_BEST
inline constexpr bool kHasOnlyBest = true;
#else
inline constexpr bool kHasOnlyBest = false;
#endif

}  // namespace inarow
