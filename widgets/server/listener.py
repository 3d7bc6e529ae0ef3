"""An HTTP server that stays within the sockets that its system can watch."""

import sys
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream

WINDOWS_SOCKETS = 512 - 32
"""There Python's select() fails for good beyond 512, and a server needs a few for itself."""


def most_sockets() -> int:
    return WINDOWS_SOCKETS if sys.platform == "win32" else sys.maxsize


class Listener(HTTPServer):
    """Turns away the connection that would be one too many. `reserved` are used elsewhere."""

    def initialize(self, *arguments: Any, reserved: int = 0, **options: Any) -> None:
        self.room, self.streams = most_sockets() - reserved, set[IOStream]()
        if self.room <= WINDOWS_SOCKETS:
            options["no_keep_alive"] = True  # a browser would hold six open for nothing
        super().initialize(*arguments, **options)

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        if self.room <= WINDOWS_SOCKETS:
            self.streams = {other for other in self.streams if not other.closed()}
            if len(self.streams) >= self.room:
                stream.close()
                return
            self.streams.add(stream)
        super().handle_stream(stream, address)
