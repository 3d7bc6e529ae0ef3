"""Opening a class or a night, afresh or where it was cut short."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from widgets.classroom.folder import Kept
from widgets.classroom.gathering import Gathering, Venue
from widgets.classroom.record import Record
from widgets.classroom.results_file import ResultsFile
from widgets.classroom.room import Room
from widgets.server.errors import CannotStart
from widgets.server.network import Port, open_port

G = TypeVar("G", bound=Gathering)


def begin(
    noun: str,
    make: Callable[[Venue], G],
    room: Room,
    public: Port,
    results: ResultsFile | None,
    *,
    or_beside: bool = True,
) -> G:
    """A new one, already on the disk. With `or_beside`, its results may take another name."""
    session = make(Venue(room, public, open_port(0), Record(noun, room.code, Path.cwd()), results))
    folders = [Path.cwd()]
    if results:
        results.reserve(session.csv(), or_beside=or_beside)
        folders.append(results.path.parent)  # in case the first is read-only
    for folder in folders:
        session.record = Record(noun, room.code, folder)
        try:
            session.record.keep(session.save())
        except OSError as error:
            session.record.discard()
            why = error.strerror
        else:
            return session
    if results:
        results.give_back(session.csv())
    raise CannotStart(f"The {noun} can't be saved in {folder}: {why}.")


def resume(kept: Kept, make: Callable[[Venue], G], public: Port) -> G:
    record, saved = kept
    try:
        private = open_port(saved["presenter_port"])  # the one that the big screen knows
    except CannotStart:
        private = open_port(0)
    room = Room(code=saved["room"], devices=saved["devices"])
    room.is_closed = saved["closed"]
    session = make(Venue(room, public, private, record, kept.results))
    try:
        session.restore(saved)
    except ValueError as error:  # such as a game that is no longer installed
        raise CannotStart(f"Room {room.code} can't be resumed. {error}") from None
    with contextlib.suppress(OSError):  # the disk may still be full, which the host will be told
        record.keep(session.save())
    session.keep_results()
    return session


def same_port(kept: Kept, number: int | None, share: bool, address: str | None) -> Port:
    """The port that the phones know, shared no more widely than it was unless that is asked for.

    Once the room is over or a day old, the computer may be on a network of strangers.
    """
    saved = kept.saved
    if not (saved["over"] or kept.is_old) and (saved["shared"] or not share):
        share, address = saved["shared"] or share, address or saved["address"]
    claim = partial(open_port, share=share, address=address)
    try:
        return claim(number or saved["port"])
    except CannotStart as trouble:
        if number == 0:  # any port will do, though the old one was best
            return claim(0)
        raise CannotStart(
            f"Room {saved['room']} can't be resumed where its phones will look for it. {trouble} "
            "With another --port or --address, everybody must scan the QR code again."
        ) from None


def news_of_resuming(kept: Kept, session: Gathering) -> Iterator[str]:
    saved, public = kept.saved, session.public
    yield f"Resuming {kept}."
    if saved["shared"] and not public.shared:
        yield "It is over, or more than a day old, so only --share will share it again."
    elif saved["shared"] and saved["address"] == public.address:
        yield "It is shared again, as it was before."
    elif public.shared:
        yield "It is now shared at an address at which it was not before."
    if saved["port"] != public.number:
        yield f"It was on port {saved['port']}, so everybody must scan the QR code again."
    if saved["presenter_port"] != session.private.number:
        yield "The big screen's old port is in use, so open the new link below."
