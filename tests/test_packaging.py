"""The root distribution repeats what each plugin's own says; these tests keep them in step."""

import ast
import graphlib
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import stsframe

ROOT = Path(__file__).parents[1]
PLUGINS = sorted(path.parent for path in ROOT.glob("plugins/*/pyproject.toml"))
each_plugin = pytest.mark.parametrize("folder", PLUGINS, ids=lambda folder: folder.name)


def project(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))


def requirements(lines):
    return {canonicalize_name(one.name): one for one in map(Requirement, lines)}


def nodes(package):
    for path in package.rglob("*.py"):
        yield from ast.walk(ast.parse(path.read_bytes()))


def imports(package):
    for node in nodes(package):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


@each_plugin
def test_the_root_carries_each_plugin(folder):
    root, own = project(ROOT), project(folder)["project"]
    wheel = root["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert f"plugins/{folder.name}" in {*wheel["sources"]} & {*wheel["dev-mode-dirs"]}
    assert f"stsframe_{folder.name}" in root["tool"]["mypy"]["packages"]
    root = root["project"]
    assert own["entry-points"]["stsframe"].items() <= root["entry-points"]["stsframe"].items()
    assert own["version"] == stsframe.__version__
    carried = requirements(root["dependencies"])
    for name, needed in requirements(own["dependencies"]).items():
        if not name.startswith("stsframe"):
            bounds = {str(bound) for bound in needed.specifier if bound.operator != ">="}
            assert bounds <= {str(bound) for bound in carried[name].specifier}
            floors = [bound.version for bound in carried[name].specifier if bound.operator == ">="]
            assert all(floor in needed.specifier for floor in floors)
    for extra, lines in own.get("optional-dependencies", {}).items():
        assert set(lines) <= set(root["optional-dependencies"][extra])


@each_plugin
def test_plugin_folders_look_alike(folder):
    package = folder / f"stsframe_{folder.name}"
    assert (package / "__init__.py").is_file() and (package / "py.typed").is_file()
    assert (folder / "README.md").read_text("utf-8").startswith(f"# stsframe-{folder.name}\n")
    assert list(folder.glob("tests/test_*.py"))


@each_plugin
def test_plugins_use_the_public_api(folder):
    package = folder / f"stsframe_{folder.name}"
    assert not [name for name in imports(package) if name.startswith("stsframe.")]
    used = set()
    for node in nodes(package):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "stsframe":
            used.add(node.attr)
        elif isinstance(node, ast.ImportFrom) and node.module == "stsframe":
            used.update(alias.name for alias in node.names)
    assert used <= set(stsframe.__all__)


@each_plugin
def test_a_plugin_installs_beside_stsframe(folder):
    """Its siblings come with stsframe. They are no distributions that an installer could find."""
    names = requirements(project(folder)["project"]["dependencies"])
    assert [name for name in names if name.startswith("stsframe")] == ["stsframe"]


def test_plugins_import_one_way():
    uses = {
        f"stsframe_{folder.name}": {
            name.partition(".")[0] for name in imports(folder / f"stsframe_{folder.name}")
        }
        - {f"stsframe_{folder.name}"}
        for folder in PLUGINS
    }
    assert "stsframe" in list(graphlib.TopologicalSorter(uses).static_order())


def test_tables_made_from_others_data_have_their_notices():
    notice = (ROOT / "plugins/words/stsframe_words/NOTICE").read_text("utf-8").lower()
    for name in requirements(project(ROOT)["project"]["optional-dependencies"]["tables"]):
        assert name.removesuffix("-reimplemented") in notice
    for table in ROOT.glob("plugins/*/stsframe_*/*.npz"):
        assert table.with_name("WORDNET_LICENSE").exists() or table.with_name("NOTICE").exists()


def test_the_core_imports_no_plugin_and_declares_its_libraries():
    root = project(ROOT)["project"]
    declared = requirements(root["dependencies"] + root["optional-dependencies"]["dask"])
    providers = metadata.packages_distributions()
    modules = {name.partition(".")[0] for name in imports(ROOT / "stsframe")}
    assert not [name for name in modules if name.startswith("stsframe_")]
    # pandas is only ever met in what a caller passes in.
    for module in modules - sys.stdlib_module_names - {"stsframe", "pandas"}:
        assert set(map(canonicalize_name, providers[module])) & {*declared, "dask"}, module
