"""Rewrites a DOCX file in the ways that Word does when it saves one. It is written from the
format's specification and from what is known of Word, not from Word's output."""
import re

from office import Office, walk

MAIN_RELATIONS = "word/_rels/document.xml.rels"
KNOWN_PART = re.compile(r"\[Content_Types]\.xml|_rels/\.rels|docProps/(core|custom)\.xml|word/"
                        r"(_rels/.*|media/.*|(document|styles|settings|(head|foot)er\d+)\.xml)")


def element(beside, tag, **attributes):
    node = beside.ownerDocument.createElement(tag)
    for key, value in attributes.items():
        node.setAttribute("w:" + key, value)
    return node


def put_after(node, new):
    node.parentNode.insertBefore(new, node.nextSibling)


def unfold_simple_fields(document):
    for field in document.all("w:fldSimple"):
        code = element(field, "w:instrText")
        code.appendChild(field.ownerDocument.createTextNode(field.getAttribute("w:instr")))
        begin, middle, end = (element(field, "w:fldChar", fldCharType=kind)
                              for kind in ("begin", "separate", "end"))
        for node in begin, code, middle, *field.childNodes, end:
            run = node if node.nodeName == "w:r" else element(field, "w:r")
            if run is not node:
                run.appendChild(node)
            field.parentNode.insertBefore(run, field)
        field.parentNode.removeChild(field)


def split_runs(document):
    """At a misspelt word, and where a page ended. A field's code is split too."""
    for number, text in enumerate(document.all("w:t", "w:instrText")):
        run, data = text.parentNode, text.firstChild.data if text.firstChild else ""
        if len(data) < 2 or text.nextSibling:
            continue
        rest = run.cloneNode(True)
        for child in list(rest.childNodes)[:-1]:
            if child.nodeName != "w:rPr":
                rest.removeChild(child)
        for node, half in (text, data[:len(data) // 2]), (rest.lastChild, data[len(data) // 2:]):
            node.firstChild.data = half
            node.setAttribute("xml:space", "preserve")
            if half == half.strip():
                node.removeAttribute("xml:space")
        if number % 7 == 0 and text.nodeName == "w:t":
            rest.insertBefore(element(run, "w:lastRenderedPageBreak"), rest.lastChild)
        for node in element(run, "w:proofErr", type="spellEnd"), rest, \
                element(run, "w:proofErr", type="spellStart"):
            put_after(run, node)


def rewrite_equations(document):
    """One that shares its paragraph with a field is inline, and may take in the field's end."""
    for display in document.all("m:oMathPara"):
        math = display.getElementsByTagName("m:oMath")[0]
        math.setAttribute("xmlns:m", display.getAttribute("xmlns:m"))
        display.parentNode.replaceChild(math, display)
    for math in document.all("m:oMath"):
        for text in math.getElementsByTagName("m:t"):
            text.firstChild.data = text.firstChild.data.replace("−", "-")
        if math.nextSibling and (ends := math.nextSibling.getElementsByTagName("w:fldChar")):
            math.appendChild(element(math, "m:r")).appendChild(ends[0])
            math.parentNode.removeChild(math.nextSibling)


def stamp(document):
    for number, node in enumerate(document.all("w:p", "w:r", "w:tr")):
        node.setAttribute("w:rsidR", f"00{number:06X}")
    for number, node in enumerate(document.all("wp:docPr")):
        node.setAttribute("id", str(1900000000 + number))
    if not any(x.getAttribute("w:name") == "_GoBack" for x in document.all("w:bookmarkStart")):
        run = document.all("w:tc")[0].getElementsByTagName("w:r")[-1]
        put_after(run, element(run, "w:bookmarkEnd", id="9999"))
        put_after(run, element(run, "w:bookmarkStart", id="9999", name="_GoBack"))


def rename_styles(document):
    """As a Word that is not English does."""
    styles = document.all("w:style", part="word/styles.xml")
    ids = {style.getAttribute("w:styleId"): f"a{n}" for n, style in enumerate(styles)}
    for style in styles:
        style.setAttribute("w:styleId", ids[style.getAttribute("w:styleId")])
        name = style.getElementsByTagName("w:name")[0]
        name.setAttribute("w:val", name.getAttribute("w:val").replace("Heading ", "heading "))
    for part in document.parts.values():
        for node in walk(part):
            if node.nodeName in ("w:pStyle", "w:tblStyle", "w:basedOn", "w:next"):
                node.setAttribute("w:val", ids[node.getAttribute("w:val")])


def renumber_relations(document):
    """Equal pictures become one file, and one that may be compressed is."""
    ids, media = {}, {}
    for number, relation in enumerate(reversed(document.all("Relationship", part=MAIN_RELATIONS))):
        ids[relation.getAttribute("Id")] = f"rId{number + 1}"
        relation.setAttribute("Id", f"rId{number + 1}")
        if (target := relation.getAttribute("Target")).startswith("media/"):
            name = media.setdefault(document.files["word/" + target],
                                    f"media/image{len(media) + 1}.png")
            relation.setAttribute("Target", name)
    for node in walk(document.parts[document.main].documentElement):
        for name in "r:embed", "r:id":
            if node.attributes and node.hasAttribute(name):
                node.setAttribute(name, ids[node.getAttribute(name)])
    for override in document.all("Override", part="[Content_Types].xml"):
        if "/media/" in override.getAttribute("PartName"):
            override.parentNode.removeChild(override)
    is_safe = all(blip.getAttribute("cstate") == "none" for blip in document.all("a:blip"))
    document.files = {name: data for name, data in document.files.items() if "/media/" not in name}
    for data, name in media.items():
        document.files["word/" + name] = data if is_safe else data + b"resampled"


def save_in_word(path):
    document = Office(path)
    for change in (unfold_simple_fields, split_runs, rewrite_equations, stamp, rename_styles,
                   renumber_relations):
        change(document)
    for node in list(walk(document.parts[document.main])):
        if node.nodeType in (node.PROCESSING_INSTRUCTION_NODE, node.COMMENT_NODE):
            node.parentNode.removeChild(node)
        elif node.nodeName in ("w:tag", "w:alias"):
            node.setAttribute("w:val", node.getAttribute("w:val")[:64])
        elif node.attributes:
            for name in [*node.attributes.keys()]:
                if "gpss" in name.lower():
                    node.removeAttribute(name)
    document.files.update({name: part.toxml("utf-8") for name, part in document.parts.items()})
    document.files = {name: data for name, data in document.files.items()
                      if KNOWN_PART.fullmatch(name)}
    document.save()
