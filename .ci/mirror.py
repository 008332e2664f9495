"""Serves a folder of benchmark data on loopback, at the paths that the public repositories have.

    python3 .ci/mirror.py DATA_FOLDER

It prints its address, for STSFRAME_MIRROR. Like them, it has archives and not their members.
"""

import csv
import http.server
import sys
import urllib.parse
from pathlib import Path

MANIFEST = Path(__file__).parents[1] / "stsframe/data/manifest.tsv"

with MANIFEST.open(encoding="utf-8") as file:
    FILES = {
        "/{repository}/{commit}/{path}".format(**row): Path(sys.argv[1], row["file"])
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        if "!" not in row["path"]
    }


class Mirror(http.server.BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        if path := FILES.get(urllib.parse.unquote(self.path)):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(path.read_bytes())
        else:
            self.send_error(404)


with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
    print(f"http://127.0.0.1:{server.server_port}", flush=True)
    server.serve_forever()
