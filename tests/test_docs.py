"""The docs are current, their links lead somewhere, and their examples run.

A page's `sh` and `python` blocks run in order in one folder, which starts with the guides' sample
files. A `text` block right after one is what it prints, with `...` for any lines. What cannot run
in a test is fenced as `console`.
"""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("[bdp]*/**/*.md"))]
BLOCK = re.compile(
    r"^```(sh|python)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL
)
TUTORIAL = ROOT / "docs" / "plugin-tutorial.md"  # it installs a package, so .ci/installs runs it


def name(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page):
    return BLOCK.findall(page.read_text("utf-8"))


def test_the_generated_pages_are_current():
    for page, write in runpy.run_path(ROOT / "docs" / "generate.py")["PAGES"].items():
        assert (ROOT / "docs" / page).read_text("utf-8") == write(), "run docs/generate.py"


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [name(page) for page in ROOT.glob("docs/**/*.md") if name(page) not in readme] == []


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p) and p != TUTORIAL], ids=name)
def test_examples_run(page, request, tmp_path):
    code = "".join(source for _, source, _ in blocks(page))
    if re.search(r"task=(?!demo|custom)|run=\w+/|--fetch|features=(align|const|\[)", code):
        request.getfixturevalue("data")
    slack = 0.02 if re.search(r"\b(balanced|best|multilingual)\b", code) else 0.0015
    if re.search(r"\bbest\b|multilingual|bi_encoder", code):
        pytest.importorskip("sentence_transformers", reason="needs the transformers extra")
    shutil.copytree(ROOT / "docs" / "guides" / "examples", tmp_path, dirs_exist_ok=True)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for language, source, shown in blocks(page):
        program = ["bash", "-eo", "pipefail"] if language == "sh" else [sys.executable]
        done = subprocess.run(
            [*program, "-c", source],
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, f"{source}\n{done.stderr}"
        assert not shown or shows(shown, done.stdout, done.stderr, slack), (
            f"{source}\n{done.stdout}{done.stderr}"
        )


def test_the_readmes_jobs_run(run):
    table = (ROOT / "README.md").read_text("utf-8").split("## Jobs")[1].split("##")[0]
    commands = re.findall(r"\| `(?:python -m )?stsframe (.*)` \|", table)
    assert len(commands) == table.count("\n| [")
    for command in commands:
        run(*command.split())


def lines(text):
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def shows(shown, output, messages, slack=0.0):
    """Whether a page shows a command's output. It may show or leave out each of its messages.

    CPUs round differently, and networks more so, so a decimal may be out by `slack`.
    """
    said, printed = set(lines(messages)), lines(output)
    wanted = [line for line in lines(shown) if line in printed or line not in said]

    def alike(one, other):
        one, other = (re.split(r"(\d+\.\d+)", line) for line in (one, other))
        gaps = (abs(float(x) - float(y)) for x, y in zip(one[1::2], other[1::2], strict=True))
        return one[::2] == other[::2] and all(gap <= slack for gap in gaps)

    ends = {0}  # how many printed lines the shown ones so far can stand for
    for line in wanted:
        if line == "...":
            ends = set(range(min(ends, default=len(printed) + 1), len(printed) + 1))
        else:
            ends = {end + 1 for end in ends if end < len(printed) and alike(line, printed[end])}
    return len(printed) in ends


def test_shown_output_is_really_compared():
    assert shows("a  1\n...\nd\nsaved", "a 1\nb\nc\nd\n", "reading\nsaved")
    assert not shows("a 2\n...", "a 1\nb\n", "")
    assert not shows("a 1", "a 1\nb\n", "")
    assert shows("a 0.51", "a 0.5102", "", 0.001) and not shows("a 0.51", "a 0.52", "", 0.001)
