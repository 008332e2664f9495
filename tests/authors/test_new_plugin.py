"""The generated code. `.ci/installs` also builds and installs each package for real."""

import runpy

import pytest

import stsframe
from stsframe.components.registry import COMPONENTS
from stsframe.testing import check_component


@pytest.mark.parametrize("kind", COMPONENTS)
def test_the_generated_component_conforms_and_runs_as_its_readme_says(
    run, plugin, experiment, tmp_path, monkeypatch, kind
):
    run("new-plugin", "My-Own", "--kind", kind)
    folder, hook = tmp_path / "stsframe-my-own", COMPONENTS[kind].hook
    module = runpy.run_path(folder / "stsframe_my_own" / "__init__.py")
    plugin(**{hook.removeprefix("stsframe_"): module[hook]()})
    check_component(stsframe.build(kind, "my_own"))
    example = (folder / "README.md").read_text().split("python -m stsframe ")[1].splitlines()[0]
    if example.startswith("dedupe"):
        monkeypatch.chdir(folder)
        assert [row["group"] for row in run(*example.split()).rows] == ["1", "1", "2"]
        return
    if example.startswith("diff"):
        monkeypatch.chdir(folder)
        shown = run(*example.split()).out
        assert "{+950+}" in shown and ("line 2 -> 2  Rent" in shown) == (kind == "document_reader")
        return
    assert '"my_own"' in (experiment(*example.split()) / "model" / "model.json").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tversky"], "installed already"),
        (["../up"], "cannot be a name"),
        (["fine", "--kind", "stemmer"], "choose from: aligner"),
        (["fine", "-o", "."], "exists already"),
    ],
)
def test_a_bad_request_writes_nothing(cli, tmp_path, arguments, message):
    (tmp_path / "mine").touch()
    assert message in cli("new-plugin", *arguments, code=2).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["mine"]
