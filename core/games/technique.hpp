#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

// A technique is a type with a `kName`. Each family of games lists its own, and from that list come
// their switches, their ablations, their columns in `--stats` and their tests against the referee.
namespace inarow {

/// An answer that needed no search, and the name of the rule that gave it.
struct Ruling {
  // These cannot be switched off, since a search counts on them.
  static constexpr const char* kTable = "table";
  static constexpr const char* kNoReply = "no_reply";   // a move leaves the opponent no safe one
  static constexpr const char* kDistance = "distance";  // a win would come too late
  static constexpr const char* kSearch = nullptr;       // no rule at all, but a search of its own

  bool reached;
  const char* rule;
};

template <std::size_t kSize>
struct TechniqueName : std::array<char, kSize> {
  constexpr TechniqueName(const char (&text)[kSize])  // NOLINT: made from a string literal
      : std::array<char, kSize>(std::to_array(text)) {}
};

/// A technique that is only a switch, which the code asks about with `uses`.
template <TechniqueName kText>
struct Technique {
  static constexpr const char* kName = kText.data();
};

/// A technique whose `settle` may say with no search whether the side to move reaches its target.
/// Its family says what `settle` is given.
struct PruningRule {};

struct TechniqueInfo {
  std::string_view name;
  bool is_pruning_rule;
};

template <class... All>
struct TechniqueList {
  static constexpr std::array<TechniqueInfo, sizeof...(All)> kAll{
      {{All::kName, std::derived_from<All, PruningRule>}...}};

  /// Switches that cost nothing.
  struct AllOn {
    static constexpr bool uses(auto /*technique*/) { return true; }
  };

  class Switches {
   public:
    explicit Switches(std::span<const std::string_view> off = {})
        : off_(((std::count(off.begin(), off.end(), All::kName) > 0 ? bit_of<All>() : 0) | ...)) {}

    template <class Technique>
    bool uses(Technique /*technique*/) const {
      return (off_ & std::integral_constant<std::uint32_t, bit_of<Technique>()>()) == 0;
    }

    template <class Technique>
    void switch_off(Technique /*technique*/) {
      off_ |= bit_of<Technique>();
    }

    template <class Technique>
    void switch_on(Technique /*technique*/) {
      off_ &= ~bit_of<Technique>();
    }

   private:
    std::uint32_t off_;
  };

  /// The first ruling of the pruning rules that are on, in the order of the list.
  [[gnu::always_inline]] static std::optional<Ruling> settle(const auto& switches,
                                                             auto&&... given) {
    std::optional<Ruling> ruling;
    static_cast<void>(((ruling = settle_by<All>(switches, given...)) || ...));
    return ruling;
  }

 private:
  template <class Technique>
  static constexpr std::uint32_t bit_of() {
    constexpr std::array kIsIt{std::same_as<Technique, All>...};
    return std::uint32_t{1} << (std::find(kIsIt.begin(), kIsIt.end(), true) - kIsIt.begin());
  }

  template <class Technique>
  [[gnu::always_inline]] static std::optional<Ruling> settle_by(const auto& switches,
                                                                auto&... given) {
    if constexpr (std::derived_from<Technique, PruningRule>) {
      if (!switches.uses(Technique{})) return std::nullopt;
      if (const auto reached = Technique::settle(given...))
        return Ruling{*reached, Technique::kName};
    }
    return std::nullopt;
  }
};

}  // namespace inarow
