#include "api/error.hpp"
#include "engine/families.hpp"
#include "python/bindings.hpp"

PYBIND11_MODULE(_core, module) {
  namespace py = pybind11;
  static const py::handle input_error =
      py::exception<inarow::InputError>(module, "InputError", PyExc_ValueError).release();
  input_error.attr("code") = inarow::api::name_of(inarow::Refusal::Code::bad_input);
  // NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 gives the signature
  py::register_exception_translator([](std::exception_ptr thrown) {
    try {
      if (thrown) std::rethrow_exception(thrown);
    } catch (const inarow::InputError& error) {
      const py::object raised =
          input_error(py::bytes(error.what()).attr("decode")("utf-8", "replace"));
      raised.attr("code") = inarow::api::code_of(error);
      PyErr_SetObject(input_error.ptr(), raised.ptr());
    }
  });
  pybind11::register_exception<inarow::LimitError>(module, "LimitError", PyExc_RuntimeError);
  module.attr("version") = INAROW_VERSION;
  module.attr("vectors") = inarow::search_vectors();
  inarow::python::bind_board(module);
  inarow::python::bind_solver(module);
  inarow::python::bind_judge(module);
  inarow::python::bind_proofs(module);
}
