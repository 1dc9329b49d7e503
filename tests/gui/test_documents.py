import unittest

from harness import WindowTest


class Documents(WindowTest):
    def test_saving_keeps_the_encoding_and_line_ends(self):
        path = self.write("a.gps", "GENERATE 5 ; потік клієнтів\r\n".encode("cp1251"))
        self.start(path)
        self.assertEqual(self.text(), "GENERATE 5 ; потік клієнтів\n")
        self.screenshot("main")
        self.set_text("; черга\nTERMINATE\n")
        self.key("ctrl+s")
        self.wait(lambda: path.read_bytes() == "; черга\r\nTERMINATE\r\n".encode("cp1251"))
        self.activate("save-as")
        self.choose_file(self.folder / "b")
        self.wait((self.folder / "b.gps").exists)
        self.activate("close-tab")
        self.screenshot("welcome")


if __name__ == "__main__":
    unittest.main()
