"""Races every kernel on native, avx2 and portable, and prints the tables of docs/performance.md.

    python report.py [--loopless CMD] [--chart FILE.svg] [--build-only] [NAME...]
"""

import argparse
import ctypes
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

sys.dont_write_bytecode = True
import race  # noqa: E402

SUITES = {"kernels": "the first twelve", "harder": "the harder ones"}


class Row(NamedTuple):
    name: str
    suite: str
    casadi_operations: int | None
    operations: int
    times: dict  # each contestant's race.Time
    code_bytes: int
    compile_seconds: float

    def speed_up(self, target):
        """Portable code is scalar C, so its rival is CasADi alone."""
        if target not in self.times:
            return None
        return race.speed_up(self.times, target, ["casadi"] if target == "portable" else race.RIVALS)


def peak_gflops(timer):
    peak = race.library("gcc", (race.HERE / "peak.c").read_text(), ".c")
    arrays = race.aligned(8, 1), race.aligned(8, 1)
    arguments = race.pointers(arrays[:1]), race.pointers(arrays[1:]), ctypes.c_long(100)
    seconds = min(timer.throughput(peak.contestant, *arguments) for _ in range(200))
    return ctypes.c_long.in_dll(peak, "PEAK_FLOPS").value / seconds / 1e9


def empty_call(timer):
    nothing = race.library("gcc", race.SIGNATURE + " {}", ".c").contestant
    return race.best_time(timer, [("empty", (nothing, None, None))])["empty"]


def prepare(loopless, path, targets):
    contest = race.Race(path)
    for target in targets:
        if target != "portable" or contest.function is not None:
            contest.enter(loopless, target)
    return contest


def measure(loopless, contest, timer):
    path = contest.path
    with tempfile.TemporaryDirectory() as folder:
        command = [*shlex.split(loopless), "compile", path, "-o", folder, "--target"]
        operations = int(re.search(r"(\d+) operation", subprocess.check_output([*command, "portable"], text=True))[1])
        subprocess.check_output([*command, "native"])
        start = time.perf_counter()
        subprocess.run(["gcc", "-O3", "-march=native", "-c", f"{path.stem}.c", "-o", "kernel.o"], cwd=folder, check=True)
        seconds = time.perf_counter() - start
        size = int(subprocess.check_output(["size", "kernel.o"], cwd=folder, text=True).splitlines()[1].split()[0])
    casadi_operations = None if contest.function is None else race.operations(contest.function)
    return Row(path.stem, path.parent.name, casadi_operations, operations, contest.run(timer), size, seconds)


def table(heads, lines):
    rule = ["---", *["---:"] * (len(heads) - 1)]
    print("", *(f"| {' | '.join(cells)} |" for cells in (heads, rule, *lines)), sep="\n")


def print_speeds(rows, targets, figure):
    """The figure is "throughput" or "latency"."""
    def cell(pair, digits):
        return "" if pair is None else f"{getattr(pair, figure):.{digits}f}"

    def line(row):
        times = (cell(row.times.get(name), 1) for name in [*race.RIVALS, "native"])
        return [f"`{row.name}`", *times, *(cell(row.speed_up(target), 2) for target in targets)]

    def means(title, some):
        columns = ([getattr(row.speed_up(target), figure) for row in some if target in row.times] for target in targets)
        cells = (f"**{statistics.geometric_mean(column):.2f}**" if column else "" for column in columns)
        return [f"geometric mean of {title}", *[""] * (len(race.RIVALS) + 1), *cells]

    lines = []
    for suite, title in SUITES.items():
        some = [row for row in rows if row.suite == suite]
        lines += [*map(line, some), means(title, some)]
    times = (f"{name} ns" for name in [*race.RIVALS.values(), "`native`"])
    table([figure.capitalize(), *times, *(f"`{target}` speed-up" for target in targets)], [*lines, means("all", rows)])


def print_costs(rows, peak):
    def line(row):
        # Only straight-line dense kernels do a known number of operations at a rate worth comparing.
        is_dense = "xsmm" in row.times or {"casadi", "eigen"} <= row.times.keys()
        share = f"{row.operations / row.times['native'].throughput / peak:.0%}" if is_dense else ""
        counts = str(row.casadi_operations or ""), str(row.operations)
        return [f"`{row.name}`", *counts, share, f"{row.code_bytes / 1000:.1f}", f"{row.compile_seconds:.2f}"]

    table(["Kernel", "CasADi operations", "Our operations", "Share of peak", "Code kB", "gcc s"], map(line, rows))
    print(f"\nThe peak is {peak:.0f} GFLOP/s.")


def chart(rows):
    left, unit, pitch = 140, 130, 24
    rows = sorted(rows, key=lambda row: -row.speed_up("native").throughput)
    width = left + unit * max(2, *(max(row.speed_up("native")) for row in rows)) + 60
    height = pitch * len(rows) + 62
    colours = race.Time("#2f6ba3", "#c2762b")
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height}" font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="8" y="18">Speed-up of --target native, in <tspan fill="{colours.throughput}">throughput</tspan>'
        f' and in <tspan fill="{colours.latency}">latency</tspan></text>',
    ]
    for index, row in enumerate(rows):
        top = 30 + pitch * index
        parts.append(f'<text x="{left - 8}" y="{top + 14}" text-anchor="end">{row.name}</text>')
        for y, ratio, colour in zip((top, top + 10), row.speed_up("native"), colours):
            parts += [
                f'<rect x="{left}" y="{y}" width="{unit * ratio:.0f}" height="9" fill="{colour}"/>',
                f'<text x="{left + unit * ratio + 6:.0f}" y="{y + 8}" font-size="10">{ratio:.2f}</text>',
            ]
    parts += [
        f'<path d="M{left + unit} 26V{height - 26}" stroke="black" stroke-dasharray="3"/>',
        f'<text x="{left + unit}" y="{height - 10}" text-anchor="middle">the fastest of Eigen, CasADi and LIBXSMM</text>',
    ]
    return "\n".join([*parts, "</svg>\n"])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--loopless", default="bin/loopless")
    parser.add_argument("--targets", nargs="*", default=["avx2", "portable"], help="those to race besides native")
    parser.add_argument("--chart", type=Path)
    parser.add_argument("--build-only", action="store_true", help="fill the cache of builds, and time nothing")
    options = parser.parse_args()
    targets = ["native", *options.targets]
    paths = [path for suite in SUITES for path in sorted((race.HERE / suite).glob("*.mx"))]
    contests = [prepare(options.loopless, path, targets) for path in paths if not options.names or path.stem in options.names]
    if options.build_only:
        return
    timer = race.load_timer()
    rows = [measure(options.loopless, contest, timer) for contest in contests]
    for figure in race.Time._fields:
        print_speeds(rows, targets, figure)
    print("\nAn empty call, which every time includes, takes {:.1f} ns, or {:.1f} when it waits.".format(*empty_call(timer)))
    print_costs(rows, peak_gflops(timer))
    if options.chart:
        options.chart.write_text(chart(rows))


if __name__ == "__main__":
    main()
