"""Races F * P * F' + Q against LIBXSMM at every size from 4 to 48.

    python sizes.py [--loopless CMD] [--chart FILE.svg] [--build-only] [SIZE...]
"""

import argparse
import statistics
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.dont_write_bytecode = True
import race  # noqa: E402

MODEL = race.HERE / "harder" / "kalman_predict20"


def resized(suffix, size):
    """One of the model's files, with another size in place of its own."""
    return MODEL.with_suffix(suffix).read_text().replace("20", str(size))


def prepare(loopless, sizes, folder):
    """A race for each size. All our kernels are in one file, which is compiled once by each compiler."""
    path = folder / "predictions.mx"
    path.write_text("\n".join(resized(".mx", size) for size in sizes))
    source = race.generated(loopless, "native", path)
    for size in sizes:
        head = race.SIGNATURE.replace("contestant", f"contestant{size}")
        source += f"{head} {{ kalman_predict{size}(in[0], in[1], in[2], out[0]); }}\n"
    with ThreadPoolExecutor(2) as pool:
        libraries = list(pool.map(lambda compilers: race.library(compilers[0], source, ".c"), race.COMPILERS))
    contests = {}
    for size in sizes:
        stem = folder / f"kalman_predict{size}"
        for suffix in (".py", ".c"):
            stem.with_suffix(suffix).write_text(resized(suffix, size))
        contests[size] = race.Race(stem.with_suffix(".mx"))
        contests[size].entrants += [("native", library[f"contestant{size}"]) for library in libraries]
    return contests


def chart(ratios):
    left, top, unit, pitch = 40, 40, 90, 16
    base = top + unit * max(2, *ratios.values())
    right = left + pitch * len(ratios)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{right + 80}" height="{base + 44:.0f}" font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        "<text x=\"8\" y=\"18\">Speed-up of --target native on F * P * F' + Q, in throughput</text>",
    ]
    for index, (size, ratio) in enumerate(ratios.items()):
        x, y = left + pitch * index, base - unit * ratio
        parts += [
            f'<rect x="{x}" y="{y:.0f}" width="{pitch - 3}" height="{base - y:.0f}" fill="#2f6ba3"/>',
            f'<text x="{x + 6}" y="{y - 3:.0f}" text-anchor="middle" font-size="9">{ratio:.1f}</text>',
            f'<text x="{x + 6}" y="{base + 13:.0f}" text-anchor="middle" font-size="10">{size}</text>',
        ]
    parts += [
        f'<path d="M{left - 6} {base - unit:.0f}H{right + 4}" stroke="black" stroke-dasharray="3"/>',
        f'<text x="{right + 8}" y="{base - unit + 4:.0f}">LIBXSMM</text>',
        f'<text x="{(left + right) / 2:.0f}" y="{base + 34:.0f}" text-anchor="middle">rows and columns</text>',
    ]
    return "\n".join([*parts, "</svg>\n"])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sizes", nargs="*", type=int, default=range(4, 49))
    parser.add_argument("--loopless", default="bin/loopless")
    parser.add_argument("--chart", type=Path)
    parser.add_argument("--build-only", action="store_true", help="fill the cache of builds, and time nothing")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        contests = prepare(options.loopless, options.sizes, Path(folder))
    if options.build_only:
        return
    timer = race.load_timer()
    print(f"{'size':>4}{'xsmm ns':>13}{'native ns':>13}{'speed-up':>10}{'in latency':>12}")
    ratios = {}
    for size, contest in contests.items():
        # No contestant's time depends on the numbers, so one draw is enough.
        times = contest.heat(timer)
        ratios[size], in_latency = race.speed_up(times, "native")
        print(f"{size:4}{times['xsmm'].throughput:13.1f}{times['native'].throughput:13.1f}{ratios[size]:10.2f}{in_latency:12.2f}", flush=True)
    print(f"throughput against LIBXSMM: geomean {statistics.geometric_mean(ratios.values()):.2f} worst {min(ratios.values()):.2f}")
    if options.chart:
        options.chart.write_text(chart(ratios))


if __name__ == "__main__":
    main()
