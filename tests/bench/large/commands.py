"""commands.py GPSS [WORD]: what ten times the blocks cost each command, or those with that word.

It takes the least processor time of three runs, and the most memory.
"""
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from models import SHAPES

BLOCKS = int(os.environ.get("BLOCKS", 500))
TARGET, MOST_MIB = 15, 1024
STUDY = "--measure Busy=FR$Fa1 --vary Pace=4,5"
# In order: `verify` reads what `run` printed, and the second export of a name refreshes it.
COMMANDS = [
    "run m.gps", "verify m.gps report.txt", "run m.gps --format json", "run m.gps --format csv",
    "check m.gps", "format m.gps", "text m.gps", "fit data.csv -o a.svg",
    *(f"diagram m.gps --run --kind {kind} -o a.{suffix}"
      for kind in ("blocks", "q-scheme") for suffix in ("svg", "pdf", "png")),
    *(f"chart m.gps {chart} -o a.{suffix}"
      for chart in ("--table Times", "--plot FR$Fa1", "--bars utilisation")
      for suffix in ("svg", "png")),
    "study m.gps", f"study m.gps {STUDY}", f"optimise m.gps {STUDY} --minimise Busy --budget 100",
    *(f"export m.gps -o a.{suffix}" for suffix in ("xlsx", "pdf", "docx", "odt", "md")),
    *(f"export m.gps -o kept.{suffix}" for suffix in ("docx", "odt", "md")),
]


def measure(gpss: str, command: str, folder: Path) -> tuple[float, float]:
    """Seconds and MiB."""
    for old in folder.glob("a.*"):
        old.unlink()
    with open(folder / "out", "wb") as out, open(folder / "err", "wb") as err:
        process = subprocess.Popen([gpss, *command.split()], cwd=folder, stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"gpss {command} failed:\n{(folder / 'err').read_text()}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def measure_best(gpss: str, command: str, folder: Path) -> tuple[float, float]:
    if "kept" in command:
        measure(gpss, command, folder)
    first = measure(gpss, command, folder)
    return min([first, *(measure(gpss, command, folder) for _ in range(2 if first[0] < 1 else 0))])


def prepare(gpss: str, folder: Path, text: str, blocks: int) -> Path:
    folder.mkdir()
    (folder / "m.gps").write_text(text)
    draw = random.Random(1).expovariate
    (folder / "data.csv").write_text("".join(f"{draw(0.2):.4f}\n" for _ in range(blocks)))
    measure(gpss, "run m.gps", folder)
    (folder / "out").rename(folder / "report.txt")
    return folder


def main() -> None:
    gpss, word = os.path.abspath(sys.argv[1]), "".join(sys.argv[2:])
    ratios, memories = [], []
    with tempfile.TemporaryDirectory() as top:
        os.environ["XDG_CACHE_HOME"] = top
        for shape, write in SHAPES.items():
            print(f"{shape}: seconds at {BLOCKS} and {10 * BLOCKS} blocks, their ratio, MiB")
            folders = [prepare(gpss, Path(top, f"{shape}{blocks}"), write(blocks), blocks)
                       for blocks in (BLOCKS, 10 * BLOCKS)]
            for command in (command for command in COMMANDS if word in command):
                (small, _), (large, memory) = (measure_best(gpss, command, x) for x in folders)
                ratios.append(large / small)
                memories.append(memory)
                mark = "!" if ratios[-1] > TARGET or memory > MOST_MIB else " "
                print(f"{small:7.3f} {large:7.3f} {ratios[-1]:5.1f} {memory:5.0f} {mark} {command}",
                      flush=True)
    print(f"the greatest ratio: {max(ratios):.1f} (target: {TARGET}); "
          f"the most memory: {max(memories):.0f} MiB (target: {MOST_MIB})")


if __name__ == "__main__":
    main()
