#include "engine/store/database.hpp"

#include <fcntl.h>
#include <sqlite3.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>
#include <thread>

#include "engine/store/busy_timeout.hpp"

namespace inarow {
namespace {

/// As a URI, no file's name is taken for one of SQLite's own, such as `:memory:`.
std::string uri_of(const std::string& path) {
  std::string uri = "file://";
  for (const char c : std::filesystem::absolute(path).string()) {
    uri += c == '%' ? "%25" : c == '?' ? "%3f" : c == '#' ? "%23" : std::string(1, c);
  }
  return uri;
}

thread_local Stopwatch wait_clock;

int wait_for_lock(void* /*context*/, int attempts) {
  if (attempts == 0) wait_clock = {};
  if (!BusyTimeout::may_wait(wait_clock.seconds())) return 0;
  std::this_thread::sleep_for(std::chrono::milliseconds(std::min(attempts + 1, 10)));
  return 1;
}

/// The error that making a file beside this one would meet, or 0.
int error_of_folder(const std::filesystem::path& file) {
  return faccessat(AT_FDCWD, file.parent_path().c_str(), W_OK | X_OK, AT_EACCESS) == 0 ? 0 : errno;
}

}  // namespace

void Database::Close::operator()(sqlite3* connection) const { sqlite3_close_v2(connection); }

Database::Database(std::string path, Access access) : name_(std::move(path)) {
  if (access == Access::peek) {
    open(uri_of(name_) + "?immutable=1", SQLITE_OPEN_READONLY);
  } else {
    open(uri_of(name_),
         SQLITE_OPEN_READWRITE | (access == Access::create ? SQLITE_OPEN_CREATE : 0));
  }
}

void Database::open(const std::string& uri, int flags) {
  sqlite3* connection = nullptr;
  const int status = sqlite3_open_v2(uri.c_str(), &connection, flags | SQLITE_OPEN_URI, nullptr);
  connection_.reset(connection);
  // SQLite reports only its last try, which is to read a file that it could not make.
  if (status == SQLITE_CANTOPEN && (flags & SQLITE_OPEN_CREATE) != 0) need_right_to_make(name_);
  check(status);
  sqlite3_busy_handler(connection, wait_for_lock, nullptr);
  // The file may come from anyone, so no code in it is run.
  for (const int feature : {SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW}) {
    sqlite3_db_config(connection, feature, 0, nullptr);
  }
}

void Database::need_right_to_make(const std::string& path) {
  if (const int error = error_of_folder(std::filesystem::absolute(path))) {
    throw InputError("cannot make the store '" + path +
                     "': " + std::generic_category().message(error));
  }
}

void Database::run(const char* statements) {
  check(sqlite3_exec(connection_.get(), statements, nullptr, nullptr, nullptr));
}

std::int64_t Database::number(const char* statement) {
  Query query(*this, statement);
  return query.start() ? query.number(0) : 0;
}

void Database::run_interruptibly(const std::function<void()>& work) {
  constexpr int kStepsBetweenLooks = 10'000;
  const auto is_interrupted = [](void* /*context*/) {
    return BusyTimeout::is_interrupted() ? 1 : 0;
  };
  const auto stop_looking = [](sqlite3* open) {
    sqlite3_progress_handler(open, 0, nullptr, nullptr);
  };
  const std::unique_ptr<sqlite3, decltype(stop_looking)> looking(connection_.get(), stop_looking);
  sqlite3_progress_handler(looking.get(), kStepsBetweenLooks, is_interrupted, nullptr);
  work();
}

bool Database::is_read_only() const {
  return sqlite3_db_readonly(connection_.get(), "main") != 0 ||
         error_of_folder(sqlite3_db_filename(connection_.get(), "main")) != 0;
}

void Database::fail_as_damaged(std::string_view cause) const {
  throw InputError("the store '" + name_ + "' is damaged: " + std::string(cause));
}

void Database::check(int status) const {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  std::string cause = sqlite3_errmsg(connection_.get());
  if (status == SQLITE_INTERRUPT) throw Stopped();
  if (status == SQLITE_BUSY && wait_clock.seconds() < BusyTimeout::kMostSeconds)
    throw StoreLocked("the store '" + name_ + "' is locked by another program");
  if (status == SQLITE_NOMEM) throw std::bad_alloc();
  if (status == SQLITE_NOTADB) throw InputError("'" + name_ + "' is not a store");
  if (status == SQLITE_CORRUPT || status == SQLITE_ERROR || status == SQLITE_CONSTRAINT) {
    fail_as_damaged(cause);
  }
  const int system = sqlite3_system_errno(connection_.get());
  if (system != 0 && (status == SQLITE_IOERR || status == SQLITE_CANTOPEN)) {
    cause = std::generic_category().message(system);
  }
  if (status == SQLITE_CANTOPEN)
    throw InputError("cannot open the store '" + name_ + "': " + cause);
  throw LimitError("cannot write to the store '" + name_ + "', or read it: " + cause);
}

void Query::Finalise::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

std::int64_t checksum(std::string_view text) {
  std::uint32_t hash = 2166136261;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619;
  return static_cast<std::int32_t>(hash);
}

Query::Query(Database& database, const char* statement) : database_(database) {
  sqlite3_stmt* prepared = nullptr;
  database.check(sqlite3_prepare_v2(database.connection_.get(), statement, -1, &prepared, nullptr));
  statement_.reset(prepared);
}

bool Query::start(std::initializer_list<Value> values) {
  stop();
  int index = 0;
  for (const Value& value : values) {
    const auto* const text = std::get_if<std::string_view>(&value);
    database_.check(
        text != nullptr
            ? sqlite3_bind_text64(statement_.get(), ++index, text->data(), text->size(),
                                  SQLITE_TRANSIENT,  // NOLINT(performance-no-int-to-ptr)
                                  SQLITE_UTF8)
            : sqlite3_bind_int64(statement_.get(), ++index, std::get<0>(value)));
  }
  return next();
}

bool Query::next() {
  const int status = sqlite3_step(statement_.get());
  database_.check(status);
  return status == SQLITE_ROW;
}

void Query::stop() { sqlite3_reset(statement_.get()); }

std::int64_t Query::number(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

std::string Query::text(int column) const {
  const unsigned char* const text = sqlite3_column_text(statement_.get(), column);
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

Transaction::~Transaction() {
  try {
    if (!is_committed_) database_.run("ROLLBACK");
  } catch (const std::exception&) {
    // SQLite has rolled back by itself, or will when the file is next opened.
  }
}

void Transaction::commit() {
  database_.run("COMMIT");
  is_committed_ = true;
}

}  // namespace inarow
