"""Runs a class on two ports: one for the students, and one that never leaves this computer."""

import asyncio
import logging
from collections.abc import Callable

from tornado.httpserver import HTTPServer
from tornado.web import Application

from widgets.classroom import students, teacher
from widgets.classroom.session import Session
from widgets.classroom.web import LOCAL_NAMES, Missing, Route
from widgets.server.network import Port
from widgets.server.process import allow_many_sockets, interruption

LARGEST_ACTION = 2**18  # bytes: room for the longest play code


def run(session: Session, public: Port, private: Port, on_ready: Callable[[], None]) -> None:
    """Serve until Ctrl-C."""
    allow_many_sockets()
    logging.getLogger("tornado").setLevel(logging.ERROR)  # a visitor's bad request is no news
    asyncio.run(_serve(session, public, private, on_ready))


async def _serve(
    session: Session, public: Port, private: Port, on_ready: Callable[[], None]
) -> None:
    with interruption() as interrupted:
        servers = [
            _listen(public, students.routes(session)),
            _listen(private, teacher.routes(session)),
        ]
        on_ready()
        await interrupted.wait()
        logging.disable()  # each request that is cut short would log a traceback
        for server in servers:
            server.stop()
            await server.close_all_connections()


def _listen(port: Port, routes: list[Route]) -> HTTPServer:
    application = Application(
        list(routes),
        default_handler_class=Missing,
        log_function=lambda handler: None,
        websocket_max_message_size=LARGEST_ACTION,
        port=port.number,
        names=() if port.shared else (port.address, *LOCAL_NAMES),
    )
    server = HTTPServer(
        application,
        max_header_size=2**15,
        max_body_size=2**16,
        idle_connection_timeout=60,
        body_timeout=10,
    )
    server.add_sockets(port.sockets)
    return server
