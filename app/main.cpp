#include <exception>
#include <new>

#include "app/commands.hpp"
#include "app/console.hpp"

namespace {

using inarow::app::Status;

int exit_code(Status status) {
  switch (status) {
    case Status::done:
      return 0;
    case Status::fault_found:
      return 1;
    case Status::bad_input:
      return 2;
    case Status::limit_reached:
      return 3;
    case Status::interrupted:
      break;
  }
  return 130;
}

Status run(int argc, char** argv) {
  try {
    return inarow::app::run_command_line(argc, argv);
  } catch (const inarow::InputError& error) {
    inarow::app::complain(error.what());
    return Status::bad_input;
  } catch (const std::bad_alloc&) {
    inarow::app::complain("out of memory");
  } catch (const std::exception& error) {  // A limit of ours, or the system refused a thread.
    inarow::app::complain(error.what());
  }
  return Status::limit_reached;
}

}  // namespace

int main(int argc, char** argv) {
  inarow::app::catch_interrupts();
  return exit_code(run(argc, argv));
}
