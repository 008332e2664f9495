import pytest
import yaml

import stsframe
from stsframe import UserError
from stsframe.config.library import Library
from stsframe.data import readers

HEADER = "pair_ID\tsentence_A\tsentence_B\trelatedness_score\tentailment_judgment\n"
SICK = HEADER + '7\tA "dog\tA café\t3.5\tNEUTRAL\n9\tNA\t\t1\tENTAILMENT\n'


@pytest.fixture
def file(tmp_path):
    def write(content, name="data.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    "resaved",
    [
        SICK.replace("\n", "\r\n"),
        "\ufeff" + SICK,
        SICK.replace("\n", "\n\n"),
        SICK.replace("3.5", "3,5"),
        SICK.replace(HEADER, HEADER.upper()),
    ],
)
def test_a_resaved_file_reads_the_same(file, resaved):
    clean = readers.sick(file(SICK))
    assert (clean.ids, clean.texts_a, clean.scores) == (["7", "9"], ['A "dog', "NA"], [3.5, 1])
    assert readers.sick(file(resaved)) == clean


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (SICK + "10\tcut off", "line 4: expected 5 fields"),
        (SICK.replace("3.5", "nan"), "line 2: the score 'nan' is not a number"),
        (SICK.replace("3.5", "35"), "line 2: the score 35 is outside 1 to 5"),
        (SICK.replace("NEUTRAL", "NEUT"), "line 2: unknown label"),
        (SICK.replace("9\t", "7\t"), "line 3: the pair_ID 7 occurs twice"),
        (SICK.removeprefix(HEADER), "line 1: expected the header"),
        (SICK.encode("latin-1"), "line 2: this is not UTF-8"),
    ],
)
def test_damage_is_reported_with_file_and_line(file, content, message):
    with pytest.raises(UserError, match=f"data.txt, {message}"):
        readers.sick(file(content), scale=(1, 5))


def test_ids_are_line_numbers_even_past_unscored_rows(file):
    assert readers.delimited(file("\ta\tb\n4\tc\td\n\n2\te\tf\n")).ids == ["2", "4"]


def test_a_gold_file_of_another_length_is_refused(file):
    with pytest.raises(UserError, match=r"2 pairs, but .* 1 scores"):
        readers.delimited(file("a\tb\nc\td\n"), file("1\n", "gold"), texts=(0, 1), widths=[2])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[{"source": "a b", "target": "a", "sureAlign": "0-1"}]', "record 1: a link points past"),
        ('[{"source": "a"}]', "record 1: needs"),
        ('[\n{"source"', "line 2"),
    ],
)
def test_damaged_alignments_are_refused(file, content, message):
    with pytest.raises(UserError, match=message):
        readers.alignments(file(content))


def test_every_data_set_reads_at_its_published_size(data):
    catalogues = (Library().folders[0] / "datasets").glob("*.yaml")
    sizes = {
        name: len(stsframe.dataset(name))
        for path in catalogues
        for name in yaml.safe_load(path.read_text())
    }

    def total(prefix):
        return sum(size for name, size in sizes.items() if name.startswith(prefix))

    assert [total("sick/"), total("sts2014/"), total("sts2016/")] == [9927, 3750, 1186]
    assert [total("clss/"), total("sts2014_es/"), total("stsb/")] == [4000, 804, 8628]


@pytest.mark.parametrize(
    ("level", "published"), [("paragraph2sentence", 0.527), ("word2sense", 0.110)]
)
def test_the_organisers_baseline_gets_its_published_figure(data, level, published):
    import numpy as np

    from stsframe.training.metrics import measure

    scores = np.loadtxt(data / "clss2014" / "baselines" / f"{level}.test.baseline.tsv")
    outcome = stsframe.Outcome(level, stsframe.dataset(f"clss/{level}.test"), scores)
    assert measure(outcome)["pearson"] == pytest.approx(published, abs=0.001)


@pytest.mark.parametrize(
    ("options", "scores", "labels"),
    [
        ({"label": 3}, [1.0, 2.5], ["same", "other"]),
        ({"label": 3, "score": None}, None, ["same", "other", "same"]),
        ({"label": 3, "positive": "same"}, [1.0, 0.0, 1.0], ["same", "other", "same"]),
        ({"label": 0}, None, ["1", "2.5"]),
    ],
)
def test_delimited_takes_labels(tmp_path, options, scores, labels):
    (path := tmp_path / "a.tsv").write_text("1\ta\tb\tsame\n2.5\tc\td\tother \n\te\tf\tsame\n")
    data = readers.delimited(path, widths=[4], **options)
    assert (data.scores, data.labels, len(data)) == (scores, labels, len(labels))
    with pytest.raises(UserError, match="one of two labels, and it has: other, same"):
        readers.delimited(path, widths=[4], label=3, positive="Same")
