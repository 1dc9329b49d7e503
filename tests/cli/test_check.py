import json
import re
import unittest

from harness import SOURCE_ROOT, CommandTest

SOUND = "GENERATE 10\nSEIZE Clerk\nADVANCE 4,3\nRELEASE Clerk\nTERMINATE 1\nSTART 5\n"
DOUBTFUL = SOUND.replace("4,3", "3,4")
BROKEN = SOUND.replace("RELEASE", "RELESE")


class Check(CommandTest):
    def test_a_sound_model_is_passed_in_silence(self):
        done = self.gpss("check", self.write("a.gps", SOUND))
        self.assertEqual(done.stdout + done.stderr, "")

    def test_an_error_has_its_place_line_caret_and_remedy(self):
        lines = self.gpss("check", self.write("a.gps", BROKEN), status=1).stdout.splitlines()
        self.assertRegex(lines[0], r"^a\.gps:4:1: error: .* \[unknown-verb\]$")
        self.assertEqual(lines[1:3], ["    RELESE Clerk", "    ^~~~~~"])
        self.assertIn("RELEASE", lines[3])

    def test_an_empty_file_is_not_passed_in_silence(self):
        self.assertIn("a.gps is empty", self.gpss("check", self.write("a.gps", "\r\n")).stderr)

    def test_a_control_character_is_named(self):
        done = self.gpss("check", self.write("a.gps", "\x1b[32m" + SOUND), status=1)
        self.assertRegex(done.stdout, r"^a\.gps:1:1: error: .*U\+001B")

    def test_a_run_gives_the_same_warnings_first(self):
        self.write("a.gps", SOUND.replace("TERMINATE 1", "TERMINATE"))
        done = self.gpss("run", "--max-blocks=99", "a.gps", status=4)
        self.assertRegex(done.stderr, r"^a\.gps:5:1: warning: .*\[never-ends\]")

    def test_warnings_do_not_fail(self):
        self.assertRegex(self.gpss("check", self.write("a.gps", DOUBTFUL)).stdout,
                         r"^a\.gps:3:\d+: warning: ")

    def test_messages_are_translated_but_severity_and_code_are_not(self):
        done = self.gpss("check", "--lang", "uk", self.write("a.gps", BROKEN), status=1)
        self.assertRegex(done.stdout, r"error: .*[а-я].* \[unknown-verb\]")

    def test_a_folder_is_gone_through_past_broken_files(self):
        self.write("class/a.gps", b"PK\3\4")
        self.write("class/b.gps", BROKEN)
        self.write("class/late/c.txt", DOUBTFUL)
        done = self.gpss("check", "--format", "json", "class", status=2)
        self.assertIn("class/a.gps", done.stderr)
        self.assertEqual(
            [(x["model"], x["readable"], x["errors"], x["warnings"])
             for x in map(json.loads, done.stdout.splitlines())],
            [("class/a.gps", False, 0, 0), ("class/b.gps", True, 1, 0),
             ("class/late/c.txt", True, 0, 1)])

    def test_a_report_beside_a_model_is_not_taken_for_one(self):
        report = self.gpss("run", self.write("class/a.gps", SOUND)).stdout
        self.write("class/a.txt", report)
        self.write("class/both.txt", SOUND + report)
        done = self.gpss("check", "--format", "json", "class", status=1)
        self.assertEqual([json.loads(line)["model"] for line in done.stdout.splitlines()],
                         ["class/a.gps", "class/both.txt"])

    def test_json_gives_the_edit_that_mends_it(self):
        done = self.gpss("check", "--format=json", self.write("a.gps", BROKEN), status=1)
        found, = json.loads(done.stdout)["diagnostics"]
        self.assertEqual((found["file"], found["severity"], found["code"]),
                         ("a.gps", "error", "unknown-verb"))
        self.assertEqual(found["fix"], {"line": 4, "column": 1, "length": 6, "text": "RELEASE"})


class Manual(unittest.TestCase):
    def test_every_code_is_documented(self):
        sources = [*SOURCE_ROOT.glob("src/lang/**/*.c"), SOURCE_ROOT / "src/engine/faults.def"]
        text = "".join(path.read_text(encoding="utf-8") for path in sources)
        codes = set(re.findall(r'(?:notes_error|notes_warn|FAULT)\([^,]*,\s*"([a-z-]+)"', text))
        manual = (SOURCE_ROOT / "docs/diagnostics.md").read_text(encoding="utf-8")
        self.assertGreater(len(codes), 100)
        self.assertEqual(codes - set(re.findall(r"`([a-z-]+)`", manual)), set())


class Format(CommandTest):
    def test_verbs_and_operands_line_up_and_the_run_is_the_same(self):
        self.write("a.gps", SOUND.replace("SEIZE", "Again SEIZE"))
        listing = self.gpss("format", "a.gps").stdout
        self.assertEqual(len({line.index(line.split()[-1]) for line in listing.splitlines()}), 1)
        before = self.gpss("run", "--format=csv", "a.gps").stdout
        self.write("a.gps", listing)
        self.assertEqual(self.gpss("run", "--format=csv", "a.gps").stdout, before)

    def test_comments_go_only_when_asked(self):
        self.write("a.gps", "* heading\n" + SOUND.replace("10", "10 ; arrivals"))
        self.assertRegex(self.gpss("format", "a.gps").stdout, r"(?s)heading.*arrivals")
        self.assertNotRegex(self.gpss("format", "--no-comments", "a.gps").stdout,
                            "heading|arrivals")

    def test_in_place_keeps_the_encoding_and_line_ends(self):
        text = "* Перукарня з одним майстром і чергою клієнтів\n" + SOUND
        self.write("a.gps", text.replace("\n", "\r\n").encode("cp1251"))
        listing = self.gpss("format", "a.gps").stdout
        self.assertNotEqual(listing, text)
        self.assertEqual(self.gpss("format", "--in-place", "a.gps").stdout, "")
        self.assertEqual((self.folder / "a.gps").read_bytes(),
                         listing.replace("\n", "\r\n").encode("cp1251"))

    def test_a_file_with_errors_is_not_rewritten(self):
        done = self.gpss("format", "--in-place", self.write("a.gps", BROKEN), status=1)
        self.assertIn("[unknown-verb]", done.stderr)
        self.assertEqual((self.folder / "a.gps").read_text(), BROKEN)


if __name__ == "__main__":
    unittest.main()
