#pragma once

#include <functional>
#include <string>

#include "core/fact.hpp"
#include "core/geometry.hpp"
#include "inarow/errors.hpp"

// What an Engine knows from outside its own search. Any thread may use these.
namespace inarow {

/// Proved bounds to look up: an opening book, or a store.
class FactSource {
 public:
  virtual ~FactSource() = default;

  virtual std::string name() const = 0;
  virtual Bounds find(const PackedBoard& board) = 0;
};

/// Another program held its lock past the limits of this thread's BusyTimeout.
class StoreLocked : public LimitError {
 public:
  using LimitError::LimitError;
};

/// A source that also takes new facts, and gives a search its old ones back.
class FactStore : public FactSource {
 public:
  virtual bool is_read_only() const = 0;

  /// A read-only store ignores it. It throws the failure of any earlier write.
  virtual void add(const Fact& fact) = 0;

  /// Writes all that has been added. After StoreLocked it may be tried again.
  virtual void save() = 0;

  /// At most so many of the costliest facts, the cheapest of them first.
  virtual void recall(std::size_t count, const std::function<void(const Fact&)>& learn) = 0;
};

/// The text under which a position is kept: its cells as if X began, and of its images under the
/// game's `symmetries` the first in the order of text.
std::string stored_form(const PackedBoard& board, const std::vector<Cells>& symmetries);

}  // namespace inarow
