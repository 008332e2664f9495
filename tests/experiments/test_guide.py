"""The guide's commands, on small data under the benchmarks' names."""

import re
import runpy
import shlex
from pathlib import Path

GUIDE = (Path(__file__).parents[2] / "docs/guides/paper.md").read_text("utf-8")
SMALL = {"sick/train": 0, "sick/trial": 1, "sick/test": 2, "stsb/train": 1, "stsb/test": 2}


def shape(table):
    """A table's rows, without what depends on the data."""
    plain = re.sub(r"\\textbf\{(.*?)\}|\$\^\S+\$", r"\1", table[table.index(r"\begin{tabular}") :])
    return re.sub(r"\d\.\d{4}", "0", plain).strip().splitlines()


def test_five_commands_make_the_table(run, plugin, compiles, tmp_path):
    folder = tmp_path / "conf/datasets"
    folder.mkdir(parents=True)
    header, *rows = (
        (Path(__file__).parents[2] / "conf/datasets/demo.train.tsv").read_text().splitlines()
    )
    for part in range(3):
        (folder / f"{part}.tsv").write_text("\n".join([header, *rows[part::3]]))
    entries = [f"{k}: {{reader: sick, files: [datasets/{v}.tsv]}}" for k, v in SMALL.items()]
    (folder / "small.yaml").write_text("\n".join(entries))
    commands = [shlex.split(line) for line in re.findall(r"^\$ (.*)", GUIDE, re.MULTILINE)]
    assert len(commands) == 5
    for program, *arguments in commands:
        if program == "stsframe":
            run(*arguments, *["--config-dir", "conf"] * ("-m" in arguments))
        else:  # in place of pip, which would change this environment
            [source] = (tmp_path / arguments[-1]).glob("stsframe_*/__init__.py")
            plugin(feature_extractors=runpy.run_path(source)["stsframe_feature_extractors"]())
    table = (tmp_path / "table.tex").read_text("utf-8")
    shown = GUIDE.split("```latex\n")[1].split("```")[0]
    assert shape(table) == shape(shown) and shown.splitlines()[0] in table
    compiles(tmp_path / "table.tex")
