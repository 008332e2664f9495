"""Nothing that Word shows may differ unreported. The markup follows ECMA-376, part 1."""
# ruff: noqa: E501 (markup reads best a case to a line)

import io
import zipfile

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import stsframe
from stsframe.documents.reading import held
from stsframe_documents.word import package

MODEL = stsframe.load()
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
SPACES = f"""xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    xmlns:r="{OFFICE}/relationships" xmlns:m="{OFFICE}/math" xmlns:a="urn:drawing" xmlns:v="urn:vml"
    xmlns:mc="urn:compatibility" xmlns:x="urn:future" """


def docx(body, **parts):
    """A part's name has `_` for its dot. `rels` are the attributes of the relation `r1`."""
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in {"document_xml": f"<w:body>{body}</w:body>", **parts}.items():
            if name == "rels":
                archive.writestr("word/_rels/document.xml.rels", f'<a><b Id="r1" {text}/></a>')
            else:
                whole = f"<w:root {SPACES}>{text}</w:root>" if name.endswith("xml") else text
                archive.writestr(f"word/{name.replace('_', '.')}", whole)
    return held("a.docx", content.getvalue())


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def para(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if '<' in content else run(content)}</w:p>"


def field(code, shown="", data=""):
    start = f'<w:r><w:fldChar w:fldCharType="begin">{data}</w:fldChar></w:r>'
    middle, end = (f'<w:r><w:fldChar w:fldCharType="{k}"/></w:r>' for k in ("separate", "end"))
    return f"{start}<w:r><w:instrText>{code}</w:instrText></w:r>{middle}{run(shown)}{end}"


def item(text, level):
    return para(text, f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>')


def table(rows):
    cells = ("".join(f"<w:tc>{para(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def differing(old, new, **options):
    passages = MODEL.diff(old, new, **options)["passages"]
    return [one for one in passages if one["status"] != "same" or one["moved"]]


BOX = "<w:txbxContent>" + para("Pay {}.") + "</w:txbxContent>"
TICK = '<w:ffData><w:checkBox><w:checked w:val="{}"/></w:checkBox></w:ffData>'
MENU = '<w:ffData><w:ddList><w:result w:val="{}"/><w:listEntry w:val="net"/>'
MENU += '<w:listEntry w:val="gross"/></w:ddList></w:ffData>'
IN_A_PARAGRAPH = {
    "simple field": ('<w:fldSimple w:instr="DOCPROPERTY Fee">' + run("${}") + "</w:fldSimple>", 5, 9),
    "field": (field("MERGEFIELD Fee", "${}"), 500, 9000),
    "field's code": (field("MERGEFIELD {}", "x"), "Net", "Gross"),
    "field's link": (field('HYPERLINK "https://pay.example/{}"', "here"), 1, 2),
    "check box": (field("FORMCHECKBOX", data=TICK), 0, 1),
    "drop-down": (field("FORMDROPDOWN", data=MENU), 0, 1),
    "control": ('<w:sdt><w:sdtPr><x:checkbox><x:checked x:val="{}"/></x:checkbox></w:sdtPr></w:sdt>', 0, 1),
    "control's text": ("<w:sdt><w:sdtContent>" + run("{}") + "</w:sdtContent></w:sdt>", 1, 2),
    "equation": ("<m:oMath><m:r><m:t>x{}y</m:t></m:r></m:oMath>", "+", "-"),
    "equation's sign": ('<m:oMath><m:nary><m:naryPr><m:chr m:val="{}"/></m:naryPr></m:nary></m:oMath>', "∑", "∏"),
    "shape": ('<w:r><w:drawing><a:prstGeom prst="{}Arrow"/></w:drawing></w:r>', "up", "down"),
    "shape's text": ("<w:r><w:drawing><a:p><a:t>{}</a:t></a:p></w:drawing></w:r>", 1, 2),
    "word art": ('<w:r><w:pict><v:textpath string="{}"/></w:pict></w:r>', "DRAFT", "FINAL"),
    "old text box": (f"<w:r><w:pict><v:textbox>{BOX}</v:textbox></w:pict></w:r>", 1, 2),
    "text box": (f"<w:r><mc:AlternateContent><mc:Choice><w:drawing>{BOX}</w:drawing></mc:Choice></mc:AlternateContent></w:r>", 1, 2),
    "superscript": (run("10") + run("6", '<w:vertAlign w:val="{}"/>'), "superscript", "baseline"),
    "raised": (run("10") + run("6", '<w:position w:val="{}"/>'), 8, 0),
    **{kind: (run("never", f'<w:{kind} w:val="{{}}"/>'), 0, 1) for kind in ("vanish", "strike", "dstrike")},
    "white": (run("never", '<w:color w:val="{}"/>'), "FFFFFF", "000000"),
    "symbol": ('<w:r><w:sym w:font="Wingdings" w:char="{}"/></w:r>', "F0FC", "F0FB"),
    "page break": (run("no") + "{}" + run("table"), '<w:r><w:br w:type="page"/></w:r>', ""),
    "tabs": (run("roof") + "<w:r>{}</w:r>" + run("X"), "<w:tab/>", "<w:tab/><w:tab/>"),
    "ruby": ("<w:r><w:ruby><w:rt>" + run("{}") + "</w:rt></w:ruby></w:r>", 1, 2),
    "reversed": ('<w:bdo w:val="{}">' + run("19") + "</w:bdo>", "rtl", "ltr"),
    "insertion": ("<w:ins>" + run("{}") + "</w:ins>", 1, 2),
    "date": ("<w:r><w:{}/></w:r>", "dayShort", "monthShort"),
    "unknown": ('<x:stamp kind="{}"/>', "paid", "void"),
}  # fmt: skip


@pytest.mark.parametrize("kind", IN_A_PARAGRAPH)
def test_each_kind_of_content_in_a_paragraph(kind):
    markup, *values = IN_A_PARAGRAPH[kind]
    old, new = (docx(para(run("The fee is ") + markup.format(value))) for value in values)
    assert not differing(old, old)
    assert "changed" in {one["status"] for one in differing(old, new)}


NOTE = '<w:note w:id="2">' + para("Pay {}.") + "</w:note>"
PICTURE = '<w:r><w:drawing><a:blip r:embed="r1"/></w:drawing></w:r>'
IN_ANOTHER_PART = {
    "header": ("", {"header1_xml": para("Pay {}.")}),
    "footer": ("", {"footer2_xml": para("Pay {}.")}),
    **{k: (f'<w:r><w:{k}Reference w:id="2"/></w:r>', {f"{k}s_xml": NOTE}) for k in ("footnote", "endnote", "comment")},
    "link": (f'<w:hyperlink r:id="r1">{run("here")}</w:hyperlink>', {"rels": 'Target="https://pay.example/{}" TargetMode="External"'}),
    "picture": (PICTURE, {"rels": 'Target="a.png"', "a_png": "bytes {}"}),
    "chart": (PICTURE, {"rels": 'Target="chart.xml"', "chart_xml": "<a:v>{}</a:v>"}),
    "style": (run("6", '<w:rStyle w:val="s"/>'), {"styles_xml": '<w:style w:styleId="s"><w:rPr><w:vanish w:val="{}"/></w:rPr></w:style>'}),
    "unknown": ("", {"future_bin": "{}"}),
}  # fmt: skip


@pytest.mark.parametrize("kind", IN_ANOTHER_PART)
def test_each_kind_of_part(kind):
    markup, parts = IN_ANOTHER_PART[kind]
    old, new = (
        docx(para(run("The fee is due ") + markup), **{k: v.format(n) for k, v in parts.items()})
        for n in (0, 1)
    )
    assert not differing(old, old)
    [one] = differing(old, new)
    assert one["status"] == "changed"
    assert ("needs a look" in str(one["notes"])) == (kind in ("picture", "chart", "unknown"))
    assert bool(differing(old, new, overrides=["readers.word.comments=false"])) == (
        kind != "comment"
    )


def test_what_word_does_not_show_is_no_change():
    plain = para("The fee is due today.")
    marks = '<w:bookmarkStart w:id="1"/><w:proofErr/><w:r><w:lastRenderedPageBreak/></w:r>'
    gone = "<w:del><w:r><w:delText>never</w:delText></w:r></w:del>"
    busy = para(run("The f", "<w:b/>") + marks + run("ee is ") + gone, "<w:rPr><w:del/></w:rPr>")
    old, new = (
        docx(body, footer1_xml=para(run("Page ") + field("PAGE", number)))
        for body, number in [(plain, 1), (busy + para("due today."), 7)]
    )
    assert not differing(old, new)


def test_numbers_come_from_the_lists_definition():
    levels = "".join(
        f'<w:lvl w:ilvl="{k}"><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for k, (form, text) in enumerate([("decimal", "%1."), ("lowerLetter", "(%2)")])
    )
    numbering = f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
    numbering += '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    body = item("It is due.", 0) + item("You must:", 0) + item("sign;", 1) + item("pay {}.", 1)
    [one] = differing(*(docx(body.format(fee), numbering_xml=numbering) for fee in (5, 7)))
    assert (one["clause"], one["section"]) == ("2(b)", ["2. You must:"])


def test_limits_and_entities(monkeypatch):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(
            "word/document.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a><body>&b;</body></a>'
        )
    with pytest.raises(stsframe.UserError, match="damaged"):
        MODEL.diff("A text.", held("a.docx", content.getvalue()))
    monkeypatch.setattr(package, "MAX_XML", 10**6)
    with pytest.raises(stsframe.UserError, match="unpacked, it has more than 1 MB"):
        MODEL.diff("A text.", docx(para("word " * 300_000)))


WORDS = st.sampled_from(["rent", "not", "may", "5", "50", "X", "keys", "due"])
SENTENCES = st.lists(WORDS, min_size=1, max_size=4).map(lambda words: f"The {' '.join(words)}")
ROWS = st.lists(st.sampled_from(["", "X", "5"]), min_size=2, max_size=2)
PIECES = st.one_of(
    st.tuples(st.sampled_from(["heading", "text", "lead-in"]), SENTENCES),
    st.tuples(
        st.just("list"), st.lists(st.tuples(SENTENCES, st.booleans()), min_size=1, max_size=3)
    ),
    st.tuples(st.just("table"), st.lists(ROWS, min_size=1, max_size=2)),
)


def seen(pieces):
    """Each piece as Word's markup, and as HTML."""
    for kind, content in pieces:
        if kind == "table":
            rows = [["Cost", "Ours", "Yours"], *([f"Row {k}", *r] for k, r in enumerate(content))]
            yield (
                table(rows),
                f"<table>{''.join('<tr><td>' + '<td>'.join(r) for r in rows)}</table>",
            )
        elif kind == "list":
            items = [("These:", False), *content]
            html = "".join(f"<ul><li>{t}</ul>" if deep else f"<li>{t}" for t, deep in items)
            yield "".join(item(text, int(deep)) for text, deep in items), f"<ul>{html}</ul>"
        elif kind == "heading":
            yield para(content, '<w:pStyle w:val="Heading1"/>'), f"<h1>{content}</h1>"
        else:
            text = content + (":" if kind == "lead-in" else ".")
            yield para(text), f"<p>{text}</p>"


@given(st.lists(PIECES, min_size=1, max_size=5), st.data())
def test_any_edit_of_a_generated_document_is_reported(pieces, data):
    edited, at = list(pieces), data.draw(st.integers(0, len(pieces) - 1))
    kind, content = pieces[at]
    edit = data.draw(st.sampled_from(["replace", "insert", "move", "within"]))
    if edit == "move":
        edited.insert(data.draw(st.integers(0, len(pieces) - 1)), edited.pop(at))
    elif edit == "within" and kind == "table":
        edited[at] = kind, [row[::-1] for row in content]
    elif edit == "within" and kind == "list":
        edited[at] = kind, [*content[:-1], (content[-1][0], not content[-1][1])]
    else:
        edited[at : at + (edit == "replace")] = [data.draw(PIECES)]
    assume(edited != pieces)
    words, pages = (
        ["".join(markup[k] for markup in seen(side)) for side in (pieces, edited)] for k in (0, 1)
    )
    assert differing(*map(docx, words))
    assert differing(*(f"<html>{page}" for page in pages))
    assert not differing(docx(words[0]), f"<html>{pages[0]}")
