#pragma once

// Highway, for the one instruction set that the compiler's flags allow. Vectors whose size is known
// only at run time cannot be members of a class, so such machines use NEON or plain words.
#ifndef HWY_COMPILE_ONLY_SCALAR
#define HWY_COMPILE_ONLY_STATIC
#endif
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

#include <hwy/highway.h>
#include <hwy/targets.h>

// Highway 1.0.3 marks all of NEON as needing this, and GCC inlines it only into code marked alike.
// No such instruction is used, so the program still runs on a processor without them.
#if defined(__aarch64__) && !defined(__clang__) && HWY_MAJOR == 1 && HWY_MINOR == 0 && HWY_PATCH < 4
#pragma GCC target("+crypto")
#endif

// INAROW_INLINE is for lambdas, which HWY_INLINE does not fit. Where speed is not the aim, nothing
// of ours is forced inline, since the huge functions that result take many minutes to compile.
#if defined(__SANITIZE_ADDRESS__) || !defined(__OPTIMIZE__)
#undef HWY_INLINE
#define HWY_INLINE inline
#define INAROW_INLINE
#else
#define INAROW_INLINE __attribute__((always_inline))
#endif

namespace inarow {

inline const char* vector_target() { return hwy::TargetName(HWY_STATIC_TARGET); }

}  // namespace inarow
