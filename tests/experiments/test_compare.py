import shutil

import numpy as np
import pytest

from stsframe import UserError
from stsframe.comparison import runs
from stsframe.comparison.compare import compare
from stsframe.comparison.names import names


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [
        (["learner=svr", "learner=reptree"], ["learner=svr", "learner=reptree"]),
        (["seed=1", "seed=2 learner=svr"], ["learner=linear", "learner=svr"]),
        (["", "features.sm.p=2"], ["features.sm.p=1.0", "features.sm.p=2.0"]),
        (["word_sim=tversky", "word_sim=vectors"], ["word_sim=tversky", "word_sim=vectors"]),
        (["", "features=sm"], ["features=[sm,neg]", "features=[sm]"]),
        (["", "run=fast learner=svr"], ["run=demo learner=linear", "run=fast learner=svr"]),
        (["", "model=default"], ["run=demo", "model=default"]),
    ],
)
def test_runs_are_named_by_what_differs(experiment, overrides, expected):
    assert names([runs.read(experiment(*line.split())) for line in overrides]) == expected


def test_compare_ranks_and_exports(run, experiment, figures, tmp_path):
    folders = [experiment("features=neg", "learner=svr"), experiment(), experiment()]
    rows = run("compare", *folders, "--format", "csv").rows
    best, _, baseline = (row for row in rows if row["metric"] == "pearson")
    own = figures(folders[1])["mean"]["pearson"]
    assert float(best["low"]) < float(best["value"]) == pytest.approx(own)
    assert float(best["difference"]) == pytest.approx(own - float(baseline["value"]))
    assert float(best["p_holm"]) < 0.001 and baseline["p_holm"] == ""
    assert len({row["run"] for row in rows}) == 3
    run("compare", *folders, "--baseline", folders[1], "-o", "table.tex")
    assert "+0.0000 (p=1.000)" in (tmp_path / "table.tex").read_text("utf-8")


@pytest.mark.parametrize("form", ["text", "markdown", "latex", "csv"])
def test_every_table_names_the_split_and_what_differs(run, experiment, form):
    dev = ["task.sets.test={dev:demo/train,test:demo/test}", "task.split=dev", "train=[demo/test]"]
    folders = [experiment(*dev), experiment(*dev, "~features.neg", "features.sm.p=2")]
    said = " ".join(run("compare", *folders, "--format", form).out.replace("\\", "").split())
    assert (",dev," if form == "csv" else "run (dev split)") in said
    assert "features.sm.p: 1.0 -> 2.0; features.neg: removed" in said.replace("% ", "")


def test_tables_escape_their_markup(run, experiment, compiles, tmp_path):
    folders = [experiment(into=name) for name in ("a|b_c%", "[é]#$&{~^}\\ 名ż")]
    assert r"a\|b\_c%" in run("compare", *folders, "--format", "markdown").out
    run("compare", *folders, experiment("features=neg"), "-o", "table.tex")
    assert r"b\_c\%" in (tmp_path / "table.tex").read_text("utf-8")
    compiles(tmp_path / "table.tex")


def test_seeds_are_one_row(run, experiment, figures):
    folders = [experiment("learner=bagging", f"seed={seed}") for seed in (1, 2, 3)]
    values = [figures(folder)["mean"]["pearson"] for folder in folders]
    [entry] = compare(folders).rankings[0].entries
    assert entry.mean["pearson"].value == pytest.approx(np.mean(values))
    said = run("compare", *folders).out
    assert f"{np.mean(values):.4f} ± {np.std(values, ddof=1):.4f}" in said and "3 seeds" in said
    rows = [r for r in run("compare", *folders, "--format", "csv").rows if r["metric"] == "pearson"]
    assert [row["seed"] for row in rows] == ["1", "2", "3", ""]
    assert [float(row["value"]) for row in rows] == pytest.approx([*values, np.mean(values)])


@pytest.mark.parametrize(
    ("override", "reason"),
    [
        ("folds=3", "on the test split and the other on the validation split"),
        ("task.sets.more=demo/train", "their sets differ"),
        ("task.sets.test=demo/train", "has 100 pairs in one and 200"),
    ],
)
def test_runs_on_different_data_are_refused(experiment, override, reason):
    with pytest.raises(UserError, match=f"different data: .*{reason}"):
        compare([experiment(), experiment(override)])


def test_a_changed_gold_score_and_a_damaged_folder_are_refused(experiment):
    one, other = experiment(), experiment()
    path = other / "predictions.tsv"
    path.write_text(path.read_text().replace("\t4.8\t", "\t4.7\t", 1))
    with pytest.raises(UserError, match="pair 11 of the set 'test' has other texts or gold"):
        compare([one, other])
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:50]))
    with pytest.raises(UserError, match="is damaged"):
        runs.read(other)


@pytest.fixture
def outside(experiment, tsv, tmp_path):
    """A run on two sets, and its own predictions as an outside system would give them."""
    folder = experiment("task.sets.more=demo/train", into="out")
    return [[row["set"], row["id"], row["score"]] for row in tsv(folder / "predictions.tsv")]


FORMS = {
    "lines": lambda rows: [score for *_, score in rows],
    "commas": lambda rows: [score.replace(".", ",") for *_, score in rows],
    "headed": lambda rows: ["score", *(score for *_, score in rows)],
    "table": lambda rows: ["Set;ID;Score", *map(";".join, reversed(rows))],
}


@pytest.mark.parametrize("form", FORMS)
def test_an_outside_system_stands_beside_a_run(run, outside, tmp_path, form):
    (tmp_path / "theirs.txt").write_text("\r\n".join(FORMS[form](outside)) + "\r\n", "utf-16")
    rows = run("compare", "out", "tfidf=theirs.txt", "--format", "csv").rows
    tested = [row for row in rows if row["difference"]]
    assert [(row["run"], row["metric"], float(row["difference"])) for row in tested] == [
        ("tfidf", metric, 0) for metric in ("pearson", "spearman", "mse")
    ]


def test_scores_on_another_scale_have_no_mse(run, outside, tmp_path):
    (tmp_path / "cosines.txt").write_text("\n".join(str(float(row[2]) / 5) for row in outside))
    done = run("compare", "out", "cos=cosines.txt", "--format", "csv", "--html", "page.html")
    assert {row["metric"] for row in done.rows if row["run"] == "cos"} == {"pearson", "spearman"}
    assert "no mse" in done.err


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: FORMS["lines"](rows[1:]), "has 299 scores, .* has 300 pairs"),
        (lambda rows: ["1", "n/a", *FORMS["lines"](rows[2:])], "line 2 has the score 'n/a'"),
        (lambda rows: FORMS["table"]([*rows, ["test", "x9", "1"]]), "row 2 has the id 'x9'"),
        (lambda rows: FORMS["table"]([*rows, ["tset", "11", "1"]]), "unknown set 'tset'"),
        (lambda rows: FORMS["table"]([*rows, rows[0]]), "the id '11' .* a second time"),
        (lambda rows: FORMS["table"](rows[1:]), "99 of the 100 pairs .* the id '11'"),
        (lambda rows: ["a,b", "x,y"], "one score a line, or the columns set, id and score"),
    ],
)
def test_predictions_that_do_not_fit(outside, tmp_path, change, message):
    (path := tmp_path / "theirs.txt").write_text("\n".join(change(outside)))
    with pytest.raises(UserError, match=message):
        compare([tmp_path / "out"], files={"theirs": path})


def test_one_table_for_two_tasks_and_two_seeds(run, figures, compiles, tsv, tmp_path):
    (tmp_path / "conf/task").mkdir(parents=True)
    (tmp_path / "conf/task/other.yaml").write_text(
        "{run: demo/demo, train: [demo/test], sets: {a: demo/train, b: demo/test}}"
    )
    sweep = ["task=demo,other", "features=[neg],[sm,neg]", "seed=1,2", "train_size=90"]
    sweep.append("learner.select=false")
    said = run(
        "-m", *sweep, "--config-dir", "conf", "hydra.sweep.dir=out", "--html", "one.html"
    ).out
    assert said.startswith("pearson on the test split, train_size=90\n")
    assert said.splitlines()[1].split() == ["run", "demo", "(test)", "other", "(test)", "average"]
    assert [path.name for path in tmp_path.glob("*.html")] == ["one.html"]
    assert run("compare", "out").out.strip() == said.strip()
    values = [figures(tmp_path / f"out/{job}")["mean"]["pearson"] for job in (2, 3, 6, 7)]
    [worse, better] = run("compare", "out", "--format", "markdown").out.splitlines()[4:6]
    assert f"**{np.mean(values):.4f}**" in better and better.count("↑") == 3
    assert "baseline" in worse and "**" not in worse
    assert run("compare", "out", "--baseline", "out/2").out.count(" ↓") >= 3
    assert "other/b (test)" in run("compare", "out", "--per-set").out
    rows = run("compare", "out", "--format", "csv").rows
    keys = [tuple(row[key] for key in ("task", "set", "run", "seed", "metric")) for row in rows]
    assert len(set(keys)) == len(keys) == (1 + 3) * 2 * 3 * 4
    own = tsv(tmp_path / "out/0/predictions.tsv")
    lines = ["task,set,id,score", *(f"demo,test,{row['id']},{row['score']}" for row in own)]
    (tmp_path / "theirs.csv").write_text("\n".join(lines))
    shutil.rmtree(tmp_path / "out/3")
    run("compare", "out", "theirs=theirs.csv", "-o", "table.tex")
    assert "theirs" in (tmp_path / "table.tex").read_text("utf-8")
    compiles(tmp_path / "table.tex")
