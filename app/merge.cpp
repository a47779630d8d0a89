#include <list>

#include "app/console.hpp"
#include "engine/store/store_file.hpp"
#include "formats/distinct_files.hpp"
#include "formats/output_file.hpp"

namespace inarow::app {
namespace {

/// All or nothing. Returns the rows that were read, and those that told something new.
std::pair<std::uint64_t, std::uint64_t> add_all(std::list<StoreFile>& sources, StoreFile& target) {
  std::uint64_t rows = 0;
  std::uint64_t added = 0;
  Transaction transaction(target.database());
  for (StoreFile& source : sources) {
    if (is_same_file(source.name(), target.name())) continue;
    const std::string name = fmt::format("'{}'", source.name());
    const auto count = [&](bool is_new) {
      if (interrupted()) throw Stopped();
      ++rows;
      added += is_new ? 1 : 0;
    };
    source.for_each_row([&](const StoreFile::Row& row) { count(target.add(row, name)); });
    source.for_each_family_fact(
        [&](const Fact& fact) { count(target.add_family_fact(fact, name)); });
  }
  transaction.commit();
  return {rows, added};
}

}  // namespace

Status merge(const Arguments& arguments) {
  std::list<StoreFile> sources;
  std::vector<std::string> paths = arguments.stores;
  const bool is_new = StoreFile::is_yet_to_be_made(arguments.store);
  if (!is_new) paths.push_back(arguments.store);
  for (const std::string& path : paths) {
    const std::string& game = sources.emplace_back(path, std::nullopt).game();
    if (game == sources.front().game()) continue;
    throw InputError(fmt::format("the store '{}' is of {}, and '{}' of {}", path, game,
                                 sources.front().name(), sources.front().game()));
  }
  // A new store gets its name only once it is whole, so that a refusal leaves none.
  std::optional<OutputFile> draft;
  if (is_new) draft.emplace(arguments.store);
  StoreFile target(draft ? draft->working_path() : arguments.store, sources.front().game());
  if (target.database().is_read_only())
    throw InputError(fmt::format("the store '{}' is read-only", arguments.store));
  target.database().set_name(arguments.store);
  try {
    const auto [rows, added] = add_all(sources, target);
    if (draft) draft->commit();
    print(arguments.json ? json_text({{"rows", rows}, {"added", added}}) + '\n'
                         : fmt::format("Merged {}, of which {} told something new.\n",
                                       counted(rows, "row"), with_commas(added)));
    return Status::done;
  } catch (const Stopped&) {
    complain("interrupted, so nothing was merged");
    return Status::interrupted;
  }
}

}  // namespace inarow::app
