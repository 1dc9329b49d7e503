"""read.py GPSS: the processor time and memory to read a spreadsheet, or to refuse one.

Its timestamps become rates, which costs next to nothing beside the reading.
"""
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path


def write_csv(path: Path, count: int) -> None:
    with path.open("w") as out:
        out.write("Date;Time;Wait\n")
        for i in range(count):
            out.write(f"{1 + i % 28:02}.11.2026;{i % 24}:{i % 59:02}:{i % 53:02};{i % 997},5\n")


def make_rows(count: int) -> Iterator[str]:
    yield '<worksheet><row><c r="B1" t="inlineStr"><is><t>Time</t></is></c></row>'
    for i in range(count):
        yield (f'<row r="{i + 2}"><c r="A{i + 2}" s="1"><v>{46327 + i % 28}</v></c>'
               f'<c r="B{i + 2}" s="1"><v>{i % 86399 / 86400:.9f}</v></c>'
               f'<c r="C{i + 2}"><v>{i % 997}.5</v></c></row>')
    yield "</worksheet>"


def write_workbook(path: Path, parts: Iterator[str]) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("xl/workbook.xml", '<w><sheet name="S" id="a"/></w>')
        book.writestr("xl/_rels/workbook.xml.rels", '<w><Relationship Id="a" Target="s.xml"/></w>')
        book.writestr("xl/styles.xml", '<w><cellXfs><xf/><xf numFmtId="22"/></cellXfs></w>')
        with book.open("xl/s.xml", "w") as sheet:
            for part in parts:
                sheet.write(part.encode())


def measure(title: str, path: Path, expected_status: int) -> None:
    child = subprocess.Popen([sys.argv[1], "fit", str(path), "--column", "Time"],
                             stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) != expected_status:
        sys.exit(f"{title}: the exit status is not {expected_status}")
    print(f"{title:40} {path.stat().st_size / 2**20:6.1f} MiB on disk "
          f"{usage.ru_utime + usage.ru_stime:6.2f} s {usage.ru_maxrss / 1024:5.0f} MiB", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        text, book = Path(folder, "a.csv"), Path(folder, "a.xlsx")
        for count in 100_000, 1_000_000:
            write_csv(text, count)
            measure(f"CSV, {count} rows", text, 0)
            write_workbook(book, make_rows(count))
            measure(f"XLSX, {count} rows", book, 0)
        write_csv(text, 1_200_000)
        measure("CSV with too many rows, refused", text, 2)
        write_workbook(book, (" " * 2**20 for _ in range(300)))
        measure("XLSX that unpacks too large, refused", book, 2)


if __name__ == "__main__":
    main()
