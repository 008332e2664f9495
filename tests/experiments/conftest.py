import csv
import json
import shutil
import subprocess

import pytest

import stsframe


@pytest.fixture
def figures():
    return lambda folder: json.loads((folder / "metrics.json").read_text())


@pytest.fixture
def tsv():
    def read(path):
        with path.open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file, delimiter="\t"))

    return read


@pytest.fixture
def yes_no(tmp_path):
    """The overrides of a quick task of yes and no, whose two files spell them differently."""
    for part, names in [("train", ["no", "yes"]), ("test", ["No", "Yes"])]:
        data = stsframe.dataset(f"demo/{part}")
        rows = zip(data.texts_a, data.texts_b, data.scores, strict=True)
        lines = [f"{a}\t{b}\t{names[score > 3.5]}" for a, b, score in rows]
        (tmp_path / f"{part}.tsv").write_text("\n".join(["a\tb\tsame", *lines]))
    files = [f"task.file='{tmp_path / 'train.tsv'}'", f"task.test='{tmp_path / 'test.tsv'}'"]
    return ["task=custom", "task.target=same", *files]


@pytest.fixture
def compiles(tmp_path):
    """Check that pdfLaTeX sets a table with no package but booktabs."""
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex on the PATH")

    def check(path):
        start = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
        (tmp_path / "paper.tex").write_text(
            f"{start}\n{path.read_text('utf-8')}\\end{{document}}", "utf-8"
        )
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
        assert done.returncode == 0, done.stdout

    return check
