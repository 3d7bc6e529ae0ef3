"""What a server asks of its own process."""

import asyncio
import contextlib
import mimetypes
import signal
import sys
from collections.abc import Iterator

import psutil
from tornado.ioloop import PeriodicCallback

MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@contextlib.contextmanager
def interruption() -> Iterator[asyncio.Event]:
    """Turn Ctrl-C, a kill or a closed terminal into an event, however often it comes."""
    loop, event = asyncio.get_running_loop(), asyncio.Event()
    stops = [getattr(signal, name, signal.SIGINT) for name in ("SIGINT", "SIGTERM", "SIGHUP")]
    for stop in stops:
        signal.signal(stop, lambda *_: loop.call_soon_threadsafe(event.set))
    wake = PeriodicCallback(lambda: None, 250)  # on Windows, a signal doesn't end the loop's wait
    wake.start()
    try:
        yield event
    finally:
        wake.stop()
        for stop in stops:
            signal.signal(stop, signal.SIG_IGN)


def allow_many_sockets() -> None:
    # A visitor takes about twenty files, and macOS starts a program with 256.
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 8192)), hard))


def fix_media_types() -> None:
    # Windows takes them from its registry, where a script is often plain text, which won't run.
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)


def end_stray_kernels(connection_folder: str) -> None:
    """End our own kernels that Jupyter lost track of, as it can when one is still starting."""
    for child in psutil.Process().children():
        with contextlib.suppress(psutil.Error):
            if any(connection_folder in argument for argument in child.cmdline()):
                child.kill()
                child.wait(10)
