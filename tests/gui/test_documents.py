"""Opening, saving and closing: whatever goes wrong, no work is lost."""
import json
import signal
import struct
import unittest

from harness import WindowTest

MODEL = "GENERATE 5 ; потік клієнтів\nTERMINATE 1\n"
EDITED = "GENERATE 7 ; черга до каси\nTERMINATE 1\n"


def container(rtf, magic=2003, size=9620):
    return struct.pack("<I", magic) + b"kept" + bytes(size - 8) + rtf + b"\0"


def as_windows_text(text):
    return text.replace("\n", "\r\n").encode("cp1251")


class Saving(WindowTest):
    def test_a_tab_that_needs_scrollbars_is_drawn_when_first_shown(self) -> None:
        wide = self.write("wide.gps", ("* " + "wide " * 60 + "\n") * 60)
        self.start(wide, self.write("narrow.gps", "* narrow\n"))
        self.wait(lambda: self.x_windows("narrow.gps"))
        self.key("ctrl+Prior")
        self.wait(lambda: self.x_windows("wide.gps"))
        # A layout that went wrong is a warning in the next frame, which ends the program.
        self.key("ctrl+Next")
        self.wait(lambda: self.x_windows("narrow.gps"))

    def test_encoding_and_line_ends_are_kept_until_a_character_does_not_fit(self):
        path = self.write("a.gps", as_windows_text(MODEL))
        self.start(path)
        editor = self.editor()
        self.assertEqual(self.text(editor), MODEL)
        self.set_text(EDITED.replace("\n", "\r\n"), editor)  # as if pasted from Windows
        self.window("• a.gps")
        self.key("ctrl+s")
        self.window("a.gps")
        self.assertEqual(path.read_bytes(), as_windows_text(EDITED))
        self.assertEqual([file.name for file in self.folder.iterdir()], ["a.gps"])

        self.set_text("\n; x ≥ 1\n", editor)
        self.activate("save")
        self.find("label", containing="“≥”, which is on line 2")
        self.assertEqual(path.read_bytes(), as_windows_text(EDITED))
        self.answer("Could Not Save", "Save in UTF-8")
        self.window("a.gps")
        self.assertEqual(path.read_bytes(), "\r\n; x ≥ 1\r\n".encode())

    def test_a_failed_save_stops_the_closing_and_the_project_follows_save_as(self):
        self.write("model.workbench", '{"version": 1, "later": [5]}')
        path = self.open_model(MODEL)
        path.chmod(0o444)
        self.set_text(EDITED)
        self.activate("close-window")
        self.answer("Save Changes?", "Save")
        self.find("label", containing="read-only")
        self.answer("Could Not Save", "Cancel")
        self.assertEqual(path.read_text(), MODEL)

        self.activate("save-as")
        self.activate("save-as")
        self.choose_file(self.folder / "copy")
        self.window("copy.gps")
        self.wait(lambda: len(self.windows()) == 1, "no second chooser")
        self.assertEqual((self.folder / "copy.gps").read_text(), EDITED)
        self.assertEqual(json.loads((self.folder / "copy.workbench").read_text())["later"], [5])

    def test_a_container_is_saved_back_after_a_backup(self):
        original = container(rb"{\rtf1\b GENERATE 5\par}")
        path = self.write("native.gps", original)
        self.start(path)
        self.assertEqual(self.text(), "GENERATE 5\n")
        self.set_text("GENERATE 6 ; ї\n")
        self.activate("save")
        self.window("native.gps")
        self.assertEqual((self.folder / "native.gps.bak").read_bytes(), original)
        self.assertEqual(path.read_bytes()[:9620], original[:9620])
        self.assertIn(rb"GENERATE 6 ; \'bf\par", path.read_bytes())

    def test_any_model_can_be_exported_as_a_container(self):
        path = self.open_model(MODEL)
        exported = self.folder / "teacher.gps"
        self.activate("export-native")
        self.choose_file(exported)
        self.wait(exported.exists)
        self.assertEqual(exported.read_bytes()[:4], struct.pack("<I", 2003))
        self.assertEqual(path.read_text(), MODEL)
        self.activate("close-tab")
        self.activate("open")
        self.choose_file(exported)
        self.window("teacher.gps")
        self.assertEqual(self.text(), MODEL)


class Disk(WindowTest):
    def test_changes_on_disk_are_noticed(self):
        path = self.open_model(MODEL)
        editor = self.editor()
        path.write_text(EDITED)
        self.wait(lambda: self.text(editor) == EDITED, "the reload")

        self.set_text("; mine\n", editor)
        path.write_text("; theirs\n")
        self.find("label", "Another program has changed the file.")
        self.screenshot("changed-on-disk")
        self.activate("save")
        self.answer("Overwrite the File?", "Cancel")
        self.assertEqual((self.text(editor), path.read_text()), ("; mine\n", "; theirs\n"))
        self.press("Reload")
        self.wait(lambda: self.text(editor) == "; theirs\n")

        path.unlink()
        self.window("• model.gps")
        self.activate("save")
        self.wait(lambda: path.exists() and path.read_text() == "; theirs\n")

    def test_unsaved_work_comes_back_after_a_kill(self):
        path = self.open_model(MODEL)
        self.set_text(EDITED)
        self.activate("new-tab")
        self.window("New Model 1")
        self.type("START 3")
        drafts = self.home / "state/gpss-workbench/drafts"

        def kept():
            return b"".join(draft.read_bytes() for draft in drafts.glob("*.draft"))

        self.wait(lambda: EDITED.encode() in kept() and b"START 3" in kept(), "the drafts")
        self.process.kill()
        self.expect_exit(-signal.SIGKILL)

        self.start()
        editors = self.find_all("text", "Model text")
        self.assertCountEqual(map(self.text, editors), [EDITED, "START 3"])
        self.assertEqual(path.read_text(), MODEL)
        self.activate("open-file", str(path))
        self.activate("close-tab")
        self.answer("Save Changes?", "Save")
        self.assertEqual(path.read_text(), EDITED)
        self.activate("quit")
        self.press("Discard", within=self.window("Save Changes?"))
        self.expect_exit()
        self.assertEqual(kept(), b"")

    def test_bad_files_are_explained(self):
        damaged = self.write("model.workbench", '{"version": 1,')
        self.open_model(MODEL)
        self.find("label", containing="“model.workbench” is damaged")
        self.activate("model-settings")
        settings = self.window("Settings of “model.gps”")
        self.find_all("check box", within=settings)[0].press()

        self.activate("open-file", str(self.write("run.sim", struct.pack("<II", 7014, 0))))
        self.find("label", containing="simulation saved by GPSS World")
        self.stop()
        self.assertEqual(damaged.read_text(), '{"version": 1,')

    def test_a_file_can_be_reopened_in_another_encoding(self):
        self.start(self.write("a.gps", "; ґанок\n"))
        editor = self.editor()
        self.activate("reopen-with-encoding")
        self.window("Reopen with Encoding")
        self.choose_in_list("Reopen with Encoding", 0)
        self.answer("Reopen with Encoding", "Reopen")
        self.wait(lambda: self.text(editor) == "; ґанок\n".encode().decode("cp1251"))

    def test_the_code_page_is_shown_with_the_others_a_click_away(self):
        self.start(self.write("a.gps", "; ЧЕРГА\n".encode("cp866")), language="uk")
        editor = self.find("text", "Текст моделі")
        self.assertEqual(self.text(editor), "; ЧЕРГА\n".encode("cp866").decode("cp1251"))
        self.click(self.find("label", "CP1251"))
        self.find("label", containing="CP866")
        self.screenshot("encodings")
        self.key("Down", "Return")
        self.wait(lambda: self.text(editor) == "; ЧЕРГА\n")
        self.find("label", "CP866")
        self.activate("preferences")
        self.find("label", "Текст не в Юнікоді")
        self.screenshot("code-page")

    def test_the_preferred_code_page_applies_to_open_files_and_the_next_start(self):
        path = self.write("a.gps", "; ЧЕРГА\n".encode("koi8-u"))
        self.start(path)
        editor = self.editor()
        settings = self.home / "config/glib-2.0/settings/keyfile"
        self.wait(settings.exists)
        with open(settings, "a", encoding="utf-8") as file:
            file.write("\n[org/gpssworkbench/Workbench]\ncode-page='KOI8-U'\n")
        self.wait(lambda: self.text(editor) == "; ЧЕРГА\n")
        self.stop()
        self.start(path)
        self.assertEqual(self.text(), "; ЧЕРГА\n")

    def test_pasted_line_breaks_and_long_lines_are_saved_and_open_again(self):
        path = self.open_model(MODEL)
        long_line = "* " + "word " * 48_000
        self.set_text(f"A ; one\u2028B ; two\vC\n{long_line}")
        self.window("• model.gps")
        self.activate("save")
        self.window("model.gps")
        self.assertEqual(path.read_text(), f"A ; one\nB ; two\nC\n{long_line}")
        self.stop()
        self.start(path)
        self.window("model.gps")

    def choose_in_list(self, title, index):
        main = self.x_window
        self.focus(title)
        self.key("space")
        self.wait(lambda: self.find_all("label", containing="KOI8", within=self.windows()[0]))
        self.key("Home", *["Down"] * index, "Return")
        self.x_window = main


if __name__ == "__main__":
    unittest.main()
