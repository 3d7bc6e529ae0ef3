"""Runs a gathering on two ports: one for the phones, and one that never leaves this computer."""

import asyncio
import logging
import signal
from collections.abc import Callable

from tornado.web import Application

from widgets.classroom import students, teacher
from widgets.classroom.gathering import Gathering
from widgets.classroom.web import LOCAL_NAMES, Missing, Route
from widgets.server.listener import Listener
from widgets.server.network import Port
from widgets.server.process import allow_many_sockets, interruption

LARGEST_ACTION = 2**18  # bytes: room for the longest play code


def run(session: Gathering, on_ready: Callable[[], None]) -> bool:
    """Serve until stopped, and say whether it was by Ctrl-C, rather than by a shutdown."""
    allow_many_sockets()
    logging.getLogger("tornado").setLevel(logging.ERROR)  # a visitor's bad request is no news
    return asyncio.run(_serve(session, on_ready))


async def _serve(session: Gathering, on_ready: Callable[[], None]) -> bool:
    loop, ctrl_c = asyncio.get_running_loop(), asyncio.Event()
    with interruption() as interrupted:

        def end_the_class() -> None:
            ctrl_c.set()
            interrupted.set()

        signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(end_the_class))
        servers = [
            _listen(session.public, students.phone_routes(session)),
            _listen(session.private, teacher.big_screen_routes(session)),
        ]
        session.begin()
        on_ready()
        await interrupted.wait()
        logging.disable()  # each request that is cut short would log a traceback
        for server in servers:
            server.stop()
            await server.close_all_connections()
    return ctrl_c.is_set()


def _listen(port: Port, routes: list[Route]) -> Listener:
    application = Application(
        list(routes),
        default_handler_class=Missing,
        log_function=lambda handler: None,
        websocket_max_message_size=LARGEST_ACTION,
        names=() if port.shared else (port.address, *LOCAL_NAMES),
    )
    server = Listener(
        application,
        max_header_size=2**15,
        max_body_size=2**16,
        idle_connection_timeout=60,
        body_timeout=10,
    )
    server.add_sockets(port.sockets)
    return server
