#include "app/batch.hpp"

#include "api/error.hpp"
#include "formats/game_spec.hpp"

namespace inarow::app {

Batch::Batch(const Arguments& arguments)
    : arguments_(arguments),
      file_(*arguments.input, arguments.notation, &interrupted()),
      solver_(arguments.make_solver(file_.notation().rules)),
      progress_(arguments.progress) {
  say_how_it_is_read(file_);
}

Status Batch::run(Request request, const Answerer& answer) {
  if (progress_.is_shown()) {
    request.on_progress = [this](const Progress& now) {
      advise_if_long(now);
      progress_.show(fmt::format("{} answered; {}", with_commas(answered_), describe(now)));
    };
  }
  solver_.run_batch([&]() -> Engine::BatchItem {
    auto record = interrupted() ? std::nullopt : file_.next();
    if (!record) return nullptr;
    return [&, each = std::move(*record)]() mutable {
      return answer_record(std::move(each), request, answer);
    };
  });
  solver_.save();
  return std::max(status_, status_after(false));
}

Batch::Delivery Batch::answer_record(PositionRecord record, const Request& request,
                                     const Answerer& answer) {
  if (record.board && interrupted()) return [this] { has_gap_ = true; };
  if (record.board) try {
      Reading reading{*record.board, record.word, std::move(record.moves)};
      Line line = answer(api::position_of(file_.notation(), std::move(reading)), request);
      auto* const object = std::get_if<Json>(&line.answer);
      std::string text = object != nullptr ? with_how_it_was_read(std::move(*object))
                                           : std::get<std::string>(std::move(line.answer));
      return [this, text = std::move(text), status = status_after(line.is_stopped)] {
        deliver(text, status);
      };
    } catch (const Refusal& refusal) {
      record.error = refusal.what();
      record.error_code = refusal.code;
    }
  return [this, record = std::move(record)] { deliver_error(record); };
}

void Batch::deliver(const std::string& line, Status status) {
  // A reader matches answers to positions by their order.
  if (has_gap_) return;
  if (output_is_terminal()) progress_.clear();
  print(line + '\n');
  status_ = std::max(status_, status);
  ++answered_;
  if (!progress_.is_shown()) return;
  advise_if_long({});
  progress_.show(with_commas(answered_) + " answered");
}

std::string Batch::with_how_it_was_read(Json object) const {
  if (!object.contains("game")) object["game"] = game_name(file_.notation().rules);
  object["format"] = file_.format();
  return json_text(object);
}

void Batch::deliver_error(const PositionRecord& record) {
  const std::string cause = fmt::format("{} ({})", record.error, record.place);
  deliver(arguments_.json ? with_how_it_was_read({{"position", record.word},
                                                  {"error", cause},
                                                  {"code", api::name_of(record.error_code)}})
                          : without_formulas(fmt::format("{} error: {}", record.word, cause)),
          Status::bad_input);
  if (!record.ends_file) return;
  progress_.clear();
  complain_of(record);
}

void Batch::advise_if_long(const Progress& now) {
  progress_.advise([&] { return advice_for(arguments_, solver_, now); });
}

std::vector<std::string> advice_for(const Arguments& arguments, const Engine& solver,
                                    const Progress& now) {
  std::vector<std::string> advice;
  if (arguments.solver.algorithm != "best") {
    advice.emplace_back("--algorithm best, the default, is usually far quicker");
  } else if (!solver.is_tuned()) {
    advice.emplace_back("this game has no tuned path, so only small or late positions will finish");
  }
  if (!arguments.weak) advice.emplace_back("--weak finds only who wins, and is quicker");
  if (now.table_fill > 0.9) advice.emplace_back("the table is full, so more --memory would help");
  if (arguments.store.empty() && solver.resumable() != nullptr)
    advice.emplace_back("with --store FILE, a run that is stopped can be resumed");
  return advice;
}

}  // namespace inarow::app
