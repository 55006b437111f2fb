"""Times the Python module against a loop in C, and a Ceres cost function against AutoDiffCostFunction.

    python wrappers.py [--loopless CMD] [--target native] [--instances N] [--no-ceres] [NAME...]

Needs NumPy, pip, setuptools and Ceres. Contestants take turns, and the best time of each counts.
"""

import argparse
import ctypes
import importlib
import re
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent
KERNELS = ["matvec8", "kalman_predict6", "reproject", "quadrotor"]
CFLAGS = ["-O2", "-march=native", "-fno-math-errno"]
TURNS, CALLS = 60, 200


def run(*command):
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout


def c_loop(folder, name, arrays):
    """A loop over the kernel of STEM.c, whose parameters are as large as the arrays' instances."""
    prototype = re.search(rf"void {name}\((.*)\);", (folder / f"{name}.h").read_text())[1]
    arguments = [
        f"p[{k}] + b * {array[0].size}" if "*" in parameter else f"p[{k}][b]"
        for k, (parameter, array) in enumerate(zip(prototype.split(","), arrays, strict=True))
    ]
    (folder / "loop.c").write_text(
        f'#include "{name}.h"\nvoid loop(size_t n, double *const *restrict p) {{\n'
        f"  for (size_t b = 0; b < n; b++) {name}({', '.join(arguments)});\n}}\n"
    )
    library = folder / "loop.so"
    run("cc", *CFLAGS, "-shared", "-fPIC", folder / "loop.c", folder / f"{name}.c", "-o", library, "-lm")
    loop = ctypes.CDLL(library).loop
    pointers = (ctypes.c_void_p * len(arrays))(*[array.ctypes.data for array in arrays])
    return lambda: loop(ctypes.c_size_t(len(arrays[0])), pointers)


def python_row(options, folder, name):
    source = HERE / "kernels" / f"{name}.mx"
    run(options.loopless, "compile", source, "--wrap=python", "--target", options.target, "-o", folder)
    site = folder / "site"
    run(sys.executable, "-m", "pip", "install", "-q", "--no-build-isolation", "--no-deps", "-t", site, folder)
    sys.path.append(str(site))
    kernel = getattr(importlib.import_module(name), name)

    parameters = kernel.__doc__.split("Returns")[0]
    shapes = [map(int, axes.split(",")[1:]) for axes in re.findall(r"shape \((.*)\)", parameters)]
    random, n = np.random.default_rng(1), options.instances
    many = [random.uniform(0.5, 1, (n, *shape)) for shape in shapes]
    one = [array[0] for array in many]
    out = kernel(*many)
    contestants = [
        (c_loop(folder, name, many + list(out if isinstance(out, tuple) else [out])), 1, n),
        (lambda: kernel(*many), 1, n),
        (lambda: kernel(*many, out=out), 1, n),
        (lambda: kernel(*one), CALLS, CALLS),
    ]
    times = [
        [timeit.timeit(work, timer=time.thread_time, number=calls) / count * 1e9 for work, calls, count in contestants]
        for _ in range(TURNS)
    ]
    c, fresh, given, single = np.min(times, axis=0)
    return f"| `{name}` | {c:.1f} | {single - c:.0f} | {fresh / c:.2f} | {given / c:.2f} |"


def ceres_rows(options, folder):
    source = HERE.parents[1] / "examples" / "bundle_adjustment" / "reprojection.mx"
    run(options.loopless, "compile", source, "--wrap=ceres", "--target", options.target, "-o", folder)
    run("cc", *CFLAGS, "-O3", "-c", folder / "reprojection.c", "-o", folder / "ours.o")
    eigen = run("pkg-config", "--cflags", "eigen3").split()
    run("c++", *CFLAGS, "-O3", "-DNDEBUG", "-std=c++17", *eigen, "-I", folder, HERE / "ceres_timer.cpp",
        folder / "ours.o", "-lceres", "-lglog", "-o", folder / "timer")
    return run(folder / "timer")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loopless", default=HERE.parents[1] / "bin" / "loopless")
    parser.add_argument("--target", default="native")
    parser.add_argument("--instances", type=int, default=10_000)
    parser.add_argument("--no-ceres", action="store_true")
    parser.add_argument("names", nargs="*", default=KERNELS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        print("| Kernel | C loop ns | One call, ns above that | Many, against the loop | With `out` |")
        print("| --- | ---: | ---: | ---: | ---: |")
        for name in options.names:
            print(python_row(options, Path(scratch, name), name), flush=True)
        if not options.no_ceres:
            print("\n| `Evaluate` | `AutoDiffCostFunction` ns | loopless ns | Speed-up |")
            print("| --- | ---: | ---: | ---: |")
            print(ceres_rows(options, Path(scratch, "ceres")), end="")


if __name__ == "__main__":
    main()
