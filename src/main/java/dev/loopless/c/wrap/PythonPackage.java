package dev.loopless.c.wrap;

import static java.util.stream.Collectors.joining;

import dev.loopless.c.CRenderer;
import dev.loopless.c.Export;
import dev.loopless.c.Preamble;
import dev.loopless.c.name.CNames;
import dev.loopless.matrix.Kernel;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.uir.Layout;
import dev.loopless.uir.UirFunction;
import java.util.ArrayList;
import java.util.List;

/**
 * A folder that pip installs as one extension module. The module has its own copy of each kernel,
 * which takes whole matrices row after row, and so runs on NumPy's arrays where they lie.
 */
final class PythonPackage {
  private static final String PYPROJECT =
      """
      [build-system]
      requires = ["setuptools>=61", "numpy"]
      build-backend = "setuptools.build_meta"

      [project]
      name = "%s"
      version = "0"
      requires-python = ">=3.9"
      dependencies = ["numpy"]
      """;

  private static final String SETUP =
      """
      import sys

      import numpy
      from setuptools import Extension, setup

      if "%1$s" in getattr(sys, "stdlib_module_names", ()):
          sys.exit("Python's own module %1$s would hide this one: rename the source file")

      setup(
          ext_modules=[
              Extension(
                  "%1$s",
                  ["%1$s_python.c", "%1$s_python_kernels.c"],
                  include_dirs=[numpy.get_include()],
                  libraries=[] if sys.platform == "win32" else ["m"],
                  extra_compile_args="%2$s".split(),
              )
          ],
          packages=["%1$s-stubs"],
          package_data={"%1$s-stubs": ["__init__.pyi"]},
          options={"build_ext": {"force": True}},
      )
      """;

  /** The imports have underscores so that no kernel's name hides them. */
  private static final String STUBS =
      """
      import builtins as _b
      import typing as _t

      import numpy as _np
      import numpy.typing as _npt

      class KernelError(_b.ValueError): ...

      class Fields(_b.dict[_b.str, _t.Any]):
          def __getattr__(self, name: _b.str) -> _t.Any: ...
      """;

  private PythonPackage() {}

  static void print(WrapJob job) {
    String module = moduleName(job.stem);
    PythonNames names = new PythonNames("KernelError", "Fields");
    List<UirFunction> kernels = new ArrayList<>();
    List<PythonFunction> functions = new ArrayList<>();
    job.forEachKernel(
        kernel -> {
          Kernel whole = job.variants.simplified(kernel.source().withWholeMatrices());
          Export rows = job.variants.lowered(whole, "loopless_", Layout.ROW);
          kernels.add(rows.kernel());
          functions.add(
              new PythonFunction(
                  names.fresh(whole.name()), rows.kernel().name(), rows.signature()));
        });
    List<String> flags = Preamble.flags(job.target());
    String compilerFlags = "-O2 -g0 -fno-math-errno -fvisibility=hidden " + String.join(" ", flags);
    job.addScript("pyproject.toml", PYPROJECT.formatted(module.replaceAll("^_+|_+$", "")));
    job.addScript("setup.py", SETUP.formatted(module, compilerFlags.strip()));
    job.addScript(
        module + "-stubs/__init__.pyi",
        STUBS + functions.stream().map(PythonFunction::stub).collect(joining()));
    // The kernels are kept apart from Python's headers, whose macros could be users' names.
    job.addCode(
        module + "_python_kernels.c",
        CRenderer.definitions(kernels)
            + PythonFunction.PREFETCH
            + functions.stream().map(PythonFunction::loop).collect(joining()));
    int operands = kernels.stream().mapToInt(each -> each.parameters().size()).max().orElseThrow();
    job.addCode(
        module + "_python.c",
        "#define MODULE \"%s\"\n#define MOST_OPERANDS %s\n\n".formatted(module, operands)
            + WrapText.runtime("python.c")
            + definition(module, functions, flags));
  }

  private static String moduleName(String stem) {
    String module = CNames.identifier(stem);
    if (PythonNames.KEYWORDS.contains(module) || module.matches("numpy|setuptools|pip|_*")) {
      throw new DiagnosticException(
          Diagnostic.error(null, "--wrap python cannot make a module named " + module)
              .withHelp("rename the file or the entry point"));
    }
    return module;
  }

  private static String definition(
      String module, List<PythonFunction> functions, List<String> flags) {
    StringBuilder entries = new StringBuilder();
    StringBuilder methods = new StringBuilder();
    for (int at = 0; at < functions.size(); at++) {
      entries.append(
          """
          static PyObject *call_%1$s(PyObject *module, PyObject *const *args, Py_ssize_t count, PyObject *keywords) {
            (void)module;
            return call_kernel(&kernels[%1$s], args, count, keywords);
          }

          """
              .formatted(at));
      methods.append(functions.get(at).methodRow(at));
    }
    return """

        /* ---- The kernels ---- */

        %sstatic const Kernel kernels[] = {
        %s};

        %sstatic PyMethodDef methods[] = {
        %s  {0}};

        PyMODINIT_FUNC PyInit_%s(void) {
          static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = MODULE, .m_size = -1,
                                           .m_doc = "Kernels compiled by loopless.", .m_methods = methods};
        %s  return make_module(&definition, kernels, %s);
        }
        """
        .formatted(
            functions.stream().map(PythonFunction::tables).collect(joining()),
            functions.stream().map(PythonFunction::kernelRow).collect(joining()),
            entries,
            methods,
            module,
            flags.stream().map(PythonPackage::requireInstructions).collect(joining()),
            functions.size());
  }

  /** Each flag {@code -mx} asks for the processor's feature {@code x}. */
  private static String requireInstructions(String flag) {
    return """
          if (!__builtin_cpu_supports("%1$s"))
            return PyErr_Format(PyExc_ImportError, MODULE " needs a processor with %1$s");
        """
        .formatted(flag.substring(2));
  }
}
