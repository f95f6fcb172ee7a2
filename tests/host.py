"""A static host as GitHub Pages is one: a sub-path, gzip, ETags, and no other special headers."""

import gzip
import mimetypes
import threading
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

PREFIX = "/a/class/"


@cache
def packed(content):
    return gzip.compress(content, 6), f'"{sha256(content).hexdigest()}"'


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        name = unquote(urlsplit(self.path).path)
        file = self.server.folder / name.removeprefix(PREFIX).lstrip("/")
        file = file / "index.html" if file.is_dir() else file
        if not name.startswith(PREFIX) or not file.is_file() or self.server.is_broken(name):
            self.send_error(404)
            return
        body, tag = packed(file.read_bytes())
        unchanged = self.headers["If-None-Match"] == tag
        self.send_response(304 if unchanged else 200)
        self.send_header(
            "Content-Type", mimetypes.guess_type(file)[0] or "application/octet-stream"
        )
        self.send_header("Cache-Control", "max-age=600")
        self.send_header("ETag", tag)
        if "gzip" in self.headers.get("Accept-Encoding", ""):
            self.send_header("Content-Encoding", "gzip")
        else:
            body = file.read_bytes()
        if not unchanged:
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if not unchanged:
            self.wfile.write(body)
            self.server.sent.append((name, len(body)))

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    """Yields the server. `url` is the site's address, and `sent` lists each file with its size."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.folder, server.sent, server.is_broken = folder, [], lambda name: False
        server.url = f"http://127.0.0.1:{server.server_port}{PREFIX}"
        server.handle_error = lambda *_: None  # a closing browser drops its connections
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
