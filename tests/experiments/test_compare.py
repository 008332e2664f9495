import csv
import io
import json

import pytest

from stsframe import UserError
from stsframe.comparison import runs, table
from stsframe.comparison.names import names
from stsframe.comparison.page import page
from stsframe.comparison.ranking import rank

HOSTILE = "<script>document.title='taken'</script> & <b>bold"


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [
        (["learner=svr", "learner=reptree"], ["learner=svr", "learner=reptree"]),
        (["seed=1 learner=bagging", "seed=2 learner=bagging"], ["seed=1", "seed=2"]),
        (["", "features.sm.p=2"], ["features.sm.p=1.0", "features.sm.p=2.0"]),
        (["word_sim=tversky", "word_sim=vectors"], ["word_sim=tversky", "word_sim=vectors"]),
        (["", "features=sm"], ["features=[sm,neg]", "features=[sm]"]),
        (["", "run=fast learner=svr"], ["run=demo learner=linear", "run=fast learner=svr"]),
    ],
)
def test_runs_are_named_by_what_differs(experiment, overrides, expected):
    assert names([runs.read(experiment(*line.split())) for line in overrides]) == expected


def test_compare_ranks_and_exports(cli, experiment, tmp_path):
    folders = [experiment("features=neg", "learner=svr"), experiment(), experiment()]
    rows = list(csv.DictReader(io.StringIO(cli("compare", *folders, "--format", "csv").stdout)))
    best, _, baseline = (row for row in rows if row["metric"] == "pearson")
    own = json.loads((folders[1] / "metrics.json").read_text())["mean"]["pearson"]
    assert float(best["low"]) < float(best["value"]) == pytest.approx(own)
    assert float(best["difference"]) == pytest.approx(own - float(baseline["value"]))
    assert float(best["p_holm"]) < 0.001 and baseline["p_holm"] == ""
    assert len({row["run"] for row in rows}) == 3
    cli("compare", *folders, "--baseline", folders[1], "-o", "table.tex")
    assert "+0.0000 (p=1.000)" in (tmp_path / "table.tex").read_text()


def test_exports_escape_their_markup(experiment):
    ranking = rank([runs.read(experiment(into=name)) for name in ("a|b_c%", "d")])
    assert r"a\|b\_c%" in table.markdown(ranking)
    assert r"b\_c\%" in table.latex(ranking)


@pytest.mark.parametrize(
    ("override", "reason"),
    [
        ("folds=3", "their sets differ"),
        ("task.sets.test=demo/train", "has 100 pairs in one and 200"),
    ],
)
def test_runs_on_different_data_are_refused(experiment, override, reason):
    with pytest.raises(UserError, match=f"different data: .*{reason}"):
        rank([runs.read(experiment()), runs.read(experiment(override))])


def test_a_changed_gold_score_and_a_damaged_folder_are_refused(experiment):
    one, other = experiment(), experiment()
    path = other / "predictions.tsv"
    path.write_text(path.read_text().replace("\t4.8\t", "\t4.7\t", 1))
    with pytest.raises(UserError, match="pair 11 of the set 'test' has other texts or gold"):
        rank([runs.read(one), runs.read(other)])
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:50]))
    with pytest.raises(UserError, match="is damaged"):
        runs.read(other)


@pytest.mark.parametrize("width", [1280, 375])
def test_the_page_in_a_browser(browser, experiment, tmp_path, width):
    rows = [f"{1 + i % 5}\tA dog {i} runs\tA {'dog' if i % 2 else 'cat'} sleeps" for i in range(9)]
    (tmp_path / "own.tsv").write_text("\n".join([*rows, f'3\t{HOSTILE}\t"quoted bold']))
    own = f"task.sets.own={{reader:delimited,files:['{tmp_path / 'own.tsv'}']}}"
    folders = [experiment(own, *more) for more in ([], ["run=fast"])]
    (tmp_path / "page.html").write_text(
        page(rank([runs.read(folder) for folder in folders])), "utf-8"
    )
    tab = browser.new_page(viewport={"width": width, "height": 800})
    requests, faults = [], []
    tab.on("request", lambda request: requests.append(request.url))
    tab.on("pageerror", lambda error: faults.append(error))
    tab.goto((tmp_path / "page.html").as_uri())
    assert len(requests) == 1 and not faults and tab.title().startswith("task=demo")
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
    for part in ("#ranking tbody tr", "#sets tbody tr", "#densities svg", "#stages .card"):
        assert tab.locator(part).count() == 2
    assert tab.locator("#confusions table").count() == 2
    tab.fill("#search", "TAKEN script")
    [pair] = tab.locator(".pair:visible").all()
    pair.locator("details").evaluate("details => details.open = true")
    assert HOSTILE in pair.inner_text() and "bold ↔ bold" in pair.inner_text()
