#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "core/bits.hpp"
#include "core/vector/operations.hpp"

// Several bitboards side by side, with the operators of one. The rules of the game are written once
// for any such type, and run on all the children of a position at a time.
namespace inarow {

/// A vector of 64-bit bitboards, or of counts.
class Lanes {
  using Tag = vector_ops::Tag;
  using Signed = hn::RebindToSigned<Tag>;
  using Vector = vector_ops::Vector;

 public:
  static constexpr int kCount = static_cast<int>(hn::MaxLanes(Tag()));

  /// Room for `kSize` lanes, read and written a vector or a lane at a time.
  template <int kSize>
  class Array {
   public:
    HWY_INLINE Lanes load(int at) const { return Lanes(hn::Load(Tag(), &words_[at])); }
    HWY_INLINE void store(int at, Lanes lanes) { hn::Store(lanes.v_, Tag(), &words_[at]); }
    const std::uint64_t& operator[](int at) const { return words_[at]; }
    void set(int at, std::uint64_t word) { words_[at] = word; }

   private:
    alignas(sizeof(std::uint64_t) *
            kCount) std::array<std::uint64_t, (kSize + kCount - 1) / kCount * kCount> words_;
  };

  Lanes() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): a word stands for itself in every lane
  HWY_INLINE Lanes(std::uint64_t word) : v_(hn::Set(Tag(), word)) {}

  HWY_INLINE static Lanes load(const std::uint64_t* words) {
    return Lanes(hn::LoadU(Tag(), words));
  }

  /// For a hint only, since another thread may be writing. C++ has no atomic load of a vector, and
  /// building one from atomic words is slow, so only ThreadSanitizer is given those.
  HWY_INLINE static Lanes load_while_written(std::uint64_t* words) {
// Highway 1.0 sees only Clang's.
#if HWY_IS_TSAN || defined(__SANITIZE_THREAD__)
    Array<kCount> each;
    for (int lane = 0; lane < kCount; ++lane)
      each.set(lane, std::atomic_ref(words[lane]).load(std::memory_order_relaxed));
    return each.load(0);
#else
    return load(words);
#endif
  }

  /// `first`, `first` + 1, and so on.
  HWY_INLINE static Lanes counting_from(int first) { return Lanes(hn::Iota(Tag(), 0)) + first; }

  /// All ones in the lanes whose bits are set.
  HWY_INLINE static Lanes chosen_by(std::uint64_t bits) {
    const Vector own_bit = hn::Shl(hn::Set(Tag(), 1), hn::Iota(Tag(), 0));
    return Lanes(hn::VecFromMask(Tag(), hn::TestBit(hn::Set(Tag(), bits), own_bit)));
  }

  HWY_INLINE static Lanes gather(const std::uint64_t* words, Lanes indices) {
    return Lanes(hn::GatherIndex(Tag(), words, hn::BitCast(Signed(), indices.v_)));
  }

  /// The lowest cells of a set, one to a lane. Lanes beyond the last cell are empty.
  HWY_INLINE static Lanes spread(std::uint64_t cells) {
    const Vector lane = hn::Iota(Tag(), 0);
    Vector rest = hn::Set(Tag(), cells);
    for (std::uint64_t step = 0; step + 1 < kCount; ++step) {
      rest = hn::And(rest, hn::Add(rest, hn::VecFromMask(Tag(), hn::Gt(lane, Lanes(step).v_))));
    }
    return first_of(Lanes(rest));
  }

  friend HWY_INLINE Lanes operator&(Lanes a, Lanes b) { return Lanes(hn::And(a.v_, b.v_)); }
  friend HWY_INLINE Lanes operator|(Lanes a, Lanes b) { return Lanes(hn::Or(a.v_, b.v_)); }
  friend HWY_INLINE Lanes operator^(Lanes a, Lanes b) { return Lanes(hn::Xor(a.v_, b.v_)); }
  friend HWY_INLINE Lanes operator+(Lanes a, Lanes b) { return Lanes(hn::Add(a.v_, b.v_)); }
  friend HWY_INLINE Lanes operator-(Lanes a, Lanes b) { return Lanes(hn::Sub(a.v_, b.v_)); }
  friend HWY_INLINE Lanes operator*(Lanes a, Lanes b) {
    return Lanes(vector_ops::product(a.v_, b.v_));
  }
  HWY_INLINE Lanes operator~() const { return *this ^ ~std::uint64_t{0}; }

  HWY_INLINE Lanes operator<<(int bits) const { return Lanes(vector_ops::shifted_left(v_, bits)); }
  HWY_INLINE Lanes operator>>(int bits) const { return Lanes(vector_ops::shifted_right(v_, bits)); }

  /// All ones where `a` is the smaller.
  friend HWY_INLINE Lanes less(Lanes a, Lanes b) {
    return Lanes(hn::VecFromMask(Tag(), vector_ops::is_less(a.v_, b.v_)));
  }

  friend HWY_INLINE Lanes least(Lanes a, Lanes b) { return Lanes(vector_ops::least(a.v_, b.v_)); }

  /// The largest lane. Requires: each is under 2^32.
  friend HWY_INLINE std::uint32_t largest(Lanes numbers) {
#if HWY_TARGET == HWY_SCALAR
    return hn::GetLane(numbers.v_);
#else
    const hn::Repartition<std::uint32_t, Tag> halves;
    return hn::GetLane(hn::MaxOfLanes(halves, hn::BitCast(halves, numbers.v_)));
#endif
  }

#if HWY_TARGET <= HWY_AVX3
  /// The lanes that are not empty, and then those that are.
  friend HWY_INLINE Lanes compressed(Lanes cells) {
    const __m512i all = cells.v_.raw;
    return Lanes(Vector{_mm512_maskz_compress_epi64(_mm512_test_epi64_mask(all, all), all)});
  }
#endif

  friend HWY_INLINE Lanes count(Lanes cells) { return Lanes(vector_ops::count(cells.v_)); }

  friend HWY_INLINE Lanes first_of(Lanes cells) { return cells & (Lanes(0) - cells); }
  friend HWY_INLINE Lanes without_first(Lanes cells) { return cells & (cells - 1); }

  friend HWY_INLINE Lanes if_any(Lanes cells, Lanes then, Lanes otherwise) {
    return Lanes(hn::IfThenElse(vector_ops::is_zero(cells.v_), otherwise.v_, then.v_));
  }

  /// A bit for each lane that holds no cell.
  friend HWY_INLINE unsigned empty_lanes(Lanes cells) {
    return vector_ops::bits_of(vector_ops::is_zero(cells.v_));
  }

  /// A bit for each lane in which `a` is the smaller.
  friend HWY_INLINE unsigned lanes_less(Lanes a, Lanes b) {
    return vector_ops::bits_of(vector_ops::is_less(a.v_, b.v_));
  }

  /// The cells that are in any lane.
  friend HWY_INLINE std::uint64_t union_of(Lanes cells) {
    Array<kCount> each;
    each.store(0, cells);
    std::uint64_t all = 0;
    for (int lane = 0; lane < kCount; ++lane) all |= each[lane];
    return all;
  }

  friend HWY_INLINE std::uint64_t lane_of(Lanes cells, int lane) {
    Array<kCount> each;
    each.store(0, cells);
    return each[lane];
  }

 private:
  HWY_INLINE explicit Lanes(Vector vector) : v_(vector) {}

  Vector v_;
};

}  // namespace inarow
