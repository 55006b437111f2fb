#!/usr/bin/env python3
"""Times commands against an empty Java program, and compile against ten times the work.

Every figure is the best of several runs, taken in turns. Exits with 1 if a ratio misses its target.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from subprocess import PIPE, STDOUT
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
MOST_RUN, MOST_COMPILE, MOST_GROWTH = 5, 20, 12

TEN_LINES = """\
%b = buffer 2 dtype=i32 slot=0 data=[3 4]
%first = shrink %b 0 shape=[]
%second = shrink %b 1 shape=[]
%x = load %first
%y = load %second
%product = mul %x %y
%sum = add %product 5
%s = store %first %sum
%b1 = after %b %s
%t = assert %sum 17
"""

# Each body is compiled for a small and a large N, which give about ten times the operations.
GROWING = {
    "product": ("A::SMatrix{N,N}, B::SMatrix{N,N}", "A * B * A'", 24, 52),
    "chain": ("x::SVector{4}", "for k in 1:N\n x = x + x[[2, 3, 4, 1]] .* x / k\nend\nx", 3000, 30000),
    "gradient": (
        "x::SVector{6}",
        "y = x\nfor k in 1:N\n y = y + sin.(y[[2, 3, 4, 5, 6, 1]]) / k\nend\nderiv(y ⋅ y, x)",
        600,
        6000,
    ),
}


class Cost(NamedTuple):
    seconds: float
    kibibytes: int
    output: str


def once(command, cpu):
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=PIPE, stderr=STDOUT, encoding="utf-8") as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    elapsed = time.perf_counter() - start
    if process.returncode:
        sys.exit(f"failed: {' '.join(map(str, command))}\n{output}")
    return Cost(usage.ru_utime + usage.ru_stime if cpu else elapsed, usage.ru_maxrss, output)


def best(commands, rounds, cpu):
    turns = [[once(command, cpu) for command in commands] for _ in range(rounds)]
    return [min(costs) for costs in zip(*turns)]


def empty_java(folder):
    tools = Path(os.environ["JAVA_HOME"], "bin") if os.environ.get("JAVA_HOME") else Path()
    (folder / "Empty.java").write_text("class Empty { public static void main(String[] a) {} }")
    subprocess.run([tools / "javac", folder / "Empty.java"], check=True)
    return [tools / "java", "-cp", folder, "Empty"]


def start_up(arguments, folder):
    (folder / "ten.uir").write_text(TEN_LINES)
    rows = {"run ten.uir": (MOST_RUN, [arguments.loopless, "run", folder / "ten.uir"])}
    for kernel in sorted((HERE / "kernels").glob("*.mx")):
        for target in arguments.targets:
            command = [arguments.loopless, "compile", kernel, "--target", target, "-o", folder]
            rows[f"compile {kernel.stem} {target}"] = (MOST_COMPILE, command)
    commands = [empty_java(folder)] + [command for _, command in rows.values()]
    empty, *costs = best(commands, arguments.rounds, arguments.cpu)
    print(f"{'empty Java program':36}{empty.seconds * 1000:6.0f} ms")
    for (name, (most, _)), cost in zip(rows.items(), costs):
        ratio = cost.seconds / empty.seconds
        print(f"{name:36}{cost.seconds * 1000:6.0f} ms {ratio:5.1f}×  (at most {most})")
        yield ratio <= most


def growth(arguments, folder):
    for name, (parameters, body, *sizes) in GROWING.items():
        files = [folder / f"{name}{size}.mx" for size in sizes]
        for file, size in zip(files, sizes):
            text = f"const N = {size}\n@matexpr function f({parameters})\n{body}\nend\n"
            file.write_text(text, encoding="utf-8")
        for target in arguments.targets:
            command = [arguments.loopless, "compile", "--target", target, "-o", folder]
            small, large = best([command + [file] for file in files], 1, arguments.cpu)
            few, many = (int(re.search(r"(\d+) operations", cost.output)[1]) for cost in (small, large))
            times, memory = large.seconds / small.seconds, large.kibibytes / small.kibibytes
            print(
                f"{name + ' ' + target:20}{few:7} → {many:7} operations: {large.seconds:5.1f} s, "
                f"{times:4.1f}× the time, {memory:4.1f}× the memory  (at most {MOST_GROWTH})"
            )
            yield max(times, memory) <= MOST_GROWTH


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loopless", default=HERE.parents[1] / "bin" / "loopless")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--targets", nargs="+", default=["portable", "native"])
    parser.add_argument("--cpu", action="store_true", help="count CPU time, on a busy machine")
    parser.add_argument("--only", choices=["start-up", "growth"])
    arguments = parser.parse_args()
    met = []
    with tempfile.TemporaryDirectory() as folder:
        for name, part in (("start-up", start_up), ("growth", growth)):
            if arguments.only in (None, name):
                met.extend(part(arguments, Path(folder)))
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
