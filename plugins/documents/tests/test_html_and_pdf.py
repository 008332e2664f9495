import shutil
import subprocess

import pytest

import stsframe
from stsframe.documents.reading import held
from stsframe_documents.pdf import pages

MODEL = stsframe.load()


def differing(old, new):
    return [one for one in MODEL.diff(old, new)["passages"] if one["status"] != "same"]


@pytest.mark.parametrize(
    ("markup", "old", "new"),
    [
        ('<p>Pay <a href="https://pay.example/{}">here</a>.', 1, 2),
        ("<p>We agree <input type=checkbox {}>", "", "checked"),
        ('<p>The fee is <input value="{}">', 5, 7),
        ("<select><option {}>net<option>gross</select>", "", "selected"),
        ("<p>It is <span {}>never</span> due.", "", "hidden"),
        ('<style>.a {{ display: none }}</style><p>It is <b class="{}">never</b> due.', "a", "b"),
        ("<style>p::after {{ content: '{}' }}</style><p>It is due.", 1, 2),
        ('<p>Sign <svg><path d="M0 {}"/></svg>', 1, 2),
        ('<p>See <iframe src="{}.html"></iframe>', 1, 2),
        ("<script>show({})</script><p>It is due.", 1, 2),
        ("<p>It is due.</p></body></html>Pay {}.", 1, 2),
        ("<table><tr><td>A<td>B<td>C<tr><td>Roof<td colspan={}>X</table>", 1, 2),
    ],
)
def test_what_a_browser_shows(markup, old, new):
    [one] = differing(*(f"<html>{markup.format(value)}" for value in (old, new)))
    assert one["status"] == "changed"


def test_markup_alone_is_no_change():
    old = '<html><h3 id="a">Fees</h3><p>Fees are\n  due &amp; paid.<!-- old -->'
    new = (
        "<!DOCTYPE html><style>p {color: red}</style><div><h2>Fees</h2>Fees are <b>due</b> & paid."
    )
    assert not differing(old, new)


def pdf(*contents, trailer=""):
    """A page's content is its operators, or its lines as (x, y, text)."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for content in contents:
        if not isinstance(content, str):
            content = "".join(f"BT /F 10 Tf {x} {y} Td ({text}) Tj ET " for x, y, text in content)
        objects.append(f"<</Length {len(content)}>>stream\n{content}\nendstream")
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects)} 0 R"
            "/Resources<</Font<</F 3 0 R>>>>>>"
        )
    kids = " ".join(f"{k} 0 R" for k in range(5, len(objects) + 1, 2))
    objects[1] = f"<</Type/Pages/Count {len(contents)}/Kids[{kids}]>>"
    body = "".join(f"{k} 0 obj\n{one}\nendobj\n" for k, one in enumerate(objects, 1))
    return held("a.pdf", f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode())


def paged(lines, size, account=1111):
    own = [lines[start : start + size] for start in range(0, len(lines), size)]
    return pdf(*(
        [(50, 770, f"Pay to account {account}"), (280, 30, f"Page {number} of {len(own)}")]
        + [(50, 650 - 12 * k, line) for k, line in enumerate(page)]
        for number, page in enumerate(own, 1)
    ))  # fmt: skip


def test_margins_hyphens_and_page_breaks_are_no_change():
    text = "The tenant has a non-exclusive right to use the garden and must keep the property in"
    text += " good repair for as long as the agreement with the landlord of the building runs."
    one = [
        "The tenant has a non-exclusive right to use the gar-",
        "den and must keep the property in good repair for as",
    ]
    one += ["long as the agreement with the landlord of the build-", "ing runs."]
    other = ["The tenant has a non-", "exclusive right to use the", "garden and must keep the"]
    other += ["property in good repair", "for as long as the agree-", "ment with the landlord of"]
    other += ["the building runs."]
    assert not differing(paged(one, 2), paged(other, 3))
    [header] = differing(text, paged(one, 2))
    assert (header["status"], header["section"]) == ("added", ["Header"])
    [header] = differing(paged(one, 2), paged(other, 3, account=9999))
    assert header["b"] == "Pay to account 9999"


def test_a_mark_in_another_column_and_a_struck_word():
    top = [
        (50, 600, "Cost"),
        (200, 600, "Tenant pays"),
        (350, 600, "Landlord pays"),
        (50, 580, "Roof"),
    ]
    [one] = differing(*(pdf([*top, (x, 580, "X")]) for x in (350, 200)))
    assert "“Landlord pays” to “Tenant pays”" in one["notes"][0]
    line = "BT /F 10 Tf 50 600 Td (Never due) Tj ET "
    [one] = differing(pdf(line), pdf(line + "50 603 26 0.5 re f"))
    assert one["b"] == "~~Never~~ due"


def test_a_pdf_that_cannot_be_read_is_refused_with_the_cause(monkeypatch):
    image = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS/G /F/AHx ID 00> EI Q"
    keys = "".join(f"/{key}<{'ab' * 32}>" for key in "OU")
    locked = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4{keys}>>/ID[<ab><ab>]"
    monkeypatch.setattr(pages, "MAX_PAGES", 2)
    for source, cause in [
        (pdf(image), "scanned"),
        (pdf([(50, 600, "A secret.")], trailer=locked), "encrypted"),
        (pdf("", "", ""), "more than 2 pages"),
    ]:
        with pytest.raises(stsframe.UserError, match=rf"a\.pdf: .*{cause}"):
            MODEL.diff("A text.", source)


@pytest.mark.skipif(not (shutil.which("pandoc") and shutil.which("soffice")), reason="needs both")
def test_real_files_give_the_same_changes_in_four_formats(data, tmp_path):
    for year in (2020, 2023):
        source = data / f"policy-versions/{year}/github-corporate-terms-of-service.md"
        shutil.copyfile(source, tmp_path / f"{year}.md")
        for suffix in ("html", "docx"):
            command = ["pandoc", "-sf", "gfm+yaml_metadata_block", source, "-o", f"{year}.{suffix}"]
            subprocess.run(command, cwd=tmp_path, check=True)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "2020.docx", "2023.docx"]
    subprocess.run(command, cwd=tmp_path, check=True)
    counts = [
        len(differing(tmp_path / f"2020.{suffix}", tmp_path / f"2023.{suffix}"))
        for suffix in ("md", "html", "docx", "pdf")
    ]
    assert min(counts) > 30 and max(counts) <= 1.1 * counts[0] and min(counts) >= 0.9 * counts[0]
