"""A term project from its models to one Ukrainian paper, which is then written in real Writer."""
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from harness import CommandTest
from office import Office, text_of
from writer import Writer

PROSE = "Спільні тягачі скорочують очікування, бо жоден не стоїть без роботи."
LIVE = "Очікування: {{QT$Quay}} хв проти {{pooled.gps/QT$Quay}} хв."
BEFORE, AFTER = "ADVANCE   8,2", "ADVANCE   7,2"


def find(document, pattern):
    search = document.createSearchDescriptor()
    search.SearchString, search.SearchRegularExpression = pattern, True
    return document.findFirst(search)


class TermPaperTest(CommandTest):
    @classmethod
    def setUpClass(cls):
        profile = tempfile.TemporaryDirectory()
        cls.addClassCleanup(profile.cleanup)
        cls.writer = Writer(Path(profile.name))
        cls.addClassCleanup(cls.writer.quit)

    def setUp(self):
        super().setUp()
        shutil.copytree(Path(__file__).parent / "port", self.folder, dirs_exist_ok=True)

    def export(self, path, *options, status=0):
        return self.gpss("export", "fixed.gps", "--start", 1, "--lang", "uk", "-o", path, *options,
                         status=status, env={"XDG_CACHE_HOME": str(self.folder / "cache")}).stderr

    def speed_up_the_tractors(self):
        for model in self.folder.glob("*.gps"):
            model.write_text(model.read_text().replace(BEFORE, AFTER))

    def wait_on_quay(self, model):
        report = self.gpss("run", model, "--start", 1).stdout
        return re.search(r"(?m)^ QUAY +(?:\S+ +){5}(\S+)", report)[1].replace(".", ",")

    def sentence(self):
        return (LIVE.replace("{{QT$Quay}}", self.wait_on_quay("fixed.gps"))
                .replace("{{pooled.gps/QT$Quay}}", self.wait_on_quay("pooled.gps")))

    def type_after(self, document, pattern, text):
        """Puts the cursor in that paragraph, presses End and Enter, and types."""
        document.CurrentController.select(find(document, pattern).End)
        for command in "GoToEndOfPara", "InsertPara":
            self.writer.command(document, command)
        self.writer.command(document, "InsertText", Text=text)

    def write_the_paper(self, suffix):
        path, fresh = self.folder / f"курсова.{suffix}", self.folder / f"fresh.{suffix}"
        self.export(path, "--outline", "paper")
        with self.writer.edit(path) as document:
            self.type_after(document, "Q-схема.*системи", PROSE)
            self.type_after(document, "^Спільні тягачі", LIVE)
            self.assertIn("LibreOffice", self.export(path, status=2))
        self.assertNotIn("вручну", self.export(path))
        with self.writer.edit(path):
            old_sentence = self.sentence()
        old = Office(path)
        self.assertIn(old_sentence, old.lines())

        self.speed_up_the_tractors()
        told = self.export(path)
        self.assertRegex(told.splitlines()[-1], "^Оновлено .* «курсова.old-2")
        self.assertNotIn("вручну", told)
        self.export(fresh, "--outline", "paper")
        new, fresh = Office(path), Office(fresh)

        # Every figure is that of a new export, and every other word is where it was.
        self.assertNotEqual(self.sentence(), old_sentence)
        restart = rb"\r 1" if suffix == "docx" else b'"ooow:1"'
        # The first table and the first figure need no restart.
        self.assertGreaterEqual(new.files[new.main].count(restart),
                                fresh.files[fresh.main].count(restart) - 2)
        self.assertNotEqual(new.cells(), old.cells())
        self.assertNotEqual(new.pictures(), old.pictures())
        self.assertEqual(new.cells(), fresh.cells())
        self.assertEqual(new.pictures(), fresh.pictures())
        self.assertNotEqual(new.formulas(), old.formulas())
        self.assertEqual(new.formulas(), fresh.formulas())
        expected = self.body(fresh)
        caption = next(i for i, line in enumerate(expected) if re.search("Q-схема.*системи", line))
        expected[caption + 1:caption + 1] = [PROSE, self.sentence()]
        self.assertEqual(self.body(new), expected)
        with self.writer.edit(path) as document:
            self.assertIn(self.sentence(), document.Text.String)
        self.assertRegex(self.export(path).splitlines()[-1], "^Нічого не змінилося")

    def body(self, document):
        """From the introduction on: the page numbers of the contents are Writer's business."""
        lines = [line for line in document.lines() if line]
        return lines[lines.index("Вступ"):]

    def test_docx(self):
        self.write_the_paper("docx")

    def test_odt(self):
        self.write_the_paper("odt")

    def test_items_in_a_file_of_writers_own_survive_copying(self):
        for suffix in "docx", "odt":
            path = self.folder / f"own.{suffix}"
            with self.writer.edit(path) as document:
                text = document.Text
                for line in LIVE, "{{table:queues}}", "{{diagram:Перший тягач}}", "Кінець":
                    text.insertString(text.End, line, False)
                    text.insertControlCharacter(text.End, 0, False)
                for kind in "text.Footnote", "text.TextFrame", "drawing.TextShape":
                    place = document.createInstance("com.sun.star." + kind)
                    text.insertTextContent(find(document, "Кінець").End, place, False)
                    place.String = LIVE
            self.export(path)
            with self.writer.edit(path) as document:
                controller = document.CurrentController
                self.writer.command(document, "GoToStartOfDoc")
                self.writer.command(document, "SelectAll")
                copied = controller.getTransferable()
                self.writer.command(document, "GoToEndOfDoc")
                controller.insertTransferable(copied)
        old_sentence = self.sentence()
        self.speed_up_the_tractors()
        for suffix, notes in ("docx", "word/footnotes.xml"), ("odt", "content.xml"):
            path = self.folder / f"own.{suffix}"
            old = Office(path)
            self.assertNotIn("вручну", self.export(path))
            new = Office(path)
            for part in new.main, notes:
                count = sum(old_sentence in line for line in old.lines(part))
                self.assertGreaterEqual(count, 2)
                self.assertEqual(sum("Очікування:" in line for line in old.lines(part)), count)
                self.assertEqual(sum(self.sentence() in line for line in new.lines(part)), count)
            self.assertEqual([self.wait_on_quay("fixed.gps") in text_of(x) for x in new.tables()],
                             [True, True])
            self.assertEqual(len(new.pictures()), 2)
            self.assertFalse(set(new.pictures()) & set(old.pictures()))


if __name__ == "__main__":
    unittest.main()
