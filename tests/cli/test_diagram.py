import json
import re
import unittest
from xml.etree import ElementTree

from harness import CommandTest

BARBER = """\
        GENERATE  10      ; Клієнт приходить <&>
        QUEUE     Line
        SEIZE     Barber
        DEPART    Line
        ADVANCE   8
        RELEASE   Barber
        TERMINATE 1
"""


class Diagram(CommandTest):
    def draw(self, *options, text=BARBER, output="out.svg"):
        self.gpss("diagram", self.write("a.gps", text), "-o", output, *options)
        return (self.folder / output).read_bytes()

    def size(self, *options):
        root = ElementTree.fromstring(self.draw(*options))
        return float(root.get("width")[:-2]), float(root.get("height")[:-2])

    def refuse(self, *arguments, status=2, text=BARBER):
        done = self.gpss("diagram", self.write("a.gps", text), *arguments, status=status)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["a.gps"])
        return done.stderr

    def test_blocks_run_down_and_the_scheme_across(self):
        width, height = self.size()
        self.assertGreater(height, width)
        self.assertLess(self.size("--no-comments")[0], width)
        width, height = self.size("--kind", "q-scheme")
        self.assertGreater(width, height)

    def test_png(self):
        self.assertTrue(self.draw(output="OUT.PNG").startswith(b"\x89PNG"))

    def test_a_long_model_takes_several_a4_pages(self):
        pdf = self.draw(text="GENERATE 1\n" + "ADVANCE 1\n" * 200 + "TERMINATE\n", output="a.pdf")
        pages = re.findall(rb"/MediaBox \[ 0 0 (\d+)\S* (\d+)\S* \]", pdf)
        self.assertGreater(len(pages), 1)
        self.assertEqual(set(pages), {(b"595", b"841")})

    def test_black_and_white_has_only_greys(self):
        def colours(*options):
            svg = self.draw("--run", "--start", 20, *options)
            found = re.findall(rb"rgb\(([\d.]+)%, ?([\d.]+)%, ?([\d.]+)%\)", svg)
            return {len(set(channels)) for channels in found}

        self.assertEqual(colours("--style", "bw"), {1})
        self.assertIn(3, colours())

    def test_the_scheme_takes_its_names_from_the_project(self):
        plain = self.size("--kind", "q-scheme")
        names = {"version": 1, "diagram": {"source:1": {"name": "Постійні клієнти"}}}
        self.write("a.workbench", json.dumps(names))
        self.assertGreater(self.size("--kind", "q-scheme")[0], plain[0])

    def test_mistakes_are_explained_and_write_nothing(self):
        self.assertIn("-o diagram.svg", self.refuse())
        self.assertIn(".svg, .pdf or .png", self.refuse("-o", "a.jpg"))
        self.assertIn("blocks or q-scheme", self.refuse("-o", "a.svg", "--kind", "petri"))
        self.assertIn("a.svg", self.refuse("-o", "missing/a.svg"))
        self.assertIn("no START", self.refuse("-o", "a.svg", "--run"))
        self.assertIn("a.gps:1:", self.refuse("-o", "a.svg", status=1, text="SEIZE\n"))
        self.assertIn("no blocks", self.refuse("-o", "a.svg", text="; empty\n"))
        self.assertIn("Q-scheme instead", self.refuse("-o", "a.svg", text="BUFFER\n" * 55001))

    def test_the_timeout_ends_the_drawing_and_writes_nothing(self):
        for name in "a.svg", "a.png", "a.pdf":
            self.assertIn("not done within", self.refuse("-o", name, "--timeout", 1e-6, status=4))
        for name in "a.docx", "a.odt", "a.pdf", "a.md":
            done = self.gpss("export", "a.gps", "--parts", "diagram", "-o", name,
                             "--timeout", 1e-6, status=4)
            self.assertIn("not done within", done.stderr)
            self.assertEqual([path.name for path in self.folder.iterdir()], ["a.gps"])


if __name__ == "__main__":
    unittest.main()
