#include <malloc.h>

#include <exception>
#include <new>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "core/search/job.hpp"
#include "parallel/machine.hpp"

namespace inarow::app {
namespace {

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
    case Status::contradiction:
      return 4;
    case Status::interrupted:
      break;
  }
  return 128 + interrupting_signal();
}

Status run(int argc, char** argv) {
  try {
    return run_command_line(argc, argv);
  } catch (const Stopped&) {
    complain("interrupted");
  } catch (const InputError& error) {
    complain(error.what());
    if (!interrupted()) return Status::bad_input;
  } catch (const std::logic_error& error) {
    complain(error.what());
    return Status::contradiction;
  } catch (const std::bad_alloc&) {
    complain("out of memory");
  } catch (const std::exception& error) {
    complain(error.what());
  }
  return status_after(true);
}

}  // namespace
}  // namespace inarow::app

int main(int argc, char** argv) {
#ifdef M_ARENA_MAX
  // Otherwise each thread's first allocation reserves 64 MiB of the address space.
  if (inarow::address_space_limit()) mallopt(M_ARENA_MAX, 1);
#endif
  inarow::app::catch_interrupts();
  return inarow::app::exit_code(inarow::app::run(argc, argv));
}
