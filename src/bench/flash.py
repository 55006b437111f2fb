"""Measures what `--optimize size` gives on a Cortex-M4: flash, stack, and the instructions of one call.

    python3 flash.py --loopless bin/loopless [--kernels DIR]

Needs Debian's gcc-arm-none-eabi, libnewlib-dev and qemu-system-arm. Constant tables count as flash. A kernel must fit the bound
in its `# flash:` comment, and take no more instructions than the plain loops in the C file beside it.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

GCC = "arm-none-eabi-gcc -Os -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16 -fno-math-errno".split()
BOARD = ["-ffreestanding", "-nostdlib", "-Wl,--section-start=.vectors=0,--entry=reset", Path(__file__).resolve().parent / "board.c"]
QEMU = "qemu-system-arm -M mps2-an386 -nodefaults -display none -no-reboot -kernel a.out".split()

# Calls the kernel once. Its arguments are zeros, on which a loop takes as long as on any numbers.
CALLER = """
#include "{name}.h"
static float arrays[{count}][1024];
int main(void) {{ {name}({arguments}); }}
"""


def run(folder, *command):
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)


def measure(folder, name, source):
    """Returns the bytes of flash, those of all stack frames together, and the instructions of a call."""
    run(folder, *GCC, "-fstack-usage", "-c", source, "-o", "code.o")
    text, data = run(folder, "arm-none-eabi-size", "code.o").stdout.splitlines()[1].split()[:2]
    stack = sum(int(frame.split("\t")[1]) for frame in (folder / "code.su").read_text().splitlines())
    parameters = re.search(rf"void {name}\((.*)\);", (folder / f"{name}.h").read_text())[1].split(",")
    arguments = ", ".join(f"arrays[{slot}]" if "*" in each else "0" for slot, each in enumerate(parameters))
    (folder / "caller.c").write_text(CALLER.format(name=name, count=len(parameters), arguments=arguments))
    run(folder, *GCC, *BOARD, "caller.c", "code.o")
    # Each line of this log is one instruction.
    is_old = "-singlestep" in run(folder, QEMU[0], "-h").stdout
    run(folder, *QEMU, *(["-singlestep"] if is_old else ["-accel", "tcg,one-insn-per-tb=on"]), "-d", "exec,nochain", "-D", "log")
    log = (folder / "log").read_text()
    return int(text) + int(data), stack, log.count("\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--loopless", required=True, type=Path)
    parser.add_argument("--kernels", type=Path, default=Path(__file__).parent / "small")
    options = parser.parse_args()
    print("| Kernel | Flash | Stack | Instructions | Plain loops: flash | Stack | Instructions |")
    print("| --- |" + " ---: |" * 6)
    missed = []
    for path in sorted(options.kernels.resolve().glob("*.mx")):
        bound = int(re.search(r"# flash: (\d+)", path.read_text(encoding="utf-8"))[1])
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            run(folder, options.loopless.absolute(), "compile", path, "--float", "f32", "--optimize", "size")
            ours = measure(folder, path.stem, f"{path.stem}.c")
            plain = measure(folder, path.stem, path.with_suffix(".c"))
        print(f"| `{path.stem}` |" + "".join(f" {number:,} |" for number in ours + plain), flush=True)
        if ours[0] > bound or ours[2] > plain[2]:
            missed.append(path.stem)
    if missed:
        sys.exit("past the bound on flash, or slower than plain loops: " + ", ".join(missed))


if __name__ == "__main__":
    main()
