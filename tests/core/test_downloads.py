"""Downloads, against a server of the test's own on loopback."""

import errno
import functools
import hashlib
import http.server
import os
import socket
import threading
import time
import zipfile

import pytest

import stsframe
from stsframe import Resource, UserError
from stsframe.data import files
from stsframe.runtime import downloads

CONTENT = b"4\ta\tb\n"
NAME = "sts2012/OnWN.test.tsv"
RESTRICTED = "sts2012/MSRpar.test.tsv"


class Unreliable(http.server.SimpleHTTPRequestHandler):
    def __init__(self, faults, *args, **options):
        self.faults = faults
        super().__init__(*args, **options)

    def do_GET(self):
        fault = self.faults.pop(0) if self.faults else None
        if fault is None:
            super().do_GET()
        elif isinstance(fault, int):
            self.send_error(fault)
        else:
            self.send_response(200)
            self.send_header("Content-Length", len(CONTENT))
            self.end_headers()
            self.wfile.write(CONTENT[:2])
            if fault == "stalled":
                self.rfile.read()  # until the client gives up


@pytest.fixture
def faults():
    """What goes wrong with each next request: a status, "cut" or "stalled"."""
    return []


def publish(entry, content, site, monkeypatch):
    """Make `content` the pinned file of a manifest's row, and give its place on the mirror."""
    pinned = entry._replace(sha256=hashlib.sha256(content).hexdigest())
    monkeypatch.setitem(files.manifest(), entry.file, pinned)
    path = site / entry.repository / entry.commit / entry.path
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


@pytest.fixture
def mirror(tmp_path, monkeypatch, faults):
    """Serves `CONTENT` as two files of the manifest, and gives their paths."""
    served = {
        name: publish(files.manifest()[name], CONTENT, tmp_path / "site", monkeypatch)
        for name in (NAME, RESTRICTED)
    }
    handler = functools.partial(Unreliable, faults, directory=tmp_path / "site")
    monkeypatch.setattr(time, "sleep", lambda _: None)  # pooch's pauses between tries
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


@pytest.mark.parametrize("coming", [[503, 429], ["cut", "stalled"]], ids=str)
def test_a_download_that_fails_for_a_while_is_tried_again(mirror, faults, coming, monkeypatch):
    monkeypatch.setattr(downloads, "_PATIENCE", 1)
    faults += coming
    assert stsframe.data_file(NAME).read_bytes() == CONTENT and not faults


@pytest.mark.parametrize("coming, unused", [([404, 404], 1), ([503] * 9, 6)])
def test_trying_ends(mirror, faults, coming, unused, tmp_path):
    faults += coming
    with pytest.raises(UserError, match=f"could not be fetched .{coming[0]}"):
        stsframe.data_file(NAME)
    assert len(faults) == unused and not cached_files(tmp_path)


def test_no_connection_is_named_as_the_cause(mirror, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("STSFRAME_MIRROR", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(UserError, match=r"could not be fetched \([^()]*(refused|timed out)"):
            stsframe.data_file(NAME)


def test_a_download_can_be_read_by_whoever_reads_the_users_other_files(mirror):
    assert stsframe.data_file(NAME).stat().st_mode == mirror[NAME].stat().st_mode


def test_a_mirror_may_be_a_folder(mirror, tmp_path, monkeypatch):
    monkeypatch.setenv("STSFRAME_MIRROR", (tmp_path / "site").as_uri())
    assert stsframe.data_file(NAME).read_bytes() == CONTENT
    with pytest.raises(UserError, match="there is no file"):
        stsframe.data_file("sick/SICK_train.txt")


def test_every_member_of_an_archive_has_its_archive_in_the_manifest():
    members = [entry for entry in files.manifest().values() if "!" in entry.path]
    assert members and all(map(files.archive_of, members))


def test_a_member_comes_out_of_its_archive_and_is_checked(mirror, tmp_path, monkeypatch):
    english, spanish = (files.manifest()[f"nltk-stopwords/{n}"] for n in ("english", "spanish"))
    with zipfile.ZipFile(tmp_path / "made.zip", "w") as archive:
        archive.writestr("stopwords/english", CONTENT)
        archive.writestr("stopwords/spanish", "not the published list")
    made = (tmp_path / "made.zip").read_bytes()
    publish(files.archive_of(english), made, tmp_path / "site", monkeypatch)
    publish(english, CONTENT, tmp_path / "unserved", monkeypatch)
    assert stsframe.data_file(english.file).read_bytes() == CONTENT
    with pytest.raises(UserError, match="does not hold the published"):
        stsframe.data_file(spanish.file)


@pytest.mark.parametrize("fault", ["a file", "read-only"])
def test_a_cache_that_cannot_be_written_is_one_line(mirror, plugin, tmp_path, monkeypatch, fault):
    if fault == "a file":
        (tmp_path / "cache").touch()
    else:  # permissions would not stop root

        def refuse(*_, **__):
            raise OSError(errno.EROFS, os.strerror(errno.EROFS))

        monkeypatch.setattr(os, "mkdir", refuse)
    plugin(resources={"thing": Resource("a thing", "MIT", "its files", print)})
    for get, name in (stsframe.data_file, NAME), (stsframe.resource, "thing"):
        with pytest.raises(UserError, match=r"^cannot keep .*cache .*set STSFRAME_CACHE[^\n]*$"):
            get(name)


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
