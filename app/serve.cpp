#include "app/commands.hpp"
#include "app/embedded.hpp"

namespace inarow::app {

Status serve(const Arguments& arguments) {
  return reinterpret_cast<Command>(load_function(Module::server, "inarow_listen"))(arguments);
}

}  // namespace inarow::app
