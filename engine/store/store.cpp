#include "engine/store/store.hpp"

#include <chrono>
#include <utility>

#include "engine/store/busy_timeout.hpp"

namespace inarow {

Store::Store(const std::string& path, const Rules& rules) : name_(path), rules_(rules) {
  if (StoreFile::is_yet_to_be_made(path)) {
    Database::need_right_to_make(path);
  } else {
    is_read_only_ = made_file().database().is_read_only();
  }
}

Store::Store(const std::string& path, const Rules& rules, ReadOnly /*tag*/)
    : name_(path), rules_(rules), is_read_only_(true) {
  if (file_.emplace(Database(path, Database::Access::peek)).game() != spec_of(rules))
    throw InputError("'" + path + "' is of another game");
}

StoreFile& Store::made_file() { return file_ ? *file_ : file_.emplace(name_, spec_of(rules_)); }

Store::~Store() {
  writer_ = {};
  try {
    const BusyTimeout brief({0.0});
    save();
  } catch (const std::exception&) {
    // Whoever wants to know has called `save`.
  }
}

Bounds Store::find(const PackedBoard& board) {
  const std::string position = stored_form(board, symmetries_);
  const std::lock_guard file_lock(file_mutex_);
  Bounds bounds;
  try {
    // Another process may have made it.
    if (!file_ && !StoreFile::is_yet_to_be_made(name_)) made_file();
    if (const auto row = file_ ? file_->find(position) : std::nullopt) bounds = row->bounds;
  } catch (const StoreLocked&) {
    // To know less is always sound.
  }
  const std::lock_guard lock(mutex_);
  for (auto [each, end] = unsaved_.equal_range(position); each != end; ++each) {
    bounds = bounds & each->second.bounds;
  }
  return bounds;
}

void Store::add(const Fact& fact) {
  if (is_read_only_) return;
  // No board is written as nothing, so `find` never meets a family's fact.
  std::string position = fact.of_family ? "" : stored_form(fact.board, symmetries_);
  std::unique_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  unsaved_.emplace(std::move(position), fact);
  if (writer_.joinable() || clock_.seconds() < next_try_) return;
  next_try_ = clock_.seconds() + 1;
  try {
    writer_ = std::jthread([this](const std::stop_token& stop) { keep_saving(stop); });
  } catch (const std::system_error&) {
    lock.unlock();
    save_unless_locked();
  }
}

void Store::make_file() {
  const std::lock_guard file_lock(file_mutex_);
  made_file();
}

void Store::save() {
  const std::lock_guard file_lock(file_mutex_);
  std::unique_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  auto facts = std::exchange(unsaved_, {});
  lock.unlock();
  if (facts.empty()) return;
  try {
    StoreFile& file = made_file();
    Transaction transaction(file.database());
    for (const auto& [position, fact] : facts) {
      if (fact.of_family) {
        file.add_family_fact(fact, "this search");
        continue;
      }
      const Score at_once = Score::win_in(1, rules_.cells() - fact.board.stones());
      file.add({position, fact.bounds & Bounds{-at_once, at_once}, fact.nodes}, "this search");
    }
    transaction.commit();
    locked_since_.reset();
  } catch (const StoreLocked& locked) {
    const std::string cause = locked.what() + std::string(", so the latest results are not saved");
    lock.lock();
    unsaved_.merge(facts);
    // They would otherwise pile up without end.
    locked_since_ = locked_since_.value_or(clock_.seconds());
    if (clock_.seconds() > *locked_since_ + BusyTimeout::kMostSeconds)
      failure_ = std::make_exception_ptr(LimitError(cause));
    throw StoreLocked(cause);
  } catch (...) {
    lock.lock();
    failure_ = std::current_exception();
    throw;
  }
}

/// Lookups wait while this does, so it gives up soon.
void Store::save_unless_locked() {
  const BusyTimeout brief({0.0}, 0.1);
  try {
    save();
  } catch (const StoreLocked&) {
    // The facts are kept for the next time.
  }
}

void Store::compact() {
  save();
  const std::lock_guard file_lock(file_mutex_);
  const BusyTimeout brief({0.0});
  try {
    made_file().compact();
  } catch (const StoreLocked&) {
    // It is only a little larger as it is.
  }
}

void Store::recall(std::size_t count, const std::function<void(const Fact&)>& learn) {
  const std::lock_guard file_lock(file_mutex_);
  if (!file_) return;
  file_->for_costliest_rows(count, [&](const StoreFile::Row& row) {
    std::vector<Stone> cells;
    for (const char letter : row.position) {
      cells.push_back(letter == 'x' ? Stone::x : letter == 'o' ? Stone::o : Stone::none);
    }
    PackedBoard board;
    try {
      board = PackedBoard::of(Board::from_cells(rules_, cells));
    } catch (const InputError& error) {
      file_->database().fail_as_damaged(row.position + ": " + error.what());
    }
    learn({board, row.bounds, row.nodes});
  });
  file_->for_costliest_family_facts(count, learn);
}

/// A save costs much the same whatever it holds, so the pause follows its time, within limits that
/// bound what a crash can lose. It starts short, so that even a brief run leaves its work behind.
void Store::keep_saving(const std::stop_token& stop) {
  using Seconds = std::chrono::duration<double>;
  using Clock = std::chrono::steady_clock;
  constexpr Seconds kShortest{0.05};
  constexpr Seconds kLongest{30};
  const auto start = Clock::now();
  for (Seconds pause = kShortest; !stop.stop_requested();) {
    {
      std::unique_lock lock(mutex_);
      never_signalled_.wait_for(lock, stop, pause, [] { return false; });
    }
    if (stop.stop_requested()) return;
    const auto before = Clock::now();
    try {
      save_unless_locked();
    } catch (const std::exception&) {
      return;  // The next `add` or `save` throws it.
    }
    const Seconds cheap = 100 * (Clock::now() - before);
    pause = std::clamp(std::min<Seconds>(cheap, (before - start) / 16), kShortest, kLongest);
  }
}

}  // namespace inarow
