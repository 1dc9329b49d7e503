"""No command loses what was in the file that it writes."""
import unittest

from harness import CommandTest

DESK = ("Pace EQU 6\nGENERATE 10 ; {}\nSEIZE Clerk\nADVANCE Pace\nRELEASE Clerk\nTERMINATE 1\n"
        "START 5\n")
COMMANDS = {
    ("export", "--parts", "tables"): ("docx", "odt", "pdf", "md", "xlsx"),
    ("chart", "--bars", "utilisation"): ("svg", "pdf", "png", "csv"),
    ("diagram", "--run"): ("svg", "pdf", "png"),
}


class OutputTest(CommandTest):
    def make(self, command, name, pace, *options, comment="", status=0):
        return self.gpss(command[0], self.write("m.gps", DESK.format(comment)), *command[1:],
                         "--set", f"Pace={pace}", "-o", name, *options, status=status,
                         env={"XDG_CACHE_HOME": str(self.folder / "cache")})

    def test_a_foreign_file_is_kept_and_our_own_is_replaced(self):
        for command, suffixes in COMMANDS.items():
            for suffix in suffixes:
                with self.subTest(command=command[0], suffix=suffix):
                    name, copy = f"{command[0]}.{suffix}", f"{command[0]}.old.{suffix}"
                    self.write(name, "Mine")
                    # "Mine" is a damaged document, which is otherwise refused.
                    options = ["--replace"] if suffix in ("docx", "odt") else []
                    self.assertIn(copy, self.make(command, name, 6, *options).stderr)
                    first = (self.folder / name).read_bytes()
                    self.make(command, name, 8)
                    self.assertNotEqual((self.folder / name).read_bytes(), first)
                    self.assertEqual((self.folder / copy).read_text(), "Mine")
        self.assertEqual(list(self.folder.glob("*.old-*")), [])

    def test_an_edited_document_stays_until_told_and_is_then_kept(self):
        export = ("export", "--parts", "tables,diagram")
        self.make(export, "lab.md", 6)
        self.write("lab.old.md", "Older still")
        self.write("lab.md", "My conclusions")
        self.write("lab-figures/picture-1.svg", "Redrawn")
        self.assertIn("--replace", self.make(export, "lab.md", 8, status=2).stderr)
        self.assertEqual((self.folder / "lab.md").read_text(), "My conclusions")
        self.make(export, "lab.md", 8, "--replace")
        self.assertIn("0.690", (self.folder / "lab.md").read_text())
        for name, text in (("lab.old.md", "Older still"), ("lab.old-2.md", "My conclusions"),
                           ("lab-figures/picture-1.old.svg", "Redrawn")):
            self.assertEqual((self.folder / name).read_text(), text)

    def test_characters_that_pdf_or_xml_cannot_carry_stop_nothing(self):
        unfit = "a\ufffeb\uffffc\ufdd0d\ufdefe\U0001fffef\U0010ffffg\x01h\x7fi\x9b"
        for command in ("export",), ("diagram",), ("chart", "--plot", "F$Clerk", "--title", unfit):
            self.make(command, command[0] + ".pdf", 6, comment=unfit)
            self.assertTrue((self.folder / (command[0] + ".pdf")).read_bytes().endswith(b"%%EOF\n"))


if __name__ == "__main__":
    unittest.main()
