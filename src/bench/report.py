"""Runs the race for native, avx2 and portable, and prints the tables of docs/performance.md.

    python report.py [--loopless CMD] [--chart FILE.svg]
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


class Row(NamedTuple):
    name: str
    casadi_operations: int
    operations: int
    times: dict  # for each target, each contestant's nanoseconds in that race
    code_bytes: int
    compile_seconds: float
    is_dense: bool

    def speed_up(self, target):
        """Portable code is scalar C, so its rival is CasADi alone."""
        times = self.times[target]
        rivals = ["casadi"] if target == "portable" else ["casadi", "eigen"]
        return min(times[rival] for rival in rivals if rival in times) / times["loopless"]


def peak_gflops(timer):
    peak = race.library("gcc", (race.HERE / "peak.c").read_text(), ".c")
    arrays = race.aligned(8, 1), race.aligned(8, 1)
    arguments = race.pointers(arrays[:1]), race.pointers(arrays[1:]), ctypes.c_long(100)
    seconds = min(timer(peak.contestant, *arguments) for _ in range(200))
    return ctypes.c_long.in_dll(peak, "PEAK_FLOPS").value / seconds / 1e9


def measure(loopless, path, targets, timer):
    races = {t: race.race(argparse.Namespace(loopless=loopless, target=t), path, timer) for t in targets}
    with tempfile.TemporaryDirectory() as folder:
        command = [*shlex.split(loopless), "compile", path, "-o", folder, "--target"]
        operations = int(re.search(r": (\d+) operation", subprocess.check_output([*command, "portable"], text=True))[1])
        subprocess.check_output([*command, "native"])
        start = time.perf_counter()
        subprocess.run(["gcc", "-O3", "-march=native", "-c", f"{path.stem}.c", "-o", "kernel.o"], cwd=folder, check=True)
        seconds = time.perf_counter() - start
        size = int(subprocess.check_output(["size", "kernel.o"], cwd=folder, text=True).splitlines()[1].split()[0])
    times = {target: best for target, (_, best) in races.items()}
    return Row(path.stem, races["native"][0], operations, times, size, seconds, path.with_suffix(".cpp").exists())


def table(heads, lines):
    rule = ["---", *["---:"] * (len(heads) - 1)]
    print("", *(f"| {' | '.join(cells)} |" for cells in (heads, rule, *lines)), sep="\n")


def print_tables(rows, targets, peak):
    def speed(row):
        times = (f"{row.times['native'][n]:.1f}" if n in row.times["native"] else "" for n in ("casadi", "eigen", "loopless"))
        return [f"`{row.name}`", *times, *(f"{row.speed_up(target):.2f}" for target in targets)]

    def cost(row):
        share = f"{row.operations / row.times['native']['loopless'] / peak:.0%}" if row.is_dense else ""
        counts = map(str, (row.casadi_operations, row.operations))
        return [f"`{row.name}`", *counts, share, f"{row.code_bytes / 1000:.1f}", f"{row.compile_seconds:.2f}"]

    means = [f"**{statistics.geometric_mean(row.speed_up(target) for row in rows):.2f}**" for target in targets]
    heads = ["Kernel", "CasADi ns", "Eigen ns", "`native` ns", *(f"`{target}` speed-up" for target in targets)]
    table(heads, [*map(speed, rows), ["geometric mean", "", "", "", *means]])
    table(["Kernel", "CasADi operations", "Our operations", "Share of peak", "Code kB", "gcc s"], map(cost, rows))
    print(f"\nThe peak is {peak:.0f} GFLOP/s.")


def chart(rows):
    left, unit, pitch = 140, 130, 22
    rows = sorted(rows, key=lambda row: -row.speed_up("native"))
    width, height = left + unit * rows[0].speed_up("native") + 60, pitch * len(rows) + 62
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height}" font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="{left}" y="18">Speed-up of --target native</text>',
    ]
    for index, row in enumerate(rows):
        top, length = 30 + pitch * index, unit * row.speed_up("native")
        parts += [
            f'<text x="{left - 8}" y="{top + 13}" text-anchor="end">{row.name}</text>',
            f'<rect x="{left}" y="{top}" width="{length:.0f}" height="17" fill="#4c8bc4"/>',
            f'<text x="{left + length + 6:.0f}" y="{top + 13}">{row.speed_up("native"):.2f}</text>',
        ]
    parts += [
        f'<path d="M{left + unit} 26V{height - 26}" stroke="black" stroke-dasharray="3"/>',
        f'<text x="{left + unit}" y="{height - 10}" text-anchor="middle">the faster of Eigen and CasADi</text>',
    ]
    return "\n".join([*parts, "</svg>\n"])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--loopless", default="bin/loopless")
    parser.add_argument("--targets", nargs="*", default=["avx2", "portable"], help="those to race besides native")
    parser.add_argument("--chart", type=Path)
    options = parser.parse_args()
    targets = ["native", *options.targets]
    timer = race.load_timer()
    rows = [measure(options.loopless, path, targets, timer) for path in sorted((race.HERE / "kernels").glob("*.mx"))]
    print_tables(rows, targets, peak_gflops(timer))
    if options.chart:
        options.chart.write_text(chart(rows))


if __name__ == "__main__":
    main()
