"""all_listed.py BUILD: fails if that build leaves out a file of tests, or one would run nothing."""
import json
import sys
from pathlib import Path

TESTS = Path(__file__).resolve().parent


def list_used(build: Path) -> set[Path]:
    """The scripts that the build's tests run, and the sources of the programs that they run."""
    def read(part: str) -> list[dict[str, list[object]]]:
        return list(json.loads((build / f"meson-info/intro-{part}.json").read_text()))

    words = {str(word) for test in read("tests") for word in test["cmd"]}
    used = {(build / word).resolve() for word in words if word.endswith((".py", ".c"))}
    programs = {(build / word).resolve() for word in words}
    for target in json.loads((build / "meson-info/intro-targets.json").read_text()):
        if Path(target["filename"][0]).resolve() in programs:
            for group in target["target_sources"]:
                used.update(Path(source).resolve() for source in group.get("sources", []))
    return used


def main() -> int:
    used = list_used(Path(sys.argv[1]))
    # Those for Windows belong to its own build.
    files = [path for pattern in ("test_*.py", "test-*.c") for path in TESTS.rglob(pattern)
             if "windows" not in path.relative_to(TESTS).as_posix()]
    problems = [f"{path} is in no test of its meson.build" for path in files if path not in used]
    problems += [f"{path} never calls unittest.main()" for path in files
                 if path.suffix == ".py" and "unittest.main(" not in path.read_text()]
    print(*problems, sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
