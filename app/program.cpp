#include "app/program.hpp"

#include <malloc.h>

#include <exception>
#include <map>

#include "app/console.hpp"
#include "parallel/machine.hpp"
#include "parallel/stack.hpp"

namespace inarow::app {
namespace {

int exit_code(Status status) {
  using enum Status;
  const std::map<Status, int> codes{
      {done, 0}, {fault_found, 1}, {bad_input, 2}, {limit_reached, 3}, {contradiction, 4}};
  return status == interrupted ? 128 + interrupting_signal() : codes.at(status);
}

Status run(int argc, char** argv) {
  try {
    return with_stack(kLeastStackBytes, [&] { return run_command_line(argc, argv); });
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

int run_program(int argc, char** argv) {
#ifdef M_ARENA_MAX
  // Otherwise each thread's first allocation reserves 64 MiB of the address space.
  if (address_space_limit()) mallopt(M_ARENA_MAX, 1);
#endif
  catch_interrupts();
  return exit_code(run(argc, argv));
}

}  // namespace inarow::app
