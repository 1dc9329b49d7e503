"""optimise.py GPSS [FIRST]: how near `gpss optimise` comes to Erlang's optimum, on M/M/c stations.

Each seed has a network of its own, with 16 million staffings. FIRST is the first seed (1).
"""
import json
import math
import random
import subprocess
import sys
import tempfile
from pathlib import Path

STATIONS, MOST, LIMIT, SEEDS = 6, 16, 3.0, 20


def erlang_wait(load: float, servers: int) -> float:
    """With one arrival in a unit of time."""
    if load >= servers:
        return math.inf
    loss = 1.0
    for n in range(1, servers + 1):
        loss = load * loss / (n + load * loss)
    return load * loss / (1 - load / servers * (1 - loss)) / (servers - load)


def find_optimum(loads: list[float], costs: list[int]) -> int:
    least = {0: 0.0}
    for load, cost in zip(loads, costs):
        ahead: dict[int, float] = {}
        for spent, wait in least.items():
            for n in range(1, MOST + 1):
                total = spent + n * cost
                ahead[total] = min(ahead.get(total, math.inf), wait + erlang_wait(load, n))
        least = ahead
    return min(spent for spent, wait in least.items() if wait <= LIMIT)


def write_model(path: Path, loads: list[float]) -> None:
    lines = [f"Desk{i} STORAGE 1" for i in range(STATIONS)] + [" GENERATE (Exponential(1,0,1))"]
    for i, load in enumerate(loads):
        lines += [f" QUEUE Line{i}", f" ENTER Desk{i}", f" DEPART Line{i}",
                  f" ADVANCE (Exponential({i + 2},0,{load}))", f" LEAVE Desk{i}"]
    path.write_text("\n".join([*lines, " TERMINATE", " GENERATE 2200", " TERMINATE 1", " START 1"]))


def is_good(gpss: str, path: Path, seed: int) -> bool:
    chance = random.Random(seed)
    loads = [round(chance.uniform(0.7, 9), 2) for _ in range(STATIONS)]
    costs = [chance.randint(2, 9) for _ in range(STATIONS)]
    write_model(path, loads)
    command = [gpss, "optimise", str(path), "--warmup=200", f"--seed={seed}", "--format=json",
               "--measure=Wait=" + "+".join(f"QT$Line{i}" for i in range(STATIONS)),
               "--measure=Cost=" + "+".join(f"{cost}#Desk{i}" for i, cost in enumerate(costs)),
               f"--limit=Wait<={LIMIT}", "--minimise=Cost",
               *(f"--vary=Desk{i}=1:{MOST}" for i in range(STATIONS))]
    answer = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    wait = sum(map(erlang_wait, loads, answer["best"]["inputs"].values()))
    ratio: float = answer["best"]["measures"]["Cost"]["mean"] / find_optimum(loads, costs)
    print(f"seed {seed}: {ratio:.3f} of the optimum, true wait {wait:.2f}, {answer['runs']} runs")
    return ratio <= 1.03 and wait <= LIMIT


def main() -> None:
    first = int(sys.argv[2]) if len(sys.argv) > 2 else 1
    with tempfile.TemporaryDirectory() as folder:
        good = sum(is_good(sys.argv[1], Path(folder, "m.gps"), first + n) for n in range(SEEDS))
    print(f"within the limit and 3% of the optimum: {good} of {SEEDS} (target: 19)")


if __name__ == "__main__":
    main()
