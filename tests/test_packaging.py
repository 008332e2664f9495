"""The root distribution repeats what each plugin's own says; these tests keep them in step."""

import ast
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import stsframe
from stsframe.components.registry import registry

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
def test_plugins_use_the_public_api_and_declare_their_siblings(folder):
    package = folder / f"stsframe_{folder.name}"
    assert not [name for name in imports(package) if name.startswith("stsframe.")]
    used = set()
    for node in nodes(package):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "stsframe":
            used.add(node.attr)
        elif isinstance(node, ast.ImportFrom) and node.module == "stsframe":
            used.update(alias.name for alias in node.names)
    assert used <= set(stsframe.__all__)
    declared = {
        *requirements(project(folder)["project"]["dependencies"]),
        f"stsframe-{folder.name}",
    }
    siblings = {name.partition(".")[0] for name in imports(package) if name.startswith("stsframe_")}
    assert set(map(canonicalize_name, siblings)) <= declared


@each_plugin
def test_plugins_declare_the_plugins_whose_components_they_build(folder):
    """A user can replace a slot's default, but not a component that is built by name."""
    owners = {
        (kind, name): plugin.name
        for plugin in registry().plugins
        for kind, names in plugin.offers.items()
        for name in names
    }
    built = {
        owners[tuple(argument.value for argument in node.args[:2])]
        for node in nodes(folder / f"stsframe_{folder.name}")
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) == "stsframe.build"
        and all(isinstance(argument, ast.Constant) for argument in node.args[:2])
    }
    declared = requirements(project(folder)["project"]["dependencies"])
    assert {f"stsframe-{name}" for name in built - {folder.name}} <= set(declared)


def test_the_core_imports_no_plugin_and_declares_its_libraries():
    root = project(ROOT)["project"]
    declared = requirements(root["dependencies"] + root["optional-dependencies"]["dask"])
    providers = metadata.packages_distributions()
    modules = {name.partition(".")[0] for name in imports(ROOT / "stsframe")}
    assert not [name for name in modules if name.startswith("stsframe_")]
    # pandas is only ever met in what a caller passes in.
    for module in modules - sys.stdlib_module_names - {"stsframe", "pandas"}:
        assert set(map(canonicalize_name, providers[module])) & {*declared, "dask"}, module
