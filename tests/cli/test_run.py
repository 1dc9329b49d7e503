"""`gpss run` and `gpss text`. The model has no chance in it, so its figures are worked by hand."""
import csv
import json
import re
import unittest

from harness import CommandTest

# Arrivals at 10, 20 and so on; each is served for `Work` at once.
DESK = """Work EQU 4
GENERATE 10
SEIZE Desk ; каса
ADVANCE Work
RELEASE Desk
TERMINATE 1
"""


class Run(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("desk.gps", DESK + "START 5\n")

    def figures(self, *arguments):
        rows = csv.DictReader(self.gpss("run", "--format=csv", *arguments).stdout.splitlines())
        return {(row["report"], row["name"], row["field"]): row["value"] for row in rows}

    def test_the_report_goes_to_standard_output_and_the_journal_to_standard_error(self):
        done = self.gpss("run", "desk.gps")
        self.assertRegex(done.stdout, r"DESK +5 +0\.370 +4\.000")  # 20 busy of 54
        self.assertIn("Clock is 54", done.stderr)

    def test_the_report_is_the_same_in_ukrainian(self):
        english, ukrainian = (self.gpss("run", "--lang", lang, "desk.gps") for lang in ("en", "uk"))
        self.assertEqual(english.stdout, ukrainian.stdout)
        self.assertRegex(ukrainian.stderr, "[а-я]")

    def test_start_is_used_only_if_the_model_has_none(self):
        self.write("bare.gps", DESK)
        self.assertIn("--start", self.gpss("run", "bare.gps", status=2).stderr)
        self.assertEqual(self.figures("--start=2", "bare.gps")["1", "DESK", "entries"], "2")
        self.assertEqual(self.figures("--start=2", "desk.gps")["1", "DESK", "entries"], "5")

    def test_set_overrides_a_constant_that_exists(self):
        self.assertRegex(self.gpss("run", "--set=work=6", "desk.gps").stdout, r"DESK +5 +0\.536")
        self.assertIn("WROK", self.gpss("run", "--set=Wrok=6", "desk.gps", status=2).stderr)

    def test_each_command_acts_in_its_turn_even_after_a_halt(self):
        self.write("stops.gps", DESK + "STOP 3,2\nSTART 5\n")
        self.assertEqual(self.figures("--command=CONTINUE", "stops.gps")["1", "DESK", "entries"],
                         "5")
        done = self.gpss("run", "--command=PROCEDURE Late() RETURN 111;", "--command=SHOW Late()",
                         "--command=PROCEDURE Late() RETURN 222;", "--command=SHOW Late()",
                         "desk.gps")
        self.assertRegex(done.stderr, r"111\s+222")
        self.assertNotIn("LATE", done.stdout)

    def test_an_error_stop_in_a_command_file_names_its_line_and_ends_the_commands(self):
        self.write("runs.txt", "START 1,NP\nMSAVEVALUE Absent,1,1,1\n")
        done = self.gpss("run", '--command=INCLUDE "runs.txt"', "--command=SHOW 777", "desk.gps",
                         status=3)
        self.assertIn("In “runs.txt”, line 2.", done.stderr)
        self.assertNotIn("777", done.stderr)

    def test_the_report_lists_a_procedure_and_rounds_a_half_up(self):
        self.write("plus.gps", "PROCEDURE Part(Whole) BEGIN TEMPORARY Piece; Piece = Whole/16; "
                   "RETURN Piece; END;\nGENERATE 1\nSAVEVALUE 1,(Part(1))\nTERMINATE 1\nSTART 1\n")
        report = self.gpss("run", "plus.gps").stdout
        self.assertRegex(report, r"PART +10000\.000\s+PIECE +UNSPECIFIED\s+WHOLE +UNSPECIFIED")
        self.assertRegex(report, r" 1 +0 +0\.063")

    def test_a_fraction_that_is_set_to_1_means_always(self):
        self.write("scrap.gps", "Share EQU 0.5\nGENERATE 1\nTRANSFER Share,,Scrap\nTERMINATE 1\n"
                   "Scrap TERMINATE 1\nSTART 50\n")
        self.assertRegex(self.gpss("run", "--set=Share=1", "scrap.gps").stdout,
                         r"SCRAP +4 +TERMINATE +50 ")

    def test_commands_follow_the_models_own(self):
        figures = self.figures("--command=RESET", "--command=START 3", "desk.gps")
        self.assertEqual([figures[report, "DESK", "entries"] for report in "12"], ["5", "3"])

    def test_json_has_a_line_for_each_report(self):
        lines = self.gpss("run", "--format=json", "--command=START 1", "desk.gps").stdout
        self.assertEqual(len([json.loads(line) for line in lines.splitlines()]), 2)

    def test_a_report_that_is_printed_in_pieces_is_whole(self):
        self.write("m.gps",
                   "Grid MATRIX ,100,100\nINITIAL Grid,0.1\nGENERATE 1\nTERMINATE 1\nSTART 1")
        text, table, report = (
            self.gpss("run", "--setting=report-matrices=on", "--format", form, "m.gps").stdout
            for form in ("report", "csv", "json"))
        indices = [f"({row},{column})" for row in range(1, 101) for column in range(1, 101)]
        self.assertEqual(re.findall(r"(\S+) +0\.100\n", text), indices)
        self.assertEqual(re.findall(r'GRID,"(.*)",value,0\.1\n', table), indices)
        self.assertEqual(json.loads(report)["matrices"][0]["elements"],
                         [{"indices": each, "value": 0.1} for each in indices])

    def test_an_error_stop_names_its_moment_and_place(self):
        self.write("m.gps", "GENERATE 7\nRELEASE Desk\nTERMINATE 1\nSTART 1\n")
        self.assertRegex(self.gpss("run", "m.gps", status=3).stderr,
                         r"m\.gps:2:\d+: error: .*Clock 7.*transaction 1.*block 2")

    def test_a_folder_is_run_to_its_end_and_gives_the_highest_status(self):
        self.write("class/a.gps", "GENERATE 1\nLEVE\n")
        self.write("class/b.gps", "GENERATE 1\nTERMINATE\nSTART 1\n")
        self.write("class/c.gps", DESK + "START 5\n")
        self.assertIn("DESK", self.gpss("run", "--max-blocks=1000", "class", status=4).stdout)

    def test_wrong_usage(self):
        for arguments in (["run"], ["run", "none.gps"], ["run", "--format=xml", "desk.gps"],
                          ["run", "--start=0", "desk.gps"], ["run", "--nonsense", "desk.gps"],
                          ["run", "--setting=decimals=x", "desk.gps"], ["walk"]):
            with self.subTest(arguments):
                self.assertTrue(self.gpss(*arguments, status=2).stderr)

    def test_text_is_utf_8_whatever_the_file_was(self):
        for encoding in ("utf-8-sig", "utf-16", "cp1251"):
            self.write("m.gps", DESK.replace("\n", "\r\n").encode(encoding))
            self.assertEqual(self.gpss("text", "m.gps").stdout, DESK)


class Growth(CommandTest):
    def assert_stops(self, text, code):
        self.assertIn(f"[{code}]", self.gpss("run", self.write("m.gps", text), status=3).stderr)

    def test_an_endless_split(self):
        self.assert_stops("GENERATE ,,,1\nAgain SPLIT 1,Again\nTRANSFER ,Again\nSTART 1\n",
                          "too-many-transactions")

    def test_a_queue_that_grows_for_ever(self):
        self.assert_stops("GENERATE 1\nQUEUE Line\nSEIZE Desk\nADVANCE 1e9\nRELEASE Desk\n"
                          "TERMINATE 1\nSTART 1\n", "too-many-transactions")

    def test_ever_new_entities(self):
        self.assert_stops("GENERATE 1\nSAVEVALUE XN1,1\nTERMINATE\nSTART 1\n", "too-many-entities")


if __name__ == "__main__":
    unittest.main()
