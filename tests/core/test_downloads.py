"""Downloads, against a server of the test's own on loopback."""

import functools
import hashlib
import http.server
import threading

import pytest

import stsframe
from stsframe import Resource, UserError
from stsframe.data import files

CONTENT = b"4\ta\tb\n"
NAME = "sts2012/OnWN.test.tsv"
RESTRICTED = "sts2012/MSRpar.test.tsv"


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """Serves `CONTENT` as two files of the manifest, and gives their paths."""
    served = {}
    for name in (NAME, RESTRICTED):
        entry = files.manifest()[name]._replace(sha256=hashlib.sha256(CONTENT).hexdigest())
        monkeypatch.setitem(files.manifest(), name, entry)
        served[name] = tmp_path / "site" / entry.repository / entry.commit / entry.path
        served[name].parent.mkdir(parents=True, exist_ok=True)
        served[name].write_bytes(CONTENT)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("STSFRAME_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("STSFRAME_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("STSFRAME_DATA", raising=False)
        yield served
        server.shutdown()


def cached_files(tmp_path):
    return [p for p in (tmp_path / "cache").rglob("*") if p.is_file() and p.suffix != ".lock"]


def test_a_file_arrives_once_and_again_if_damaged(mirror):
    stsframe.data_file(NAME).write_bytes(b"damaged")
    assert stsframe.data_file(NAME).read_bytes() == CONTENT
    mirror[NAME].unlink()
    assert stsframe.data_file(NAME).read_bytes() == CONTENT


def test_a_wrong_download_is_not_kept(mirror, tmp_path):
    mirror[NAME].write_bytes(b"something else")
    with pytest.raises(UserError, match="pinned checksum"):
        stsframe.data_file(NAME)
    assert not cached_files(tmp_path)


def test_restricted_data_waits_for_the_users_word(mirror, tmp_path, cli):
    assert "accept_terms=true" in cli(f"train=[{RESTRICTED[:-4]}]", code=2).stderr
    with pytest.raises(UserError, match="Microsoft Research"):
        stsframe.data_file(RESTRICTED)
    assert not cached_files(tmp_path)
    token = files.terms_accepted.set(True)
    assert stsframe.data_file(RESTRICTED).read_bytes() == CONTENT
    files.terms_accepted.reset(token)


def test_missing_data_is_one_message_and_the_demo_still_works(mirror, tmp_path, cli):
    message = cli("task=sick", "run=run2", "hydra.run.dir=out", code=2).stderr
    assert len(message.splitlines()) == 1, message
    assert "SICK_" in message and str(tmp_path / "cache") in message and "demo works" in message
    assert not (tmp_path / "out").exists()
    assert "pearson" in cli().stdout
    assert not (tmp_path / "cache" / "resources").exists()


def test_resources_are_listed_with_their_state(mirror, cli):
    assert "sts2012  missing" in cli("resources", "sts2012").stdout
    assert "unknown resource 'sik'" in cli("resources", "sik", "--fetch", code=2).stderr


def test_a_resource_arrives_whole_or_not_at_all(mirror, plugin, tmp_path):
    attempts = []

    def fetch(folder):
        (folder / "half").write_text("there")
        attempts.append(folder)
        if len(attempts) == 1:
            raise ConnectionError("cut off")

    plugin(resources={"thing": Resource("a thing", "MIT", "its files", fetch)})
    with pytest.raises(UserError, match=r"a thing is missing .*cut off.* Put its files in"):
        stsframe.resource("thing")
    assert not cached_files(tmp_path)
    assert stsframe.resource("thing") == stsframe.resource("thing")
    assert len(attempts) == 2
