#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

#include "engine/facts.hpp"

struct sqlite3;
struct sqlite3_stmt;

// SQLite, with its errors as exceptions that name the file: LimitError where the disk or a lock is
// to blame, and otherwise InputError.
namespace inarow {

class Database {
 public:
  enum class Access {
    peek,  ///< It takes no lock and changes nothing, even to recover from a crash.
    existing,
    create,
  };

  Database(std::string path, Access access);

  /// Throws InputError unless the folder of this file can be written.
  static void need_right_to_make(const std::string& path);

  void run(const char* statements);

  /// The first value that a statement gives, or 0.
  std::int64_t number(const char* statement);

  /// For work that goes through the whole file. Throws Stopped on an interrupt of the BusyTimeout.
  void run_interruptibly(const std::function<void()>& work);

  /// Writing also takes a journal beside the file, and so the right to write to its folder.
  bool is_read_only() const;

  /// As errors call it. At first it is the path.
  const std::string& name() const { return name_; }
  void set_name(std::string name) { name_ = std::move(name); }

  [[noreturn]] void fail_as_damaged(std::string_view cause) const;

 private:
  friend class Query;

  struct Close {
    void operator()(sqlite3* connection) const;
  };

  void open(const std::string& uri, int flags);
  void check(int status) const;

  std::string name_;
  std::unique_ptr<sqlite3, Close> connection_;
};

/// SQLite does not notice a changed digit, and that would be a wrong answer. This is FNV-1a.
std::int64_t checksum(std::string_view text);

class Query {
 public:
  using Value = std::variant<std::int64_t, std::string_view>;

  Query(Database& database, const char* statement);

  /// Starts again with these parameters, and says whether there is a row.
  bool start(std::initializer_list<Value> values = {});
  bool next();

  /// Gives up the lock that reading holds.
  void stop();

  std::int64_t number(int column) const;
  std::string text(int column) const;

 private:
  struct Finalise {
    void operator()(sqlite3_stmt* statement) const;
  };

  Database& database_;
  std::unique_ptr<sqlite3_stmt, Finalise> statement_;
};

/// It holds the lock for writing, and undoes everything unless it is committed.
class Transaction {
 public:
  explicit Transaction(Database& database) : database_(database) {
    database.run("BEGIN IMMEDIATE");
  }
  Transaction(Transaction&&) = delete;
  ~Transaction();

  void commit();

 private:
  Database& database_;
  bool is_committed_ = false;
};

}  // namespace inarow
