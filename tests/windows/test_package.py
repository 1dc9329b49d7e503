"""The installer, the zip and the programs in them, under Wine: see build-aux/test windows."""
import contextlib
import json
import os
import re
import shutil
import subprocess
import unittest
import zipfile
from pathlib import Path

import wine
from wine import DISK, RELEASE, USER, WORK, wait_for, xdotool

ROOT = Path(__file__).resolve().parents[2]
CONFORMANCE = Path(os.environ.get("GPSS_CONFORMANCE", ROOT.parent / "shared" / "conformance"))
WINE_GPSS = Path(__file__).with_name("wine-gpss")
TOP = DISK / "Мої програми" / "GPSS"
GPSS = TOP / "bin" / "gpss.exe"
LAB = USER / "Лабораторна 1"
SHORTCUT = USER / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/GPSS Workbench.lnk"
UNINSTALL_KEY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\GPSSWorkbench"

# The hundredth customer comes at 1000 and is served for 7.
DESK = """\
        GENERATE  10
        SEIZE     Desk
        ADVANCE   7
        RELEASE   Desk
        TEST E    FC$Desk,100,Away
        OPEN      "кінець.txt"
        WRITE     AC1
        CLOSE
Away    TERMINATE 1
        START     100
"""


def setUpModule():
    unittest.addModuleCleanup(wine.stop)
    wine.start()
    os.environ["GPSS_EXE"] = str(GPSS)
    LAB.mkdir()
    (LAB / "каса.gps").write_text(DESK)


def install(*options, setup=RELEASE + "-setup.exe", status=0):
    # The installer takes the rest of its command line, unquoted, as the folder.
    wine.run(setup, "/S", *options, r"/D=C:\Мої", r"програми\GPSS", status=status)


def uninstall():
    wine.run(TOP / "uninstall.exe", "/S")
    wait_for(lambda: not wine.read_registry(UNINSTALL_KEY, "DisplayName"), "the uninstaller")


def owner_of(suffix):
    return wine.read_registry("Software\\Classes\\" + suffix)


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        install()
        cls.addClassCleanup(uninstall)

    def gpss(self, *arguments, **options):
        return wine.run(GPSS, *arguments, cwd=LAB, **options)


class Command(Installed):
    def test_conformance(self):
        if not CONFORMANCE.exists():
            self.skipTest(f"there is no {CONFORMANCE}")
        for part in "pairs", "models", "files":
            with self.subTest(part):
                subprocess.run([CONFORMANCE / "check", WINE_GPSS, part], check=True)

    def test_unit_tests(self):
        tests = json.loads((WORK / "product/meson-info/intro-tests.json").read_text())
        self.assertGreater(len(tests), 50)
        # The package's file looks for fonts beside the running program, and these programs have
        # no manifest that lets them open a Cyrillic path.
        folder = shutil.copytree(TOP / "share/fonts", DISK / "fonts")
        fonts = folder / "fonts.conf"
        fonts.write_text((TOP / "share/fonts/fonts.conf").read_text()
                         .replace("APPSHAREFONTDIR", f"Z:{folder}"))
        for test in tests:
            with self.subTest(test["name"]):
                variables = test["env"] | {
                    "WINEPATH": f"{TOP}/bin;{WORK}/prefix/bin;{WORK}/product/src/api",
                    "FONTCONFIG_FILE": f"Z:{fonts}",
                    "PANGOCAIRO_BACKEND": "fontconfig"}
                wine.run(*test["cmd"], **variables)

    def test_reports_equal_those_of_linux(self):
        models = sorted(ROOT.glob("examples/*/*.gps"))
        for form in "report", "json":
            linux, windows = (
                subprocess.check_output([gpss, "run", "--lang=en", "--format", form, *models],
                                        stderr=subprocess.DEVNULL, text=True)
                for gpss in (os.environ["GPSS"], WINE_GPSS))
            self.assertGreater(len(linux), 1000 * len(models))
            self.assertEqual(windows.splitlines(), linux.splitlines())

    def test_fits_and_studies_equal_those_of_linux(self):
        rows = "".join(f"{number * number % 97},5\r\n" for number in range(200))
        (LAB / "виміри.csv").write_bytes(f"Тривалість обслуговування\r\n{rows}".encode("cp1251"))
        shutil.copy(ROOT / "examples/uk/06-pharmacy.gps", LAB / "аптека.gps")
        for arguments, word in ((["fit", "виміри.csv"], "Тривалість"),
                                (["study", "аптека.gps", "--runs=5"], "Checker")):
            linux, windows = (
                subprocess.check_output([gpss, *arguments, "--lang=uk"], cwd=LAB, text=True,
                                        stderr=subprocess.DEVNULL)
                for gpss in (os.environ["GPSS"], WINE_GPSS))
            self.assertIn(word, windows)
            self.assertEqual(windows.splitlines(), linux.splitlines())

    def test_cyrillic_arguments_and_wildcards(self):
        self.assertIn("Використання", self.gpss("run", "--lang=uk", "--help"))
        self.assertIn("Usage", self.gpss("run", "--help"))
        self.assertIn("каса.gps", self.gpss("run", "ка*.gps"))
        self.assertIn("Зайнятість", self.gpss("study", "каса.gps", "--runs=2", "--measure",
                                              "Зайнятість=FR$Desk"))

    def test_each_format_is_exported(self):
        shutil.copy(TOP / "share/gpss-workbench/examples/uk/06-pharmacy.gps", LAB / "аптека.gps")
        for suffix, member in (("docx", "word/document.xml"), ("odt", "content.xml"),
                               ("xlsx", "xl/sharedStrings.xml"), ("md", None), ("pdf", None)):
            with self.subTest(suffix):
                arguments = ["export", "--lang=uk", "аптека.gps", "-o"]
                self.gpss(*arguments, f"звіт.{suffix}")
                windows = self.read_export(LAB / f"звіт.{suffix}", member)
                (LAB / f"звіт.{suffix}").unlink()
                subprocess.run([os.environ["GPSS"], *arguments, f"звіт.{suffix}"], cwd=LAB,
                               check=True, capture_output=True)
                self.assertIn("використання", windows.lower())
                self.assertEqual(windows, self.read_export(LAB / f"звіт.{suffix}", member))
        for suffix, start in ("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF"):
            self.gpss("diagram", "аптека.gps", "-o", f"схема.{suffix}")
            self.assertTrue((LAB / f"схема.{suffix}").read_bytes().startswith(start))

    def read_export(self, path, member):
        """Without the checksums of pictures, whose bytes differ between systems."""
        return re.sub(r":[0-9a-f]{8}:|-[0-9a-f]{8}\.", "", self.read_text(path, member))

    def read_text(self, path, member):
        if member:
            with zipfile.ZipFile(path) as package:
                return package.read(member).decode()
        if path.suffix == ".pdf":
            return " ".join(subprocess.check_output(["pdftotext", path, "-"], text=True).split())
        return path.read_text()

    def test_a_model_reaches_a_share_only_if_it_lies_there(self):
        # Wine keeps shares in a local folder.
        share = wine.PREFIX / "dosdevices/unc/клас/labs"
        (share / "one").mkdir(parents=True)
        (share / "one/part.txt").write_text(" GENERATE 1\n TERMINATE 1\n")
        for folder in LAB, share / "one", share:
            (folder / "main.gps").write_text(r' INCLUDE "\\клас\labs\one\part.txt"')
        (share / "one/up.gps").write_text(r' INCLUDE "..\main.gps"')
        self.gpss("check", r"\\клас\labs\one\main.gps")
        self.gpss("check", r"\\клас\labs\main.gps")
        self.assertIn("outside", self.gpss("check", "main.gps", status=1))
        self.assertIn("outside", self.gpss("check", r"\\клас\labs\one\up.gps", status=1))

    def test_the_zip_runs_from_anywhere(self):
        with zipfile.ZipFile(RELEASE + ".zip") as package:
            package.extractall(DISK)
        top = (DISK / Path(RELEASE).name).rename(DISK / "Флешка")
        self.assertIn("Використання", wine.run(top / "bin/gpss.exe", "--lang=uk", "--help"))
        self.assertIn("GENERAL PUBLIC", (top / "licenses/gpss-workbench.txt").read_text())


class Window(Installed):
    log = WORK / "logs/window"

    @contextlib.contextmanager
    def window(self, *arguments):
        with open(self.log, "w") as log, subprocess.Popen(
                ["wine", TOP / "bin/gpss-workbench.exe", *arguments], cwd=LAB, stdout=log,
                stderr=log) as process:
            try:
                found = wait_for(lambda: xdotool("search", "--onlyvisible", "--name", "каса"),
                                 "the window")
                xdotool("windowfocus", "--sync", found.split()[0])
                yield process
            finally:
                process.kill()

    def run_model(self):
        result = LAB / "кінець.txt"
        result.unlink(missing_ok=True)
        wait_for(lambda: xdotool("key", "F5", "sleep", "2") or result.exists(), "the result")
        return result.read_text().strip()

    def test_a_model_runs_and_unsaved_work_outlives_log_off(self):
        log_off = DISK / "log-off.exe"
        wine.compile_program("log-off-windows.c", log_off)
        with self.window("каса.gps") as process:
            self.assertEqual(self.run_model(), "1007")
            install(status=2)
            # A slower source turns the old one into a comment.
            xdotool("type", " GENERATE 20 ;")
            wait_for(lambda: self.run_model() == "2007", "the edited model to run")
            # Wine's own log-off is called off by Wine's own window for tablets.
            self.assertLessEqual(set(wine.run(log_off).split()), {"WineTabletClass"})
            self.assertEqual(process.wait(wine.DEADLINE), 0)
        self.assertEqual((LAB / "каса.gps").read_text(), DESK)
        with self.window():
            self.assertEqual(self.run_model(), "2007")
        self.assertNotRegex(self.log.read_text(), "CRITICAL|Gtk-WARNING")

    def test_shortcuts_work_in_the_ukrainian_layout(self):
        model = LAB / "каса 2.gps"
        model.write_text("* one\n")
        wine.set_keyboard(ukrainian=True)
        self.addCleanup(wine.set_keyboard, ukrainian=False)
        self.addCleanup(shutil.rmtree, USER / "AppData/Local/gpss-workbench")
        with self.window(model.name):
            # Ctrl+Space must type nothing.
            xdotool("key", "--delay", "500", "ctrl+a", "ctrl+c", "ctrl+End", "ctrl+space", "Escape",
                    "ctrl+v")
            wait_for(lambda: xdotool("key", "ctrl+s", "sleep", "1") or model.stat().st_size > 6,
                     "the saved model")
        self.assertEqual(model.read_text(), "* one\n* one\n")


class Installer(unittest.TestCase):
    def test_an_upgrade_and_an_uninstall_leave_only_the_users_files(self):
        older = WORK / "older"
        shutil.rmtree(older, ignore_errors=True)
        (older / "top/bin").mkdir(parents=True)
        (older / "top/bin/dropped.dll").write_text("Only the older version has this.")
        subprocess.run([ROOT / "build-aux/windows-parts/installer", older / "top",
                        older / "older-setup.exe"], check=True)
        install(setup=older / "older-setup.exe")
        own = TOP / "bin" / "моя модель.gps"
        own.write_text(DESK)

        wine.run(RELEASE + "-setup.exe", "/S")
        self.assertTrue(GPSS.exists() and SHORTCUT.exists())
        self.assertFalse((TOP / "bin/dropped.dll").exists())
        self.assertEqual(owner_of(".gps"), "GPSSWorkbench.Model")
        self.assertEqual(owner_of(r"GPSSWorkbench.Report\shell\open\command"),
                         r'"C:\Мої програми\GPSS\bin\gpss-workbench.exe" "%1"')

        uninstall()
        self.assertEqual(sorted(TOP.rglob("*")), [own.parent, own])
        self.assertFalse(SHORTCUT.exists())
        self.assertIsNone(owner_of(".gps"))
        shutil.rmtree(TOP)

    def test_the_types_of_another_program_are_taken_only_when_asked(self):
        wine.run("reg", "add", r"HKCU\Software\Classes\.gps", "/ve", "/d", "Other.Model", "/f")
        self.addCleanup(wine.run, "reg", "delete", r"HKCU\Software\Classes\.gps", "/f")
        install()
        self.assertEqual(owner_of(".gps"), "Other.Model")
        self.assertEqual(wine.read_registry(r"Software\Classes\.gps\OpenWithProgids",
                                            "GPSSWorkbench.Model"), "")
        install("/ASSOCIATE")
        install()
        self.assertEqual(owner_of(".gps"), "GPSSWorkbench.Model")
        uninstall()
        self.assertEqual(owner_of(".gps"), "Other.Model")
        self.assertFalse(TOP.exists())


if __name__ == "__main__":
    unittest.main()
