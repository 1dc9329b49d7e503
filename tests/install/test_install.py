"""What `meson install` puts on a system, as the desktop and the shells see it."""
import os
import re
import shlex
import struct
import subprocess
import tempfile
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("GPSS_BUILD_ROOT", SOURCE / "build"))
APP_ID = "org.gpssworkbench.Workbench"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

scratch = tempfile.TemporaryDirectory()
HOME = Path(scratch.name)
SHARE = HOME / "root" / os.environ.get("GPSS_DATADIR", "/usr/local/share").lstrip("/")
DESKTOP = SHARE / f"applications/{APP_ID}.desktop"
METAINFO = SHARE / f"metainfo/{APP_ID}.metainfo.xml"
MIME = SHARE / f"mime/packages/{APP_ID}.mime.xml"


def run(*command):
    environment = {**os.environ, "HOME": str(HOME), "XDG_DATA_HOME": str(SHARE),
                   "LC_ALL": "C.UTF-8", "GIO_USE_VFS": "local"}
    done = subprocess.run(command, cwd=HOME, env=environment, encoding="utf-8", check=False,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert done.returncode == 0, done.stdout
    return done.stdout


def gpss(*arguments):
    return run(BUILD / "src/cli/gpss", *arguments)


def commands():
    return re.findall(r"COMMAND\((\w+),", (SOURCE / "src/cli/commands.def").read_text())


def options_of(command):
    return set(re.findall(r"^ +(?:-\w, )?(--[\w-]+)", gpss(command, "--help"), re.MULTILINE))


def setUpModule():
    unittest.addModuleCleanup(scratch.cleanup)
    run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", HOME / "root")


class Desktop(unittest.TestCase):
    def test_the_entry_is_valid_and_translated(self):
        self.assertEqual(run("desktop-file-validate", DESKTOP), "")
        entry = dict(line.split("=", 1) for line in DESKTOP.read_text().splitlines()[1:])
        for key in ("GenericName", "Comment", "Keywords"):
            self.assertRegex(entry[key + "[uk]"], "[а-я]")
        self.assertTrue((SHARE / f"icons/hicolor/scalable/apps/{entry['Icon']}.svg").exists())

    def test_appstream_data_is_valid_and_of_this_version(self):
        run("appstreamcli", "validate", "--no-net", METAINFO)
        version = ElementTree.parse(METAINFO).find("releases/release").get("version")
        self.assertEqual(gpss("--version"), f"gpss {version}\n")

    def test_every_description_is_translated(self):
        for path in (METAINFO, MIME):
            languages = [element.get(XML_LANG) for element in ElementTree.parse(path).iter()
                         if element.tag.rpartition("}")[2] in ("summary", "p", "li", "comment")]
            self.assertEqual(languages, [None, "uk"] * max(1, len(languages) // 2), path.name)

    def test_models_and_reports_open_with_the_application(self):
        run("update-mime-database", SHARE / "mime")
        run("update-desktop-database", SHARE / "applications")
        text = "GENERATE 5 ; потік\r\n"
        for name, contents, kind in [
            ("plain.gps", text.encode(), "text/x-gpss"),
            ("WINDOWS.GPS", text.encode("cp1251"), "text/x-gpss"),
            ("long.gpss", text.encode(), "text/x-gpss"),
            ("native.gps", struct.pack("<I99x", 2003), "application/x-gpss-world-model"),
            ("report.gpr", struct.pack("<I99x", 8003), "application/x-gpss-world-report"),
        ]:
            with self.subTest(name):
                (HOME / name).write_bytes(contents)
                found = run("gio", "info", "-a", "standard::content-type", name)
                self.assertIn(f": {kind}\n", found)
                self.assertRegex((SHARE / "applications/mimeinfo.cache").read_text(),
                                 f"(?m)^{kind}={APP_ID}.desktop;")

    def test_every_example_is_installed(self):
        def examples(folder):
            return sorted(path.relative_to(folder) for path in folder.glob("*/[0-9]*"))

        self.assertEqual(examples(SHARE / "gpss-workbench/examples"), examples(SOURCE / "examples"))
        self.assertTrue(examples(SOURCE / "examples"))


class Manual(unittest.TestCase):
    def render(self, page):
        text = run("groff", "-Kutf8", "-Tutf8", "-man", "-ww", "-rLL=300n", "-P-cbou",
                   SHARE / "man" / page)
        self.assertNotIn("warning:", text)
        return text

    def test_each_command_stands_with_its_options(self):
        for page in ("man1/gpss.1", "uk/man1/gpss.1"):
            parts = re.split(r"(?m)^   gpss (\w+) .*$", self.render(page))
            self.assertEqual(parts[1::2], commands())
            for command, text in zip(parts[1::2], parts[2::2]):
                listed = set(re.findall(r"(?m)^ {7}(?:-\w, )?(--[\w-]+)", text))
                self.assertEqual(listed | {"--help"}, options_of(command), command)
        self.assertIn("gpss run МОДЕЛЬ", self.render("uk/man1/gpss.1"))

    def test_the_window_has_its_options_listed(self):
        usage = run(BUILD / "src/app/gpss-workbench", "--help")
        own = re.findall(r"--[\w-]+", usage.partition("Application Options")[2])
        self.assertIn("--version", own)
        for page in ("man1/gpss-workbench.1", "uk/man1/gpss-workbench.1"):
            for option in own:
                self.assertIn(option, self.render(page))


class Completion(unittest.TestCase):
    def complete(self, line):
        words = shlex.join(re.findall(r"[^ =]+|=|(?<= )$", line))
        return set(run("bash", "-c", f"""
            . /usr/share/bash-completion/bash_completion
            . {shlex.quote(str(SHARE))}/bash-completion/completions/gpss
            compopt() {{ :; }}
            COMP_WORDS=({words}) COMP_LINE='{line}' COMP_POINT={len(line)}
            COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _gpss gpss
            echo "${{COMPREPLY[@]}}"
        """).split())

    def test_commands_and_their_options(self):
        self.assertEqual(self.complete("gpss "), {*commands(), "--help", "--lang", "--version"})
        for command in commands():
            self.assertEqual(self.complete(f"gpss --lang uk {command} --"), options_of(command))

    def test_values_and_files(self):
        (HOME / "shop.gps").touch()
        (HOME / "shop.workbench").touch()
        self.assertEqual(self.complete("gpss run sh"), {"shop.gps"})
        self.assertEqual(self.complete("gpss run --format "), {"report", "json", "csv"})
        self.assertEqual(self.complete("gpss diagram --kind=q"), {"q-scheme"})
        self.assertEqual(self.complete("gpss diagram -o sh"), {"shop.gps", "shop.workbench"})
        self.assertEqual(self.complete("gpss run --setting gpss-"),
                         {"gpss-pc=", "gpss-world-faults="})
        self.assertEqual(self.complete("gpss run --start "), set())


if __name__ == "__main__":
    unittest.main()
