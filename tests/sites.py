"""Static sites, built as a user would build them, and a plain host to put them on."""

import gzip
import mimetypes
import re
import subprocess
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from tests.servers import COMMAND, PATIENCE

ADDRESS = "https://example.org/poker"
SUB_PATH = "/some/where/"
PYTHON = r"\.bin$"
"""Matches the downloads that Python is made of."""


def build(folder, *options, command=COMMAND, **where):
    return subprocess.run(
        [command, "site", folder, *options], capture_output=True, encoding="utf-8", **where
    )


def built(folder, *options, **where):
    run = build(folder, *options, **where)
    assert run.returncode == 0, run.stderr
    return folder


@cache
def _compressed(content):
    return gzip.compress(content, 6)


class Host(ThreadingHTTPServer):
    """Serves `folder` under a sub-path on loopback, and compresses text, as most hosts do.

    It holds back a file that matches `held` until `release()`, and hangs up on one that matches
    `broken`. `sent` has each file's name and size, and `dropped` the names that it hung up on.
    """

    held = broken = None
    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.sent, self.released = folder, [], threading.Event()
        self.dropped = []
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.release()
        self.shutdown()
        self.server_close()

    def lesson(self, name):
        return f"{self.url}{name}.html"

    def hold(self, pattern):
        self.released.clear()
        self.held = pattern

    def release(self):
        self.held = None
        self.released.set()

    def has_sent(self, pattern):
        return any(re.search(pattern, name) for name, _ in self.sent)

    def pace(self, size):
        """Wait for as long as this many bytes should take."""

    def handle_error(self, *_):
        """A browser may hang up at any time."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        host, path = self.server, unquote(urlsplit(self.path).path)
        name = path.removeprefix(SUB_PATH) + ("index.html" if path.endswith("/") else "")
        if host.held and re.search(host.held, name):
            host.released.wait(PATIENCE)
        if host.broken is not None and re.search(host.broken, name):
            host.dropped.append(name)
            self.close_connection = True
        elif not path.startswith(SUB_PATH) or ".." in name or not (host.folder / name).exists():
            self.send_error(404)
        elif (host.folder / name).is_dir():
            self.answer(301, b"", {"Location": f"{path}/"})
        else:
            self.send_file(name)

    def send_file(self, name):
        content = (self.server.folder / name).read_bytes()
        headers = {"Content-Type": mimetypes.guess_type(name)[0] or "application/octet-stream"}
        if name.endswith((".html", ".js", ".css", ".svg", ".json")):
            content, headers = _compressed(content), headers | {"Content-Encoding": "gzip"}
        self.server.sent.append((name, len(content)))
        self.answer(200, content, headers)

    def answer(self, status, content, headers):
        self.send_response(status)
        for header in (headers | {"Content-Length": len(content)}).items():
            self.send_header(*header)
        self.end_headers()
        for start in range(0, len(content), 16_384):
            self.server.pace(len(piece := content[start : start + 16_384]))
            self.wfile.write(piece)

    def log_message(self, *_):
        pass
