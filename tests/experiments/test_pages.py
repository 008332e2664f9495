"""The pages of comparisons and explanations, in a real browser."""

import pytest

import stsframe
from stsframe.comparison.compare import compare
from stsframe.comparison.page import page

HOSTILE = "<script>document.title='taken'</script> & <b>bold"
# The text of each cell that the window or a scrolling box cuts off.
CUT = """() => [...document.querySelectorAll("td")].filter((cell) => {
    const box = cell.closest(".wide, body").getBoundingClientRect();
    return cell.getBoundingClientRect().right > Math.min(box.right, innerWidth) + 1;
}).map((cell) => cell.textContent)"""


@pytest.fixture
def opened(browser, tmp_path):
    """Open a page at a desktop's and a phone's width, and check that it is whole at both."""

    def open_page(html):
        (path := tmp_path / "page.html").write_text(html, "utf-8")
        tab, requests, faults = browser.new_page(), [], []
        tab.on("request", lambda request: requests.append(request.url))
        tab.on("pageerror", lambda error: faults.append(error))
        for width in (1280, 390):
            tab.set_viewport_size({"width": width, "height": 800})
            tab.goto(path.as_uri())
            assert tab.evaluate("document.documentElement.scrollHeight") < 8000
            tab.evaluate("document.querySelectorAll('details').forEach((own) => own.open = true)")
            assert tab.evaluate("document.documentElement.scrollWidth") <= width
            assert tab.evaluate(CUT) == []
        assert set(requests) == {path.as_uri()} and not faults
        return tab

    return open_page


def colour(locator):
    return locator.first.evaluate("own => getComputedStyle(own).color")


def test_a_comparison(opened, experiment, tmp_path):
    rows = [f"{1 + i % 5}\tA dog {i} runs\tA {'dog' if i % 2 else 'cat'} sleeps" for i in range(9)]
    (tmp_path / "own.tsv").write_text("\n".join([*rows, f'3\t{HOSTILE}\t"quoted bold']))
    own = f"task.sets.own={{reader:delimited,files:['{tmp_path / 'own.tsv'}']}}"
    long = "features={" + "a_long_name_" * 9 + ":soft_cardinality,neg:null}"
    choices = [[long], ["features=neg"], ["run=fast"]]
    tab = opened(page(compare([experiment(own, *more) for more in choices])))
    assert tab.title().startswith("task=demo, test split")
    for part in (
        ".main tbody tr",
        ".sets tbody tr",
        ".densities svg",
        ".stages .card",
        ".confusion",
    ):
        assert tab.locator(part).count() == 3
    assert colour(tab.locator(".gain")) != colour(tab.locator(".loss"))
    assert "↓" in tab.locator(".main .worse").first.inner_text()
    tab.fill("input", "TAKEN script")
    [pair] = tab.locator(".pair:visible").all()
    assert HOSTILE in pair.inner_text() and "bold ↔ bold" in pair.inner_text()


def test_yes_and_no_get_roc_curves_and_sizes_a_learning_curve(opened, experiment, yes_no):
    folders = [experiment(*yes_no, "run=demo/demo", f"train_size={n}") for n in (40, 80, "null")]
    tab = opened(page(compare(folders)))
    assert tab.locator(".roc polyline").count() == 3 and not tab.locator(".densities").count()
    sizes = [own.text_content().split()[0] for own in tab.locator(".curves circle").all()]
    assert sizes == ["40", "80", "200"]


def test_links_are_drawn_as_right_wrong_and_missed(opened, experiment, tmp_path):
    (gold := tmp_path / "gold.json").write_text(
        '[{"source": "cats chase dogs", "target": "dogs chase xq", "sureAlign": "1-1 0-2"}]'
    )
    source = f"{{dev:null,test:{{reader:alignments,files:['{gold}']}}}}"
    sets = [f"task.sets.{name}={source}" for name in ("msr", "edinburgh")]
    tab = opened(page(compare([experiment("task=align", *sets, "aligner=greedy")])))
    drawing = tab.locator(".drawing").first
    assert [drawing.locator(f".{k}").count() for k in ("right", "wrong", "missed")] == [1, 1, 1]


def test_an_explanation_captions_its_label_and_marks_the_conflict(opened, experiment):
    texts = "The parcel was delivered to a home", "The parcel was not delivered to the home"
    for model in (stsframe.load(), stsframe.load(experiment())):
        tab = opened(model.explain(*texts).to_html())
        assert tab.locator("mark.clash").all_inner_texts() == ["not"]
        assert colour(tab.locator("li.clash")) != colour(tab.locator("li:not([class])"))
    assert tab.locator(".label").last.inner_text().startswith("Predicted label")
