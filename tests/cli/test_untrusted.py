"""Someone else's file reaches only its own folder, and is refused once it passes a limit."""
import csv
import json
import os
import pty
import subprocess
import unittest

from harness import GPSS, CommandTest

COPIER = """GENERATE ,,,1
OPEN "{source}",1
READ 1,1
OPEN "{target}",2
WRITE P1,2
CLOSE 2,2
TERMINATE 1
START 1,NP
"""


class Confinement(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("private/marks.txt", "Mark EQU 5\n")
        self.write("work/data/in.txt", "Mark EQU 3\n")
        (self.folder / "work/folder-link").symlink_to("../private")
        (self.folder / "work/file-link.txt").symlink_to("../private/marks.txt")
        (self.folder / "work/dangling.txt").symlink_to("../private/new.txt")
        self.outside = ["../private/marks.txt", "..\\private\\marks.txt", "file-link.txt",
                        "data/../../private/marks.txt", "folder-link/marks.txt",
                        "FOLDER-LINK/Marks.txt", "dangling.txt", "folder-link/new.txt",
                        self.folder / "private/marks.txt"]

    def copy(self, source, target, *options, status=0):
        self.write("work/m.gps", COPIER.format(source=source, target=target))
        return self.gpss("run", *options, "work/m.gps", status=status)

    def test_streams_work_below_the_folder(self):
        self.copy("data\\in.txt", "data/out.txt")
        self.assertEqual((self.folder / "work/data/out.txt").read_bytes(), b"Mark EQU 3\r\n")

    def test_streams_neither_read_nor_write_outside(self):
        for name in self.outside:
            for ends in ((name, "out.txt"), ("data/in.txt", name)):
                with self.subTest(ends):
                    self.assertIn("[file-not-allowed]", self.copy(*ends, status=3).stderr)
        self.assertEqual(os.listdir(self.folder / "private"), ["marks.txt"])
        self.assertEqual((self.folder / "private/marks.txt").read_text(), "Mark EQU 5\n")

    def test_include_stays_inside_also_through_docommand(self):
        for name in self.outside:
            with self.subTest(name):
                self.write("work/m.gps", f'INCLUDE "{name}"\n')
                self.assertIn("outside", self.gpss("check", "work/m.gps", status=1).stdout)
                self.write("work/m.gps",
                           f'EXPERIMENT Try() DoCommand("INCLUDE ""{name}""");\nCONDUCT Try()\n')
                self.assertIn("outside", self.gpss("run", "work/m.gps", status=3).stderr)

    def test_the_user_can_allow_another_folder(self):
        self.copy("file-link.txt", "out.txt", "--allow", "private")
        self.assertEqual((self.folder / "work/out.txt").read_bytes(), b"Mark EQU 5\r\n")

    def test_no_model_or_project_is_overwritten(self):
        work = {"other.gps": "broken", "other.txt": "10 Come generate 5\n",
                "m.workbench": '{"version": 1}', "inputs.txt": "Rate EQU 2\n"}
        for name, text in work.items():
            self.write(f"work/{name}", text)
        for name in (*work, "M.GPS", "new.workbench"):
            with self.subTest(name):
                model = 'INCLUDE "inputs.txt"\n' + COPIER.format(source="data/in.txt", target=name)
                done = self.gpss("run", self.write("work/m.gps", model), status=3)
                self.assertIn("[file-protected]", done.stderr)
                self.assertEqual((self.folder / "work/m.gps").read_text(), model)
        self.assertEqual({name: (self.folder / "work" / name).read_text() for name in work}, work)

        self.write("work/log.txt", "Time to generate them all: 5\n")
        self.copy("data/in.txt", "log.txt")
        self.assertIn("Mark", (self.folder / "work/log.txt").read_text())


class Folders(CommandTest):
    def test_a_run_over_a_folder_writes_no_files(self):
        self.write("class/m.gps", COPIER.format(source="in.dat", target="out.dat"))
        self.write("class/in.dat", "5\n")
        self.assertIn("writes no files", self.gpss("run", "class").stderr)
        self.assertEqual(sorted(os.listdir(self.folder / "class")), ["in.dat", "m.gps"])

    def test_every_model_is_accounted_for(self):
        good = "GENERATE 1\nTERMINATE 1\n"
        failures = {"errors": ("ADVANSE 1\n", 1, "errors.gps:1:"),
                    "binary": ("\0", 2, "not text"),
                    "idle": (good, 2, "no START"),
                    "stop": ("GENERATE 1\nRELEASE A\nSTART 1\n", 3, "stop.gps:2:"),
                    "endless": ("GENERATE 1\nTERMINATE\nSTART 1\n", 4, "endless.gps"),
                    "quiet": (good + "START 1,NP\n", 0, "no report")}
        self.write("class/good.gps", good + "START 1\n")
        for name, (text, _, _) in failures.items():
            self.write(f"class/{name}.gps", text)

        def run(form):
            done = self.gpss("run", "--max-blocks=99", "--format", form, "class", status=4)
            return done.stdout.splitlines()

        rows = {row["model"]: (int(row["name"]), row["value"])
                for row in csv.DictReader(run("csv")) if row["section"] == "error"}
        objects = {each["model"]: each for each in map(json.loads, run("json"))}
        self.assertEqual(len(rows), len(failures))
        for name, (_, status, cause) in failures.items():
            path = f"class/{name}.gps"
            self.assertEqual(rows[path][0], status)
            self.assertIn(cause, rows[path][1])
            self.assertEqual(objects[path].pop("error"),
                             {"status": status, "message": rows[path][1]})
            self.assertEqual(objects[path].keys(), objects["class/good.gps"].keys())


class ControlCharacters(CommandTest):
    CODES = "\x1b[2J\x07\x9b1m\x7f"
    MODEL = f'GENERATE 1\nSAVEVALUE A,"{CODES}"\nTERMINATE 1\nSTART 1\nSHOW "{CODES}"\n'

    def test_they_stay_text(self):
        name = self.write(f"m{self.CODES}.gps", self.MODEL)
        broken = self.write("broken.gps", f"ADVANSE 1 ; {self.CODES}\n")
        for status, *arguments in ((0, "run", name), (0, "run", "--format=csv", name),
                                   (1, "run", broken), (1, "check", broken),
                                   (2, "run", f"missing{self.CODES}"), (1, "study", broken),
                                   (2, "run", f"--{self.CODES}")):
            with self.subTest(arguments):
                done = self.gpss(*arguments, status=status)
                self.assertIn("[2J", done.stdout + done.stderr)
                self.assertNotRegex(done.stdout + done.stderr, "[\x1b\x07\x9b\x7f]")
        report = json.loads(self.gpss("run", "--format=json", name).stdout)
        self.assertEqual(report["savevalues"][0]["value"], self.CODES)

    def test_a_listing_is_exact_except_on_a_terminal(self):
        name = self.write("m.gps", self.MODEL)
        self.assertEqual(self.gpss("text", name).stdout, self.MODEL)
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        subprocess.run([GPSS, "text", self.folder / name], stdout=terminal, check=True)
        self.assertIn("␛[2J".encode(), os.read(screen, 4096))


class Limits(CommandTest):
    # A sanitizer reserves terabytes of addresses, so only the plain build runs under the cap.
    if os.environ.get("GPSS_SANITIZE", "none") == "none":
        launcher = ("prlimit", f"--as={1 << 30}")

    def test_deep_nesting(self):
        many = 100_000
        for text in ("Deep EQU " + "(" * many + "1" + ")" * many,
                     "Deep EQU " + "-" * many + "1",
                     "Deep EQU 1" + "^1" * many,
                     "Deep EQU " + "Grid[" * many,
                     "PROCEDURE Deep() " + "BEGIN " * many,
                     "PROCEDURE Deep() " + "IF (1) THEN " * many):
            with self.subTest(text[:30]):
                done = self.gpss("check", self.write("m.gps", text), status=1)
                self.assertIn("[too-deep]", done.stdout)

    def test_too_many_lines_or_words(self):
        for text in ("TRACE\n" * 200_001, "Long EQU PolyCatenate(" + "1," * 1_500_000 + "1)"):
            with self.subTest(text[:30]):
                done = self.gpss("check", self.write("m.gps", text), status=1)
                self.assertIn("[too-large]", done.stdout)

    def test_nested_rtf_groups(self):
        self.write("m.gps", "{\\rtf1" + "{" * 100_000)
        self.assertIn("1000 deep", self.gpss("check", "m.gps", status=2).stderr)

    def test_a_file_of_2_gb(self):
        os.truncate(self.folder / self.write("m.gps", ""), 2 << 30)
        self.assertIn("32 MiB", self.gpss("check", "m.gps", status=2).stderr)

    def test_endless_loops_end_at_the_limits_given(self):
        self.write("m.gps", "GENERATE ,,,1\nSpin TRANSFER ,Spin\nSTART 1\n")
        for option, code in (("--max-blocks=99", "block-limit"), ("--timeout=0.1", "time-limit")):
            self.assertIn(f"[{code}]", self.gpss("run", option, "m.gps", status=4).stderr)

    def test_transactions_that_pile_up(self):
        for blocks in ("GENERATE ,,,1\nAgain SPLIT 1,Again\nTRANSFER ,Again",
                       "GENERATE 1\nQUEUE Line\nSEIZE Desk\nADVANCE 1000\nRELEASE Desk\nTERMINATE",
                       "Pool STORAGE 2\nGENERATE 1\nASSIGN 1,(RN1@2+1)\nENTER Pool,P1\n"
                       "ADVANCE 100\nLEAVE Pool,P1\nTERMINATE",
                       "GENERATE 1\nLINK Heap,XN1"):
            with self.subTest(blocks):
                done = self.gpss("run", self.write("m.gps", blocks + "\nSTART 1\n"), status=3)
                self.assertIn("[too-many-transactions]", done.stderr)

    def test_strings_that_pile_up(self):
        self.write("m.gps", 'GENERATE 1\nASSIGN 1,(Catenate(Copies("a",999000),XN1))\n'
                            "LINK Heap,FIFO\nSTART 1\n")
        self.assertIn("[out-of-memory]", self.gpss("run", "m.gps", status=3).stderr)


if __name__ == "__main__":
    unittest.main()
