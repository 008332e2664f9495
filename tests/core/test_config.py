from dataclasses import dataclass

import pytest

from stsframe import UserError
from stsframe.config.compose import compose
from stsframe.config.library import Library
from stsframe.experiment.plans import plans
from stsframe.scoring.pipeline import Pipeline


@dataclass
class Prefix:
    length: int = 4

    def __call__(self, a: str, b: str) -> float:
        return float(a[: self.length] == b[: self.length])


def test_top_level_word_sim_fills_open_slots_only(plugin):
    plugin(word_sims={"prefix": Prefix})
    config = compose(["task=sick", "word_sim.length=5", "word_sim=prefix", "+features=wn"])
    features, chosen = config["features"], {"name": "prefix", "length": 5}
    assert features["sm"]["word_sim"] == features["pos"]["word_sim"] == chosen
    assert features["esa"]["of"]["word_sim"] == chosen
    assert features["wn"]["word_sim"]["name"] == "wordnet_path"


def test_choosing_a_component_drops_the_old_settings():
    assert compose(["task=sick", "run=run5"])["learner"]["bags"] == 30
    assert "bags" not in compose(["task=sick", "run=run5", "learner=linear"])["learner"]
    assert compose(["task=sick", "run=run5", "learner=bagging"])["learner"]["bags"] == 10


def test_a_slot_is_chosen_and_adjusted_in_one_command():
    lines = ["task=sick", "learner.regressor.ridge=3", "learner.regressor=linear"]
    learner = compose(lines)["learner"]
    assert (learner["bags"], learner["regressor"]["ridge"]) == (20, 3)


@pytest.mark.parametrize(
    ("override", "keys"),
    [
        ("features=[neg,ant,sm]", ["neg", "ant", "sm"]),
        ("features=sm", ["sm"]),
        ("+features=ant", ["sm", "neg", "ant"]),
        ("~features.neg", ["sm"]),
        ("features.second=soft_cardinality", ["sm", "neg", "second"]),
    ],
)
def test_choosing_features_keeps_the_runs_own_settings(override, keys):
    before = compose(["task=sick", "run=run2"])["features"]
    after = compose(["task=sick", "run=run2", override])["features"]
    assert list(after) == keys
    assert after["sm"] == before["sm"]


def test_the_command_line_beats_a_sets_own_choice():
    def learners(*more):
        return {plan.model["learner"]["name"] for plan in plans(compose(["task=clss", *more]))}

    assert learners("run=run2", "learner=svr") == {"svr"}
    assert learners("run=run2", "sets.word2sense.learner=svr") == {"svr", "bagging"}


def test_another_tasks_run_comes_without_its_papers_figures():
    assert compose(["task=sick", "run=run2"])["paper"]["test"]["pearson"] == 0.7482
    assert compose(["task=stsb", "run=sick/run2"])["paper"] == {}


def test_language_and_seed_reach_the_components():
    config = compose(["language=DE", "seed=7", "learner=bagging"])
    assert config["features"]["sm"]["tokenizer"]["language"] == "german"
    assert config["learner"]["seed"] == 7


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ("task=sik", "unknown task 'sik' .*sick"),
        (
            "task=sick run=run9",
            "unknown run 'run9'.*balanced, best, encoder.*run1, .*run2, run3, run4, run5",
        ),
        ("learner=lineer", "did you mean 'linear'"),
        ("lerner=linear", "unknown setting 'lerner'"),
        ("learner.rige=1", "unknown setting 'rige'.*ridge"),
        ("learner.ridge=big", "learner.ridge cannot be 'big'"),
        ("features=[sm,nope]", "unknown feature set 'nope'.*neg"),
        ("features.sm=3", "features.sm must be a name"),
        ("aligner.threshold=1", "aligner has settings but no name"),
        ("task.spilt=dev", "unknown setting 'spilt'"),
        ("task.split=dev", "no development data"),
        ("sets.nope.learner=svr", "unknown key 'nope'.*test"),
        ("output.clipp=true", "unknown setting 'clipp'"),
        ("language=klingon", "unknown language"),
        ("folds=1", "folds"),
        ("seed=x", "seed"),
        ("train=[sick/nope]", "unknown data set"),
        ("learner=linear,svr", "add -m"),
        ("task=(", "cannot read"),
    ],
)
def test_mistakes_name_the_choices(overrides, message):
    with pytest.raises(UserError, match=message):
        compose(overrides.split())


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        (
            "task=sick run=run1 tokenizer=nltk",
            "needs .* 'nltk' .*set (features.pos.)?tokenizer=spacy",
        ),
        ("task=sts2014_es run=run2 features=[sm,ant]", "English only, not for Spanish"),
    ],
)
def test_unmet_needs_are_refused_before_any_work(overrides, message):
    with pytest.raises(UserError, match=message):
        Pipeline(plans(compose(overrides.split()))[0].model)


@pytest.mark.parametrize("name", [name for name in Library().all_runs() if "/" in name])
def test_every_run_composes_and_its_paper_figures_name_its_sets(name):
    task, run = name.split("/")
    own = ["task.file=pairs.csv", "task.target=grade"] if task == "custom" else []
    config = compose([f"task={task}", f"run={run}", *own])
    for plan in plans(config):
        Pipeline(plan.model)
    assert set(config["paper"]) <= {*config["task"]["sets"], "mean"}


def test_plugins_add_tasks_and_runs_and_may_not_clash(plugin, tmp_path, experiment):
    for file, content in {
        "task/tiny.yaml": "run: plain\ntrain: [demo/train]\nscale: [0, 1]\n"
        "sets: {own: {reader: delimited, files: [tiny.tsv]}}",
        "run/tiny/plain.yaml": "base: demo/demo\nfeatures: {neg: null}",
        "tiny.tsv": "1\ta red hat\ta red cap\n0\ta red hat\tsnow falls\n",
        "clash/task/demo.yaml": "run: demo\nsets: {}",
    }.items():
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).write_text(content)
    plugin("tiny", config_dirs=[tmp_path])
    assert len((experiment("task=tiny") / "predictions.tsv").read_text().splitlines()) == 3
    plugin("rival", config_dirs=[tmp_path / "clash"])
    with pytest.raises(UserError, match=r"'stsframe' .* 'rival' .*task 'demo'"):
        compose([])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("learnr: svr", "unknown key 'learnr'"),
        ("a: [", "not valid YAML"),
        ("base: mine", "own base"),
    ],
)
def test_a_bad_run_file_is_named(tmp_path, content, message):
    (tmp_path / "run").mkdir()
    (tmp_path / "run" / "mine.yaml").write_text(content)
    with pytest.raises(UserError, match=message):
        compose(["run=mine"], Library([tmp_path]))


def own(tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return Library([tmp_path])


@pytest.mark.parametrize(
    ("base", "task", "like", "warned"),
    [
        ("${task}/fast", "sick", "sick/fast", False),
        ("${task}/fast", "stsb", "stsb/fast", False),
        ("${task}/fast", "sts2016", "fast", False),
        ("fast", "sts2016", "fast", False),
        ("/fast", "sick", "fast", False),
        ("fast", "sick", "fast", True),
    ],
)
def test_a_base_can_be_the_tasks_own_run(tmp_path, caplog, base, task, like, warned):
    library = own(tmp_path, {"run/mine.yaml": f"base: {base}"})
    config = compose([f"task={task}", "run=mine"], library)
    assert config["learner"] == compose([f"run={like}"])["learner"]
    assert ("that is sick/fast. Write 'base: ${task}/fast'" in caplog.text) == warned


def test_sicks_development_set_does_not_train_the_runs_that_it_judges():
    def names(config):
        return [source["name"] for source in [*config["train"], config["task"]["sets"]["test"]]]

    assert names(compose(["task=sick"])) == ["sick/train", "sick/trial", "sick/test"]
    dev = compose(["task=sick", "task.split=dev"])
    assert (names(dev), dev["task"]["split"], dev["paper"]) == (
        ["sick/train", "sick/trial"],
        "dev",
        {},
    )
    assert len(dev["train"]) == 1


def test_a_set_is_changed_in_either_form():
    own = compose(["task=sick", "task.sets.test={reader:sick,files:[own.txt]}"])
    assert own["task"]["sets"]["test"]["files"][0].endswith("own.txt")
    dev = compose(["task.sets.test.dev=sick/trial", "task.split=dev"])
    assert dev["task"]["sets"]["test"]["name"] == "sick/trial"


def test_two_files_that_name_one_data_set(tmp_path):
    entry = "train: {reader: delimited, files: [x.tsv]}"
    library = own(tmp_path, {"datasets/one.yaml": entry, "datasets/two.yaml": entry})
    with pytest.raises(UserError, match=r"one.yaml and .*two.yaml each name .* as in one/train"):
        compose(["train=[train]"], library)
