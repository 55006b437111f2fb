#!/usr/bin/env python3
"""Times UIR chains of 100,000 and 1,000,000 statements. Fails if the longer takes over 15 times as long."""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIZES = (100_000, 1_000_000)
MOST_RATIO = 15


def arithmetic(statements):
    yield "%b = buffer 1 dtype=i32 slot=0 data=[1]"
    yield "%cell = shrink %b 0 shape=[]"
    yield "%x0 = load %cell"
    value = 1
    for n in range(1, statements + 1):
        yield f"%x{n} = add %x{n - 1} {n}" if n % 2 else f"%x{n} = mul %x{n - 1} 3"
        value = (value + n if n % 2 else value * 3) % 2**32
    yield f"%s = store %cell %x{statements}"
    yield "%b1 = after %b %s"
    yield f"%t = assert %x{statements} {value - 2**32 if value >= 2**31 else value}"


def stores(statements):
    count = statements // 3
    yield "%b0 = buffer 1000000 dtype=i32 slot=0"
    for n in range(1, count + 1):
        yield f"%cell{n} = shrink %b{n - 1} {n} shape=[]"
        yield f"%s{n} = store %cell{n} {n}"
        yield f"%b{n} = after %b{n - 1} %s{n}"
    yield f"%first = shrink %b{count} 1 shape=[]"
    yield "%x = load %first"
    yield "%t = assert %x 1"


def seconds(command):
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loopless", default=Path(__file__).resolve().parents[2] / "bin/loopless")
    loopless = parser.parse_args().loopless
    print("| Chain | Command |", *(f"{size:,} |" for size in SIZES), "Ratio |")
    print("| --- | --- | ---: | ---: | ---: |")
    worst = 0
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / f"{size}.uir" for size in SIZES]
        for chain in (arithmetic, stores):
            for path, size in zip(paths, SIZES):
                path.write_text("\n".join(chain(size)) + "\n")
            for verb in ("run", "render"):
                short, long = (seconds([loopless, verb, path]) for path in paths)
                worst = max(worst, long / short)
                print(f"| {chain.__name__} | `{verb}` | {short:.2f} s | {long:.2f} s | {long / short:.1f} |", flush=True)
    if worst > MOST_RATIO:
        sys.exit(f"ten times the statements took {worst:.1f} times as long; the most allowed is {MOST_RATIO}")


if __name__ == "__main__":
    main()
