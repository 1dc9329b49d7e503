"""Runs `gpss` on files in a scratch folder. GPSS names the program."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE_ROOT = Path(__file__).resolve().parents[2]
GPSS = os.environ.get("GPSS", str(SOURCE_ROOT / "build/src/cli/gpss"))
SHARED = SOURCE_ROOT.parent / "shared"


class CommandTest(unittest.TestCase):
    launcher = ()

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def gpss(self, *arguments, status=0, env=None):
        """Asserts the exit status; the result has .stdout and .stderr."""
        done = subprocess.run(
            [*self.launcher, os.path.abspath(GPSS), *map(str, arguments)], cwd=self.folder,
            capture_output=True, encoding="utf-8", timeout=120, check=False,
            env={**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "en", **(env or {})})
        self.assertEqual(done.returncode, status, done.stderr)
        return done
