// What worker.js calls. Whatever there is to say goes to `send`, as JSON with one key: an `object`
// of the answer, a `refusal`, a `failure`, or `busy`.

#include "api/check.hpp"
#include "api/error.hpp"
#include "app/calls/calls.hpp"
#include "app/wasm/book.hpp"
#include "formats/text.hpp"

namespace inarow::wasm {
namespace {

using SendText = void (*)(const char*);

/// As the server's is by default.
constexpr double kMostSeconds = 10;

struct WorkerState {
  WorkerState(std::size_t table_bytes, bool has_book)
      : pool({.threads = 1, .memory = table_bytes}, table_bytes > 0 ? 1 : 0,
             has_book ? std::make_shared<BuiltInBook>() : nullptr) {}

  calls::SolverPool pool;
  calls::Calls calls{pool, kMostSeconds};
};

std::optional<WorkerState>& worker_state() {
  static std::optional<WorkerState> state;
  return state;
}

/// Runs `work`, which is given a function that sends an object.
void report(SendText send, const auto& work) {
  const auto send_as = [&](const char* key, const Json& value) {
    send(json_text(Json{{key, value}}).c_str());
  };
  try {
    work([&](const Json& object) { send_as("object", object); });
  } catch (const calls::Busy&) {
    send_as("busy", true);
  } catch (const InputError& error) {
    send_as("refusal", api::error_json(error));
  } catch (const std::bad_alloc&) {
    send_as("failure", "the browser gives it no more memory");
  } catch (const std::exception& error) {
    send_as("failure", error.what());
  }
}

/// Throws InputError unless the proof holds. `send` hears how many `lemmas` have been checked.
api::PlayableProof checked_proof(std::string_view text, const calls::Calls::Send& send) {
  int number = 0;
  const auto next_line = [&]() -> std::optional<std::string> {
    if (text.empty()) return std::nullopt;
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    ++number;
    return std::string(line);
  };
  return api::check_for_play({.next_line = next_line,
                              .place = [&] { return fmt::format("line {}", std::max(1, number)); },
                              .on_progress =
                                  [&](std::uint64_t lemmas) {
                                    send({{"lemmas", lemmas}});
                                  }});
}

}  // namespace

extern "C" {

/// With no table, it answers only what needs no long search, and is otherwise `busy`.
void inarow_start(std::size_t table_bytes, bool has_book) {
  worker_state().emplace(table_bytes, has_book);
}

/// One of the calls of docs/serving.md.
void inarow_call(const char* name, const char* body, SendText send) {
  report(send, [&](const calls::Calls::Send& send_object) {
    const auto answer = worker_state()->calls.answer(name, body);
    if (!answer) throw InputError("there is no such call");
    if (const Json* const reply = std::get_if<Json>(&*answer)) return send_object(*reply);
    std::get<calls::Calls::Search> (*answer)({}, send_object);
  });
}

/// Checks a proof whose lines end with LF, and keeps it for the calls `proofs` and `proof`.
void inarow_add_proof(const char* name, const char* text, std::size_t bytes, SendText send) {
  report(send, [&](const calls::Calls::Send& send_object) {
    worker_state()->calls.add_proof(name, checked_proof({text, bytes}, send_object));
  });
}
}

}  // namespace inarow::wasm
