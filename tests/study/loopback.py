"""Stands in for the origin of the study file."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from reprodesk.exchange import study_download


@contextmanager
def serving(monkeypatch, content, status=200):
    """Yields the list of paths that were asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(status)
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *args):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(study_download, "URL", f"http://127.0.0.1:{server.server_port}/study")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield asked
        finally:
            server.shutdown()
