"""Whatever a third party's plugin gets wrong, the message names it."""

import importlib
import re
import textwrap
from dataclasses import dataclass

import numpy as np
import pytest

import stsframe
from stsframe import PluginError
from stsframe.components import code
from stsframe.components.registry import registry

PREFIX = """
    from dataclasses import dataclass
    import stsframe

    @dataclass
    class Prefix:
        length: int = 4

        def __call__(self, a: str, b: str) -> float:
            return float(a[: self.length] == b[: self.length])

    @stsframe.hookimpl
    def stsframe_word_sims():
        return {"prefix": Prefix}
"""


def test_a_plugin_works_by_name_and_its_model_names_it_once_it_is_gone(cli, installed, tmp_path):
    env = installed("prefix", PREFIX)
    assert "word_sims: prefix" in cli("plugins", env=env).stdout
    cli("word_sim=prefix", "word_sim.length=5", "hydra.run.dir=out", env=env)
    with pytest.raises(stsframe.UserError, match="needs the plugin 'prefix'"):
        stsframe.load(tmp_path / "out")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("import no_such_library", "No module named 'no_such_library'"),
        ("raise SystemExit(3)", "SystemExit"),
        (PREFIX.replace("word_sims", "wordsims"), "did you mean 'stsframe_word_sims'"),
        (PREFIX.replace("@stsframe.hookimpl", ""), "lacks the decorator"),
        (PREFIX.replace("@dataclass", ""), "must be a dataclass"),
        (PREFIX.replace("__call__", "call"), "lacks __call__"),
        (PREFIX.replace('{"prefix": Prefix}', "[Prefix]"), "must return a dict"),
    ],
    ids=["import", "exit", "misspelt", "unmarked", "plain class", "no method", "list"],
)
def test_a_broken_plugin_is_named_and_skipped(cli, installed, source, message):
    done = cli("plugins", env=installed("broken", source))
    assert "skipped the plugin 'broken'" in done.stderr and message in done.stderr
    assert "tversky" in done.stdout and "prefix" not in done.stdout.split("broken: skipped")[0]


def test_a_clash_names_both_plugins(cli, installed):
    installed("first", PREFIX)
    env = installed("second", PREFIX)
    for command in ("plugins", "word_sim=prefix"):
        message = cli(command, env=env, code=2).stderr
        assert "'first'" in message and "'second'" in message and "word_sim 'prefix'" in message


@dataclass
class Answering:
    """Answers as a word_sim, an extractor and a learner, with the number or shape given."""

    value: float = 0.5
    extra: int = 0
    targets = ("score",)

    def __call__(self, a, b):
        return self.value

    def columns(self):
        return ["x"]

    def extract(self, pairs):
        return np.full((len(pairs), 1 + self.extra), self.value)

    def predict(self, features):
        return np.full(len(features) + self.extra, self.value)

    def fit(self, *data): ...

    def get_state(self):
        return {"set": {1}} if self.value == 7 else {}

    def set_state(self, state): ...


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ("word_sim=bad word_sim.value=nan", "returned nan for"),
        ("word_sim=bad word_sim.value=2", "must be from 0 to 1"),
        ("features=bad features.bad.value=nan", "returned nan in 'x'"),
        ("features=bad features.bad.extra=1", r"shape \(200, 2\), where \(200, 1\)"),
        ("features=bad features.bad.value=7", "state that cannot be saved"),
        ("learner=bad learner.value=nan", "predicted NaN"),
        ("learner=bad learner.extra=1", "shape"),
    ],
)
def test_a_wrong_answer_names_the_plugin(plugin, experiment, overrides, message):
    offer = {"bad": Answering}
    plugin("culprit", word_sims=offer, feature_extractors=offer, learners=offer)
    with pytest.raises(PluginError, match=f"'bad' of the plugin 'culprit' .*{message}"):
        experiment(*overrides.split())


def test_an_edited_plugin_is_named_on_loading_and_on_repeating(run, tmp_path, monkeypatch):
    (source := tmp_path / "stsframe_edited.py").write_text(textwrap.dedent(PREFIX))
    monkeypatch.syspath_prepend(tmp_path)
    registry().register(module := importlib.import_module("stsframe_edited"), "edited")
    scoring, warning = ["score", "a cat", "a car", "--model", "out"], "'edited' has changed"
    try:
        run("word_sim=prefix", "hydra.run.dir=out")
        assert warning not in run(*scoring).err
        source.write_text(source.read_text().replace("== b[", "!= b["))
        code.of_package.cache_clear()  # as in a new process
        assert warning in run(*scoring).err
        assert warning in run("repeat", "out", "-o", "again").err
        assert "other code of the plugin 'edited'" in run("compare", "out", "again").out
    finally:
        registry().unregister(module)


@dataclass
class Summed:
    word_sim: stsframe.WordSim = stsframe.slot("vectors", needs="word_vectors")
    tokenizer: stsframe.Tokenizer = stsframe.slot("spacy")

    needs = ("dep",)

    def columns(self):
        return ["sum"]

    def extract(self, pairs):
        raise AssertionError("no work may start")


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("word_sim=tversky", "word_vectors .* 'tversky' .* set features.mine.word_sim=.*vectors"),
        ("tokenizer=nltk", "needs dep, .* set features.mine.tokenizer=spacy"),
    ],
)
def test_what_a_slot_lacks_is_one_line_with_the_key_to_set(plugin, run, override, message):
    plugin(feature_extractors={"summed": Summed})
    [line] = run("features.mine=summed", override, code=2).err.splitlines()
    assert re.search(message, line)
