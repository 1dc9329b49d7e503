"""charts-and-exports.py GPSS [CUSTOMERS]: their processor time against that of `run`.

The model is one server, with a QTABLE unless it is plotted. Each figure is the median of five
alternating pairs.
"""
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

MODEL = Path(__file__).resolve().parent / "speed" / "mm1.gps"
PAIRS = 5
JOBS = [
    (["chart", "--plot", "Q$Line", "-o", "plot.svg"], 2),
    (["chart", "--table", "Waits", "-o", "table.svg"], 1.5),
    (["export", "--parts", "tables", "--replace", "-o", "tables.md"], 1.3),
]


def seconds(command: list[str], folder: str) -> float:
    before = os.times()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    after = os.times()
    return (after.children_user - before.children_user
            + after.children_system - before.children_system)


def main(gpss: str, customers: str = "10000000") -> None:
    gpss = os.path.abspath(gpss)
    with tempfile.TemporaryDirectory() as folder:
        for arguments, target in JOBS:
            table = "Waits QTABLE Line,0,2,30\n" if arguments[1] != "--plot" else ""
            Path(folder, "mm1.gps").write_text(f"{table}{MODEL.read_text()} START {customers}\n")
            ratios = [seconds([gpss, *arguments, "mm1.gps"], folder)
                      / seconds([gpss, "run", "mm1.gps"], folder) for _ in range(PAIRS)]
            print(f"{' '.join(arguments[:3]):24} {statistics.median(ratios):.2f} times run "
                  f"({min(ratios):.2f} to {max(ratios):.2f}); at most {target}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else sys.exit(__doc__)
