"""Encodings, and what saving keeps of a file."""
import os
import unittest

from harness import CommandTest

MODEL = "GENERATE 1\nTERMINATE 1\n"
NOBODY = 65534


class CodePage(CommandTest):
    def test_it_serves_included_and_data_files_but_not_unicode(self):
        self.write("m.gps", 'GENERATE 1\nOPEN "in.txt"\nREAD 1\nSAVEVALUE A,P1\nTERMINATE 1\n'
                            'START 1\nINCLUDE "show.txt"\nSHOW "ТРИ"\n')
        for encoding, *options in (["cp1251"], ["cp866", "--code-page=CP866"]):
            self.write("in.txt", "ОДИН\n".encode(encoding))
            self.write("show.txt", 'SHOW "ДВА"\n'.encode(encoding))
            done = self.gpss("run", *options, "m.gps")
            for word in ("ОДИН", "ДВА", "ТРИ"):
                self.assertIn(word, done.stdout + done.stderr)
        self.assertIn("no encoding", self.gpss("text", "--code-page=x", "m.gps", status=2).stderr)


class Saving(CommandTest):
    def setUp(self):
        super().setUp()
        self.path = self.folder / self.write("m.gps", MODEL)

    def save(self):
        self.gpss("format", "--in-place", "m.gps")
        self.assertNotEqual(self.path.read_text(), MODEL)
        self.assertEqual(self.path.read_text().split(), MODEL.split())

    def test_hard_links_stay_linked(self):
        os.link(self.path, self.folder / "link.gps")
        self.save()
        self.assertTrue(self.path.samefile(self.folder / "link.gps"))
        self.assertEqual(sorted(os.listdir(self.folder)), ["link.gps", "m.gps"])

    def test_extended_attributes_are_kept(self):
        try:
            os.setxattr(self.path, "user.tag", b"lab\0\xff")
        except OSError:
            self.skipTest("the file system has no extended attributes")
        self.save()
        self.assertEqual(os.getxattr(self.path, "user.tag"), b"lab\0\xff")

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a file away")
    def test_the_owner_is_kept(self):
        os.chown(self.path, NOBODY, NOBODY)
        self.path.chmod(0o666)
        # The second may write the file but not give one away, like any other user.
        for self.launcher in ((), ("setpriv", "--bounding-set=-chown")):
            self.path.write_text(MODEL)
            self.save()
            status = self.path.stat()
            self.assertEqual((status.st_uid, status.st_gid, status.st_mode & 0o777),
                             (NOBODY, NOBODY, 0o666))


if __name__ == "__main__":
    unittest.main()
