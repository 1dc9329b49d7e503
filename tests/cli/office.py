"""Reads and edits DOCX and ODT files, knowing nothing of how they are marked."""
import hashlib
import zipfile
from xml.dom import minidom

PARAGRAPHS = ("w:p", "text:p", "text:h")
UNSEEN = ("w:instrText", "w:delText", "svg:title", "svg:desc", "office:annotation", "draw:object",
          "m:oMath", "m:oMathPara", "text:tracked-changes", "w:txbxContent", "text:note",
          "draw:frame", "wp:anchor")


def walk(node):
    yield node
    for child in node.childNodes:
        yield from walk(child)


def text_of(node):
    if node.nodeType == node.TEXT_NODE:
        return node.data
    if node.nodeName == "text:s":
        return " " * int(node.getAttribute("text:c") or 1)
    if node.nodeName in ("w:br", "text:line-break"):
        return "" if node.getAttribute("w:type") == "page" else "\n"
    return "" if node.nodeName in UNSEEN else "".join(map(text_of, node.childNodes))


class Office:
    def __init__(self, path):
        self.path = path
        with zipfile.ZipFile(path) as archive:
            self.files = {name: archive.read(name) for name in archive.namelist()}
        self.main = "content.xml" if path.suffix == ".odt" else "word/document.xml"
        self.parts = {name: minidom.parseString(data) for name, data in self.files.items()
                      if name.endswith((".xml", ".rels")) and data}

    def all(self, *names, part=None):
        return [node for node in walk(self.parts[part or self.main]) if node.nodeName in names]

    def lines(self, part=None):
        return [text_of(node) for node in self.all(*PARAGRAPHS, part=part)]

    def tables(self):
        return self.all("w:tbl", "table:table")

    def cells(self):
        return [[[text_of(cell) for cell in row.childNodes
                  if cell.nodeName in ("w:tc", "table:table-cell")]
                 for row in walk(table) if row.nodeName in ("w:tr", "table:table-row")]
                for table in self.tables()]

    def pictures(self):
        """The checksum of each picture that is shown, in order."""
        if self.main == "content.xml":
            names = [image.getAttribute("xlink:href") for image in self.all("draw:image")
                     if not image.previousSibling]
        else:
            targets = {node.getAttribute("Id"): "word/" + node.getAttribute("Target")
                       for node in self.all("Relationship", part="word/_rels/document.xml.rels")}
            names = [targets[blip.getAttribute("r:embed")] for blip in self.all("a:blip")]
        return [hashlib.sha1(self.files[name]).hexdigest() for name in names]

    def formulas(self):
        """The letters and digits of each."""
        found = []
        for node in self.all("m:oMath", "draw:object"):
            if link := node.getAttribute("xlink:href"):
                node = self.parts[link.removeprefix("./") + "/content.xml"]
            tokens = [x for x in walk(node) if x.localName in ("t", "mi", "mn", "mtext")]
            found.append("".join(filter(str.isalnum, "".join(map(text_of, tokens)))))
        return found

    def replace(self, old, new):
        """In the first piece of text that has it."""
        node = next(node for node in walk(self.parts[self.main])
                    if node.nodeType == node.TEXT_NODE and old in node.data
                    and node.parentNode.nodeName not in UNSEEN)
        node.data = node.data.replace(old, new)
        return node

    def add(self, xml, before=None):
        """At the end of the text, unless a node is given."""
        root = self.parts[self.main].documentElement
        spaces = " ".join(f'{name}="{value}"' for name, value in root.attributes.items()
                          if name.startswith("xmlns"))
        body = self.all("w:body", "office:text")[0]
        before = before or (body.lastChild if body.lastChild.nodeName == "w:sectPr" else None)
        for node in list(minidom.parseString(f"<a {spaces}>{xml}</a>").firstChild.childNodes):
            (before.parentNode if before else body).insertBefore(node, before)

    def add_line(self, text, before=None):
        self.add(f"<text:p>{text}</text:p>" if self.main == "content.xml" else
                 f'<w:p><w:r><w:t xml:space="preserve">{text}</w:t></w:r></w:p>', before)

    def save(self):
        self.files[self.main] = self.parts[self.main].toxml("utf-8")
        write_zip(self.path, self.files)


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data, zipfile.ZIP_STORED if name == "mimetype" else None)
