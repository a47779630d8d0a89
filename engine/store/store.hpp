#pragma once

#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <thread>

#include "core/search/job.hpp"
#include "engine/store/store_file.hpp"

namespace inarow {

/// Proved bounds that outlast the process. Any thread may use it. A thread of its own writes them
/// in batches, so that no search waits for the disk. Everything throws as StoreFile does.
class Store final : public FactStore {
 public:
  /// A missing or empty file is left so until there is a fact to save, so that a refusal leaves
  /// nothing.
  Store(const std::string& path, const Rules& rules);

  /// For a file that nobody changes.
  struct ReadOnly {};
  Store(const std::string& path, const Rules& rules, ReadOnly tag);

  Store(Store&&) = delete;

  /// It saves, but cannot report a failure.
  ~Store() override;

  std::string name() const override { return name_; }
  Bounds find(const PackedBoard& board) override;
  bool is_read_only() const override { return is_read_only_; }
  void add(const Fact& fact) override;
  void save() override;
  void recall(std::size_t count, const std::function<void(const Fact&)>& learn) override;

  /// Makes it now, so that any fault of it is known.
  void make_file();

  /// Saves, and makes the file as small as it can be.
  void compact();

 private:
  StoreFile& made_file();
  void save_unless_locked();
  void keep_saving(const std::stop_token& stop);

  std::string name_;
  Rules rules_;
  std::vector<Cells> symmetries_ = symmetries_of(rules_);
  bool is_read_only_ = false;

  std::mutex file_mutex_;  // taken before the other
  std::optional<StoreFile> file_;
  Stopwatch clock_;
  std::optional<double> locked_since_;

  std::mutex mutex_;
  std::multimap<std::string, Fact> unsaved_;
  std::exception_ptr failure_;
  std::condition_variable_any never_signalled_;
  std::jthread writer_;
  double next_try_ = 0;  // to start the writer, or else to save without one
};

}  // namespace inarow
