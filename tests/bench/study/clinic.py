"""clinic.py GPSS: the search for the cheapest staffing of clinic.gps, among a million.

A grid of 27,000 runs found one for 7,330. Each answer is checked on 1,000 runs with another seed.
"""
import functools
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

MODEL = Path(__file__).with_name("clinic.gps")
PRICES = {"DocsAM": 600, "DocsPM": 600, "Clerks": 200, "Nurses": 350, "Techs": 300, "Pharm": 380}
STARTS = {"its own values": None, "1 of each": 1, "10 of each": 10}
LATE, LIMIT, MOST_COST, MOST_RUNS, SEEDS = "--measure=Late=N$Late/N$Home", 0.1, 7330, 1500, 5


def ask(gpss: str, *arguments: str) -> Any:
    command = [gpss, *arguments, "--format=json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


@functools.cache
def measure_afresh(gpss: str, *staffing: str) -> float:
    study = ask(gpss, "study", str(MODEL), LATE, "--runs=1000", "--seed=1000", *staffing)
    return float(study["points"][0]["measures"]["Late"]["mean"])


def is_good(gpss: str, path: Path, seed: int) -> bool:
    answer = ask(gpss, "optimise", str(path), f"--seed={seed}", LATE, f"--limit=Late<={LIMIT}",
                 "--measure=Cost=" + "+".join(f"{price}#{name}" for name, price in PRICES.items()),
                 "--minimise=Cost", *(f"--vary={name}=1:10" for name in PRICES))
    inputs, cost = answer["best"]["inputs"], answer["best"]["measures"]["Cost"]["mean"]
    late = measure_afresh(gpss, *(f"--vary={name}={value}" for name, value in inputs.items()))
    print(f"  seed {seed}: {list(inputs.values())} for {cost}, {late:.4f} late, "
          f"{answer['verdict']} in {answer['runs']} runs", flush=True)
    return bool(cost <= MOST_COST and late <= LIMIT and answer["runs"] <= MOST_RUNS)


def main() -> None:
    good = 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, MODEL.name)
        for title, start in STARTS.items():
            print(f"from {title}")
            text = MODEL.read_text()
            definition = rf"(?m)^((?:{'|'.join(PRICES)}) +\w+ +)\d+"
            path.write_text(re.sub(definition, rf"\g<1>{start}", text) if start else text)
            good += sum(is_good(sys.argv[1], path, seed + 1) for seed in range(SEEDS))
    print(f"at most {MOST_COST} and within the limit: {good} of {SEEDS * len(STARTS)}")


if __name__ == "__main__":
    main()
