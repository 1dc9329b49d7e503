"""`gpss export` into a document that has marks or placeholders."""
import re
import unittest

from harness import CommandTest
from office import Office, text_of, write_zip
from word import save_in_word

# Five customers, 10 apart. The run ends at 50 + Pace, with the clerk busy for 5 * Pace of it.
DESK = """\
Pace EQU {pace}
GENERATE 10
SEIZE Clerk
ADVANCE Pace ; {{{{AC1}}}} here is only a comment
RELEASE Clerk
{more}
TERMINATE 1
START 5
"""
BUSY = {6: "0.536", 8: "0.690", 9: "0.763"}
SECOND_DESK = "SEIZE Till\nRELEASE Till\nSEIZE Door\nRELEASE Door"
OFFICE = ("lab.docx", "lab.odt")

SCHEMAS = "http://schemas.openxmlformats.org/"
RELATIONS = SCHEMAS + "officeDocument/2006/relationships"
W = f'xmlns:w="{SCHEMAS}wordprocessingml/2006/main"'


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def line(*runs):
    return "<w:p>" + "".join(x if x.startswith("<") else run(x) for x in runs) + "</w:p>"


def field(code, text):
    begin, middle, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'
                          for kind in ("begin", "separate", "end"))
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{middle}{run(text)}{end}"


def relations(**targets):
    return (f'<Relationships xmlns="{SCHEMAS}package/2006/relationships">' + "".join(
        f'<Relationship Id="{kind}" Type="{RELATIONS}/{kind}" Target="{target}"/>'
        for kind, target in targets.items()) + "</Relationships>")


def template(body, prolog=""):
    """As a Ukrainian Word writes one, with its own ids for styles."""
    return {
        "[Content_Types].xml": f'<Types xmlns="{SCHEMAS}package/2006/content-types"/>',
        "_rels/.rels": relations(officeDocument="word/document.xml"),
        "word/_rels/document.xml.rels": relations(
            styles="styles.xml", header="header1.xml", footnotes="/word/footnotes.xml",
            comments="comments.xml"),
        "word/document.xml": f"{prolog}<w:document {W}><w:body>{body}<w:sectPr/></w:body>"
                             "</w:document>",
        "word/styles.xml": f'<w:styles {W}><w:style w:styleId="a"><w:name w:val="Normal"/>'
                           '</w:style><w:style w:styleId="a3"><w:name w:val="Table Grid"/>'
                           '</w:style><w:style w:styleId="1"><w:name w:val="heading 1"/><w:pPr>'
                           '<w:outlineLvl w:val="0"/></w:pPr></w:style></w:styles>',
        "word/header1.xml": f"<w:hdr {W}>{line('Ends at {{AC1}}')}</w:hdr>",
        "word/footnotes.xml": f"<w:footnotes {W}><w:footnote>{line('Takes {{FT$Clerk}}')}"
                              "</w:footnote></w:footnotes>",
        "word/comments.xml": f"<w:comments  {W}>{line('Why {{AC1}}?')}</w:comments>",
    }


class RefreshTest(CommandTest):
    def export(self, name, pace, *options, more="", status=0):
        self.write("m.gps", DESK.format(pace=pace, more=more))
        return self.gpss("export", "m.gps", "-o", name, *options, status=status,
                         env={"XDG_CACHE_HOME": str(self.folder / "cache")}).stderr

    def start(self, name, parts="table:facilities", *options, **keywords):
        self.export(name, 6, "--parts", parts, *options, **keywords)
        document = self.open(name)
        document.add_line("My conclusions")
        return document

    def open(self, name):
        return Office(self.folder / name)

    def start_from(self, body):
        write_zip(self.folder / "own.docx", template(body))
        return self.export("own.docx", 6)

    def assert_refused(self, name, cause):
        before = (self.folder / name).read_bytes()
        self.assertIn(cause, self.export(name, 8, status=2))
        self.assertEqual((self.folder / name).read_bytes(), before)
        self.assertEqual(list(self.folder.glob("*.old*")), [])

    def test_it_comes_out_as_a_fresh_export_would_with_the_users_text(self):
        parts = "q-scheme,definitions,diagram,listing,tables,report"
        for name in OFFICE:
            self.start(name, parts).save()
            # Tables and listings grow, and then shrink.
            for pace, more in (8, SECOND_DESK), (9, ""):
                before = (self.folder / name).read_bytes()
                told = self.export(name, pace, more=more)
                self.export("fresh-" + name, pace, "--parts", parts, more=more)
                refreshed, fresh = self.open(name), self.open("fresh-" + name)
                self.assertEqual(refreshed.lines(), fresh.lines() + ["My conclusions"])
                self.assertIn(BUSY[pace], refreshed.lines())
                self.assertEqual(refreshed.pictures(), fresh.pictures())
                self.assertEqual(len(refreshed.files), len(fresh.files))
                backup = re.search("kept as “(.*)”", told)[1]
                self.assertEqual((self.folder / backup).read_bytes(), before)
            before = (self.folder / name).read_bytes()
            self.assertIn("Nothing has changed", self.export(name, 9))
            self.assertEqual((self.folder / name).read_bytes(), before)

    def test_marks_survive_what_word_does_on_saving(self):
        self.write("m.workbench", """{"version": 1, "measures": [{"expression": "FR$Clerk",
            "name": "A name so long that its mark passes 64 characters",
            "expected": "1000#Pace/10-1"}]}""")
        parts = "q-scheme,diagram,listing,expected,tables,report"
        document = self.start("lab.docx", parts)
        document.add_line("Ends at {{AC1}}.")
        document.save()
        for pace, more in (8, SECOND_DESK), (9, ""):
            save_in_word(document.path)
            self.assertNotRegex(self.export("lab.docx", pace, more=more), "by hand|is left|lost")
            self.export("fresh.docx", pace, "--parts", parts, more=more)
            refreshed, fresh = self.open("lab.docx"), self.open("fresh.docx")
            self.assertEqual(refreshed.lines(),
                             fresh.lines() + ["My conclusions", f"Ends at {50 + pace}."])
            self.assertEqual(refreshed.pictures(), fresh.pictures())
            self.assertEqual(refreshed.formulas(), fresh.formulas())
            bounds = [x.getAttribute("w:fldCharType") for x in refreshed.all("w:fldChar")]
            self.assertEqual(bounds.count("begin"), bounds.count("end"))
            styles = refreshed.all("w:style", part="word/styles.xml")
            self.assertEqual(len(styles), len(fresh.all("w:style", part="word/styles.xml")))
            self.assertLessEqual({x.getAttribute("w:val") for x in refreshed.all("w:pStyle")},
                                 {x.getAttribute("w:styleId") for x in styles})
        save_in_word(document.path)
        self.assertIn("Nothing has changed", self.export("lab.docx", 9))

    def test_a_change_of_only_the_styles_the_footer_or_the_page_is_kept(self):
        for name, part, old, new in (
                ("a.docx", "word/styles.xml", b"Times New Roman", b"Georgia"),
                ("b.docx", "word/footer1.xml", b"</w:p>", b"<w:r><w:t>Mine</w:t></w:r></w:p>"),
                ("c.docx", "word/document.xml", b'w:w="11906"', b'w:w="12240"'),
                ("d.odt", "styles.xml", b"Times New Roman", b"Georgia")):
            self.export(name, 6, "--parts", "table:facilities")
            files = self.open(name).files
            write_zip(self.folder / name, {**files, part: files[part].replace(old, new)})
            # A file that we have refreshed is not taken for ours alone either.
            for pace in 8, 9:
                self.export(name, pace)
                self.assertIn(new, self.open(name).files[part])
                self.assertIn(BUSY[pace], self.open(name).lines())

    def test_an_item_is_followed_when_moved_or_copied_and_stays_deleted(self):
        for name, cell in zip(OFFICE, (
                "<w:tbl><w:tr><w:tc>{}<w:p/></w:tc></w:tr></w:tbl>",
                "<table:table><table:table-row><table:table-cell>{}</table:table-cell>"
                "</table:table-row></table:table>")):
            document = self.start(name, "q-scheme,table:facilities")
            table, picture = document.tables()[0], document.all("w:drawing", "draw:frame")[0]
            document.add(table.toxml() + cell.format(table.toxml()))
            table.parentNode.removeChild(table)
            picture.parentNode.removeChild(picture)
            document.save()
            self.assertNotIn("by hand", self.export(name, 8))
            lines = self.open(name).lines()
            self.assertEqual(lines[lines.index("My conclusions"):].count(BUSY[8]), 2)
            self.assertEqual(lines.count(BUSY[8]), 2)
            self.assertEqual(self.open(name).pictures(), [])

    def test_what_was_edited_by_hand_is_kept_and_the_rest_refreshed(self):
        for name in OFFICE:
            document = self.start(name, "listing,table:facilities")
            document.replace(BUSY[6], "about half")
            document.save()
            self.assertIn("{{table:facilities}}", self.export(name, 8))
            self.assertLessEqual({"about half", "Pace EQU 8"}, set(self.open(name).lines()))

    def test_a_caption_of_the_users_own_does_not_hold_back_its_table(self):
        for name in OFFICE:
            document = self.start(name)
            document.replace(". Facilities", ". The clerk")
            document.save()
            self.assertIn("The caption of", self.export(name, 8))
            self.assertLessEqual({"Table 1. The clerk", BUSY[8]}, set(self.open(name).lines()))

    def test_formatting_and_comments_stay_on_a_refreshed_cell(self):
        document = self.start("lab.docx")
        cell = document.replace(BUSY[6], "36").parentNode.parentNode
        document.add("<w:rPr><w:b/></w:rPr>", cell.firstChild)
        document.add(run("0.5", "<w:b/>") + '<w:r><w:commentReference w:id="1"/></w:r>', cell)
        document.save()
        self.export("lab.docx", 8)
        cell = self.open("lab.docx").all("w:commentReference")[0].parentNode.parentNode
        self.assertEqual(text_of(cell), BUSY[8])
        for text in cell.getElementsByTagName("w:t"):
            self.assertTrue(text.parentNode.getElementsByTagName("w:b"))

    def test_a_row_with_a_comment_is_not_dropped(self):
        document = self.start("lab.docx", more=SECOND_DESK)
        document.add('<w:r><w:commentReference w:id="1"/></w:r>',
                     document.replace("Door", "Door").parentNode.parentNode)
        document.save()
        self.assertIn("would be lost", self.export("lab.docx", 8))
        self.assertEqual(self.open("lab.docx").cells(), document.cells())

    def test_placeholders_come_alive_in_every_part_of_a_template(self):
        told = self.start_from(
            line("It ends at ", run("{", "<w:i/>"), "<w:proofErr/>", run("{A", "<w:i/>"), "C1}",
                 "} sharp, {{ AC1 – 6 }} and {{Length(“abc”)}}.")
            + line("{{QT$Nowhere}} {{table:nothing}} {{a b c}}")
            + line("<w:del><w:r><w:delText>{{AC1}}</w:delText></w:r></w:del>",
                   f"<w:ins>{run('New: {{AC1}}')}</w:ins>")
            + line(f"<w:r><w:pict><w:txbxContent>{line('Box {{AC1}}')}</w:txbxContent></w:pict>"
                   "</w:r>")
            + line("{{Table:", "facilities}}") + line("See {{q-scheme}}below."))
        for key in "QT$Nowhere", "table:nothing", "a b c":
            self.assertIn("{{%s}} is left" % key, told)
        self.export("own.docx", 8)
        own = self.open("own.docx")
        lines = own.lines()
        self.assertEqual(lines[:6], ["It ends at 58 sharp, 52 and 3.",
                                     "{{QT$Nowhere}} {{table:nothing}} {{a b c}}", "New: 58", "",
                                     "Box 58", "Table 1. Facilities"])
        self.assertIn(BUSY[8], lines)
        self.assertIn("See below.", lines)
        self.assertEqual(len(own.pictures()), 1)
        self.assertTrue(own.replace("58", "58").parentNode.parentNode.getElementsByTagName("w:i"))
        self.assertEqual(text_of(own.all("w:delText")[0].firstChild), "{{AC1}}")
        self.assertEqual(own.lines("word/header1.xml"), ["Ends at 58"])
        self.assertEqual(own.lines("word/footnotes.xml"), ["Takes 8"])
        self.assertEqual(own.files["word/comments.xml"].decode(), template("")["word/comments.xml"])

        styles = [x.getAttribute("w:styleId") for x in own.all("w:style", part="word/styles.xml")]
        self.assertEqual(own.all("w:tblStyle")[0].getAttribute("w:val"), "a3")
        self.assertLessEqual({x.getAttribute("w:val") for x in own.all("w:pStyle")}, set(styles))
        self.assertEqual(len(styles), len(set(styles)))

    def test_a_number_edited_by_hand_is_kept(self):
        self.start_from(line("A {{AC1}}") + line("B {{FT$Clerk}}"))
        own = self.open("own.docx")
        own.replace("56", "an hour")
        own.save()
        self.assertIn("“AC1” was edited by hand", self.export("own.docx", 8))
        self.assertEqual(self.open("own.docx").lines(), ["A an hour", "B 8"])

    def test_a_new_caption_takes_its_place_among_the_users_own(self):
        chapter = '<w:pPr><w:pStyle w:val="1"/></w:pPr>'
        self.start_from(
            line(chapter, "1 Data") + line("Table 1.", field(r"SEQ Table \r 1", "1"))
            + line(chapter, "2 Results") + line("{{table:facilities}}")
            + line('<w:bookmarkStart w:id="1" w:name="_Ref1"/>', "Table 2.",
                   field(r"SEQ Table \r 1", "1"), '<w:bookmarkEnd w:id="1"/>', ". Mine")
            + line("See ", field(r"REF _Ref1 \h", "Table 2.1"))
            + line(chapter, "3 More") + line("{{table:facilities}}"))
        own = self.open("own.docx")
        self.assertEqual([x for x in own.lines() if "Table" in x], [
            "Table 1.1", "Table 2.1. Facilities", "Table 2.2. Mine", "See Table 2.2",
            "Table 3.1. Facilities"])
        self.assertEqual(own.files[own.main].count(rb"\r 1"), 3)

    def test_chapters_count_from_1_when_the_restarts_are_lost(self):
        """Writer drops them from a DOCX. Table 3.1 has been deleted."""
        chapter = '<w:pPr><w:pStyle w:val="1"/></w:pPr>'
        self.start_from(
            line(chapter, "1 Data") + line("Table 1.", field("SEQ Table", "1"))
            + line(chapter, "2 Results") + line("Table 2.", field("SEQ Table", "1"))
            + line("{{table:facilities}}")
            + line(chapter, "3 More") + line("Table 3.", field("SEQ Table", "2"))
            + line(chapter, "Conclusions") + line("{{table:facilities}}"))
        self.assertEqual([x for x in self.open("own.docx").lines() if "Table" in x], [
            "Table 1.1", "Table 2.1", "Table 2.2. Facilities", "Table 3.1", "Table 1. Facilities"])

    def test_a_moved_caption_takes_the_number_of_its_chapter(self):
        chapter = '<w:pPr><w:pStyle w:val="1"/></w:pPr>'
        self.start_from(
            line(chapter, "1 Data") + line("Table 1.", field(r"SEQ Table \r 1", "1"))
            + line(chapter, "2 Results") + line("{{table:facilities}}")
            + line("There") + line("Table 2.", field("SEQ Table", "1")))
        own = self.open("own.docx")
        heading, there = (x.replace("<w:rPr></w:rPr>", "<w:rPr/>").encode()
                          for x in (line(chapter, "2 Results"), line("There")))
        own.files[own.main] = own.files[own.main].replace(heading, b"").replace(there, heading)
        write_zip(self.folder / "own.docx", own.files)
        self.export("own.docx", 8)
        self.assertEqual([x for x in self.open("own.docx").lines() if "Table" in x],
                         ["Table 1.1", "Table 1.2. Facilities", "Table 2.1"])

    def test_the_language_and_the_colours_are_the_documents_own(self):
        options = ("--lang", "uk", "--style", "light")
        self.start("lab.odt", "q-scheme,table:facilities", *options).save()
        self.export("lab.odt", 8)
        self.export("fresh.odt", 8, "--parts", "q-scheme", *options)
        self.assertIn("0,690", self.open("lab.odt").lines())
        self.assertEqual(self.open("lab.odt").pictures(), self.open("fresh.odt").pictures())

    def test_a_sentence_takes_a_mean_from_a_study(self):
        self.write("m.workbench", """{"version": 1, "studies": [{"name": "Paces", "runs": 2,
            "inputs": [{"name": "Pace", "values": "3; 7"}], "maximise": "End",
            "measures": [{"name": "End", "expression": "AC1"}]}]}""")
        own = "{{mean:Paces:End:1}} or {{Mean:Paces:End}}, {{mean:Paces:End:3}} {{mean:Paces:E}}"
        path = self.folder / self.write("own.md", own)
        told = self.export("own.md", 6)
        self.assertRegex(re.sub("</?span.*?>", "", path.read_text()),
                         r"^53[.0 ±]* or 57[.0 ±]*, {{mean:Paces:End:3}} {{mean:Paces:E}}$")
        self.assertIn("from 1 to 2", told)
        self.assertIn("No study has such a measure", told)

    def test_a_study_keeps_to_the_measure_that_was_written_about(self):
        """The models differ in Service alone, until the other gets more arrivals."""
        self.write("m.workbench", """{"version": 1, "models": ["other.gps"], "studies": [{
            "name": "Study 1", "runs": 2, "models": ["other.gps"], "measures": [
            {"name": "Arrivals", "expression": "N1"},
            {"name": "Service", "expression": "FT$Clerk"}]}]}""")
        other = DESK.format(pace=8, more="")
        self.write("other.gps", other)
        parts = "answer-chart", "main-working", "main-runs", "effects"
        self.export("lab.md", 6, "--parts", ",".join(f"study:Study 1:{x}" for x in parts))
        path = self.folder / "lab.md"
        path.write_text(path.read_text() + "\n{{study:Study 1:conclusion}}\n")
        self.write("other.gps", other.replace("GENERATE 10", "GENERATE 2"))
        self.assertIn("4 items were refreshed", self.export("lab.md", 6))
        text = path.read_text()
        for words in "Service in each", "Service = FT", "seeds: Service", "variance: Service":
            self.assertIn(words, text)
        self.assertRegex(text, r"(?m)^Study 1\\?\. .*Arrivals")

    def test_notes_say_what_their_tables_hold(self):
        self.write("m.workbench", """{"version": 1, "charts": [
            {"kind": "plot", "expressions": ["F$Clerk"], "runs": 2, "from": 20}]}""")
        self.export("lab.md", 6)
        text = (self.folder / "lab.md").read_text()
        self.assertIn("number or label. C1 is the time", text)
        self.assertIn("from 20 to 56. The table describes the averaged curve", text)

    def test_markdown(self):
        own = ("Ends at {{AC1}}; `{{AC1}}` and {{no such}}.\r\n\r\n{{table:facilities}}\r\n\r\n"
               "```\r\n{{AC1}}\r\n```\r\n\r\n{{q-scheme}}\r\n\r\n{{listing}}\r\n\r\nThe end")
        path = self.folder / self.write("own.md", own)
        self.export("own.md", 6)
        first = path.read_bytes().decode()
        # As a formatter and a writer would leave it.
        path.write_bytes(first.replace("| ---: ", "| ------: ").replace("Table 1", "Table 7")
                         .replace("GENERATE 10", "GENERATE 10 ; mine").encode())
        told = self.export("own.md", 8, more=SECOND_DESK)
        self.assertEqual(re.findall("“(.*)” was edited", told), ["listing"])
        second = path.read_bytes().decode()
        self.assertNotRegex(second, "[^\r]\n")
        seen = re.sub("<!--.*?-->\r\n|</?span.*?>", "", second)
        for text in ("Ends at 58; `{{AC1}}` and {{no such}}.\r\n\r\nTable 7. Facilities\r\n\r\n|",
                     BUSY[8], "\r\n\r\n```\r\n{{AC1}}\r\n```\r\n\r\n![", "EQU 6", "; mine"):
            self.assertIn(text, seen)
        self.assertTrue(seen.endswith("```\r\n\r\nThe end"))
        old, new = (self.folder / re.search(r"\]\((.*)\)", x)[1] for x in (first, second))
        self.assertNotEqual(old.read_bytes(), new.read_bytes())

        new.write_text("<svg>Redrawn</svg>")
        self.assertIn("{{q-scheme}}", self.export("own.md", 8))
        self.assertIn(new.name, path.read_text())

    def test_an_error_stop_leaves_the_document(self):
        self.start("lab.docx").save()
        before = (self.folder / "lab.docx").read_bytes()
        self.export("lab.docx", 8, more="RELEASE Clerk", status=3)
        self.assertEqual((self.folder / "lab.docx").read_bytes(), before)

    def test_replace_writes_it_anew(self):
        self.start("lab.docx").save()
        self.export("lab.docx", 8, "--replace")
        self.assertNotIn("My conclusions", self.open("lab.docx").lines())
        self.assertIn("My conclusions", self.open("lab.old.docx").lines())

    def test_a_locked_file_is_refused(self):
        for name, lock in (("lab.odt", ".~lock.lab.odt#"), ("lab.docx", "~$lab.docx"),
                           ("курсова.docx", "~$урсова.docx"), ("thesis-1.docx", "~$esis-1.docx")):
            self.start(name).save()
            self.write(lock, "Somebody")
            self.assert_refused(name, lock)

    def test_a_damaged_or_huge_file_is_refused(self):
        path, sound = self.folder / "own.docx", template(line("{{AC1}}"))
        self.write("secret.txt", "Secret")
        entity = '<!DOCTYPE d [<!ENTITY e SYSTEM "secret.txt">]>'
        for files, cause in (
                (template(line("{{AC1}} &e;"), entity), "word/document.xml"),
                (template("<w:p>{{AC1}}"), "word/document.xml"),
                ({**sound, "word/header1.xml": ""}, "word/header1.xml"),
                (template(line("{{1}}") * 20001), "20000"),
                (template(line("{{1}}" * 201)), "a paragraph"),
                (template(" " * (65 << 20)), "64 MiB")):
            write_zip(path, files)
            self.assert_refused("own.docx", cause)

        write_zip(path, sound)
        whole = path.read_bytes()
        size = whole.rindex(b"PK\x01\x02") + 24
        for damaged, cause in (
                (whole[:-40], "damaged"),
                (whole[:60] + b"?" + whole[61:], "[Content_Types].xml"),
                (whole[:size] + (300 << 20).to_bytes(4, "little") + whole[size + 4:], "256 MiB"),
                (whole[:size] + (10).to_bytes(4, "little") + whole[size + 4:], "damaged")):
            path.write_bytes(damaged)
            self.assert_refused("own.docx", cause)
        with path.open("wb") as file:
            file.truncate(101 << 20)
        self.assertIn("100 MiB", self.export("own.docx", 8, status=2))


if __name__ == "__main__":
    unittest.main()
