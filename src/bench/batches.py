"""Times `compile --batch` per instance: in cache against a loop over the faster rival, then out of cache.

    python batches.py --loopless CMD [--target native] [NAME...]

Needs what race.py does. Each batch is built by gcc and clang and its faster build counts; the runs out of
cache use gcc with OpenMP. Results are checked against CasADi before they are reported.
"""

import argparse
import ctypes
import statistics
import sys
from ctypes import c_size_t

import numpy as np

sys.dont_write_bytecode = True
import race

KERNELS = ["reproject", "quadrotor", "neohookean", "arm7", "kalman_update9x3"]
IN_CACHE = (200, 256)  # the second puts every row of an instance in the same cache sets
OUT_OF_CACHE_BYTES = 400e6
SAMPLES = 37


class Problem:
    """One kernel, with sample instances and CasADi's results for them."""

    def __init__(self, path, options):
        peer = race.load_peer(path)
        self.path, self.function = path, race.casadi_function(peer)
        rng = np.random.default_rng(1)
        inputs = [[race.sample(*spec, rng) for spec in peer.INPUTS] for _ in range(SAMPLES)]
        instances = [given + [np.array(y) for y in self.function.call(given)] for given in inputs]
        # One array for each parameter, with a row for each entry and a column for each instance.
        self.samples = [np.array([m.ravel("F") for m in matrices]).T for matrices in zip(*instances)]
        self.inputs = len(peer.INPUTS)
        stored = {"symmetric": lambda r, c: r * (r + 1) // 2, "diagonal": lambda r, c: r}
        read = sum(stored.get(kind, int.__mul__)(rows, cols) for kind, rows, cols in peer.INPUTS)
        self.bytes = 8 * (read + sum(len(rows) for rows in self.samples[self.inputs :]))
        self.source = self.generate(options)

    def generate(self, options):
        stem = self.path.stem
        arguments = ", ".join(f"arrays[{k}]" for k in range(len(self.samples)))
        wrapper = f"void batch(size_t n, double *const *arrays) {{ {stem}_batch(n, {arguments}); }}"
        return race.generated(options.loopless, options.target, self.path, "--batch") + wrapper

    def arrays(self, n, order):
        """In C order this is a batch's layout; in Fortran order each instance is contiguous."""
        arrays = []
        for k, samples in enumerate(self.samples):
            array = race.aligned(len(samples), n) if order == "F" else race.aligned(n, len(samples)).T
            array[:] = samples[:, np.arange(n) % SAMPLES] if k < self.inputs else np.nan
            arrays.append(array)
        return arrays

    def check(self, arrays):
        for got, samples in list(zip(arrays, self.samples))[self.inputs :]:
            want = samples[:, np.arange(got.shape[1]) % SAMPLES]
            if not (np.abs(got - want).max(axis=0) <= 1e-9 * np.abs(want).max(axis=0)).all():
                sys.exit(f"{self.path.stem}: a wrong result")


def in_cache(problem, timer, n):
    """The best nanoseconds per instance of the rivals and of the batch."""
    rivals = race.casadi_builds(problem.function) + race.eigen_builds(problem.path.with_suffix(".cpp"))
    entries = (c_size_t * len(problem.samples))(*map(len, problem.samples))
    sizes = entries, c_size_t(problem.inputs), c_size_t(len(entries))
    entrants = [("F", timer.seconds_of_loop, race.library(*build[1:]).contestant, sizes) for build in rivals]
    entrants += [("C", timer.seconds_of_batch, race.library(cc, problem.source, ".c").batch, ()) for cc, _ in race.COMPILERS]
    best = {"F": np.inf, "C": np.inf}
    runs = []
    for order, time, run, rest in entrants:
        arrays = problem.arrays(n, order)
        runs.append((order, time, (run, c_size_t(n), race.pointers(arrays), *rest), arrays))
    for _ in range(50):
        for order, time, arguments, _ in runs:
            best[order] = min(best[order], *(1e9 * time(*arguments) / n for _ in range(5)))
    for *_, arrays in runs:
        problem.check(arrays)
    return best["F"], best["C"]


def best_seconds(timer, run, n, arrays, threads):
    timer.omp_set_num_threads(threads)
    return min(timer.seconds_of_batch(run, c_size_t(n), race.pointers(arrays)) for _ in range(7))


def out_of_cache(problem, timer, n):
    """Bytes per second on one thread and on two."""
    run = race.library("gcc", problem.source, ".c", "-fopenmp").batch
    arrays = problem.arrays(n, "C")
    rates = [n * problem.bytes / best_seconds(timer, run, n, arrays, threads) for threads in (1, 2)]
    problem.check(arrays)
    return rates


def report_in_cache(problems, timer):
    print("In cache, one thread, ns per instance")
    print(f"{'kernel':18}" + "".join(f"{f'rival n={n}':>13}{'batch':>8}{'speed-up':>10}" for n in IN_CACHE))
    table = []
    for problem in problems:
        table.append([in_cache(problem, timer, n) for n in IN_CACHE])
        cells = "".join(f"{rival:13.1f}{ours:8.1f}{rival / ours:10.2f}" for rival, ours in table[-1])
        print(f"{problem.path.stem:18}{cells}", flush=True)
    means = (statistics.geometric_mean(rival / ours for rival, ours in column) for column in zip(*table))
    print(f"{'geomean':18}" + "".join(f"{mean:31.2f}" for mean in means))


def report_out_of_cache(problems, timer):
    count = int(OUT_OF_CACHE_BYTES / 16)
    streams = [np.ones(count), np.ones(count)]
    one, two = (16 * count / best_seconds(timer, timer.scale, count, streams, threads) for threads in (1, 2))
    print(f"\nOut of cache. Scaling an array reads and writes {one / 1e9:.1f} GB/s on one thread, {two / 1e9:.1f} on two.")
    print(f"{'kernel':18}{'n':>9}{'ns':>8}{'GB/s':>8}{'share':>8}{'two threads':>13}")
    for problem in problems:
        power = 2 ** round(np.log2(OUT_OF_CACHE_BYTES / problem.bytes))
        for n in (power + 1000, power, power + 1):
            rate, both = out_of_cache(problem, timer, n)
            cells = f"{1e9 * problem.bytes / rate:8.1f}{rate / 1e9:8.1f}{rate / one:8.0%}{both / rate:12.2f}x"
            print(f"{problem.path.stem:18}{n:9}{cells}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", default=KERNELS)
    parser.add_argument("--loopless", required=True)
    parser.add_argument("--target", default="native")
    parser.add_argument("--in-cache", action="store_true", help="leave out the runs out of cache")
    options = parser.parse_args()
    timer = race.library("gcc", (race.HERE / "batch_timer.c").read_text(), ".c", "-fopenmp")
    timer.seconds_of_batch.restype = timer.seconds_of_loop.restype = ctypes.c_double
    problems = [Problem(race.HERE / "kernels" / f"{name}.mx", options) for name in options.names]
    report_in_cache(problems, timer)
    if not options.in_cache:
        report_out_of_cache(problems, timer)


if __name__ == "__main__":
    main()
