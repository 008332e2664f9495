"""Fetching the model, from a conda channel of the test's own on loopback."""

import hashlib
import http.server
import io
import json
import tarfile
import threading
from dataclasses import replace
from types import SimpleNamespace

import pytest

import stsframe
from stsframe_spacy import pipeline

NAME, VERSION, BUILD = "spacy-model-en_core_web_sm", "3.8.0", "pyhd8ed1ab_0"
FILE = f"{NAME}-{VERSION}-{BUILD}.tar.bz2"


def package():
    member = tarfile.TarInfo("site-packages/en_core_web_sm/en_core_web_sm-3.8.0/config.cfg")
    with tarfile.open(fileobj=(content := io.BytesIO()), mode="w:bz2") as archive:
        archive.addfile(member)
    return content.getvalue()


@pytest.fixture
def faults(tmp_path, monkeypatch, plugin):
    """A list of what goes wrong with each next request for the package."""
    plugin(resources={"model": replace(pipeline.RESOURCE, find=lambda: None, tries=4)})
    coming, content, ended = [], package(), threading.Event()
    record = {"name": NAME, "version": VERSION, "build": BUILD, "build_number": 0, "depends": []}
    index = json.dumps({"info": {"subdir": "noarch"}, "packages": {FILE: record}}).encode()

    class Channel(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            name = self.path.rpartition("/")[2]
            body = {FILE: content, "repodata.json": index}.get(name)
            fault = coming.pop(0) if name == FILE and coming else None
            if body is None or fault == "busy":
                return self.send_error(503 if fault else 404)
            self.send_response(200)
            self.send_header("Content-Length", len(body))
            self.end_headers()
            if fault == "stalled":
                return ended.wait()
            if self.command == "GET":
                self.wfile.write(body[:20] if fault == "cut" else body)
            return None

        do_HEAD = do_GET

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Channel) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setattr(pipeline, "_CHANNEL", f"http://127.0.0.1:{server.server_port}/channel")
        monkeypatch.setattr(pipeline, "_SHA256", hashlib.sha256(content).hexdigest())
        monkeypatch.setattr(pipeline, "_PATIENCE", 1)
        monkeypatch.setattr("stsframe.components.resources.time", SimpleNamespace(sleep=abs))
        monkeypatch.setenv("STSFRAME_CACHE", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield coming
        ended.set()
        server.shutdown()


def test_a_busy_cut_or_stalled_download_is_tried_again(faults):
    faults += ["busy", "cut", "stalled"]
    assert (stsframe.resource("model") / "config.cfg").exists() and not faults


def test_another_package_is_refused(faults, monkeypatch):
    monkeypatch.setattr(pipeline, "_SHA256", "0" * 64)
    with pytest.raises(stsframe.UserError, match="pinned SHA-256"):
        stsframe.resource("model")
