"""Opening a class, afresh or where it was cut short, and closing it."""

import contextlib
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from pathlib import Path

from kit import GAMES, Game
from widgets.classroom.folder import KeptClass
from widgets.classroom.presenter import Presenter
from widgets.classroom.record import Record
from widgets.classroom.results import as_csv
from widgets.classroom.results_file import ResultsFile
from widgets.classroom.room import Room
from widgets.classroom.session import Session
from widgets.screens.screen import Move
from widgets.server.errors import CannotStart
from widgets.server.network import Port, open_port


def begin(
    game: Game, public: Port, path: Path | None, semicolons: bool, first: Move | None = None
) -> Session:
    """A new class, already on the disk. `first` is done while the QR code is still up."""
    if first:
        Presenter(game).begin_with(*first)  # so that a slip is refused before any file is made
    room, ports = Room(), (public, open_port(0))
    name = path or Path(f"votes-{datetime.now():%Y-%m-%d-%H%M%S}.csv")
    results = ResultsFile.reserve(name, ";" if semicolons else ",", or_beside=path is None)
    for folder in (Path.cwd(), results.path.parent):  # the first may be read-only
        session = Session(game, room, ports, results, Record.of_room(room.code, folder))
        if first:
            session.screen.begin_with(*first)
        try:
            session.record.keep(session.save())
        except OSError as error:
            session.record.discard()
            why = error.strerror
        else:
            return session
    results.give_back()
    raise CannotStart(f"The class can't be saved in {folder}: {why}.")


def same_port(kept: KeptClass, number: int | None, share: bool, address: str | None) -> Port:
    """The port that the phones know, shared no more widely than it was unless that is asked for."""
    saved = kept.saved
    if saved["shared"] or not share:
        address = address or saved["address"]
    claim = partial(open_port, share=share or saved["shared"], address=address)
    try:
        return claim(number or saved["port"])
    except CannotStart as trouble:
        if number == 0:  # any port will do, though the old one was best
            return claim(0)
        raise CannotStart(
            f"Room {saved['room']} can't be resumed where its phones will look for it. {trouble} "
            "With another --port or --address, everybody must scan the QR code again."
        ) from None


def private_port(kept: KeptClass) -> Port:
    """The one that the big screen knows, if it is free."""
    try:
        return open_port(kept.saved["presenter_port"])
    except CannotStart:
        return open_port(0)


def resume(kept: KeptClass, public: Port, *, semicolons: bool) -> Session:
    (record, saved), private = kept, private_port(kept)
    results, room = kept.results, Room(code=saved["room"], devices=saved["devices"])
    results.separator = ";" if semicolons else results.separator
    session = Session(next(iter(GAMES.values()))(), room, (public, private), results, record)
    try:
        session.restore(saved)
    except ValueError as error:  # such as a game that is no longer installed
        raise CannotStart(f"Room {room.code} can't be resumed. {error}") from None
    with contextlib.suppress(OSError):  # the disk may still be full, which the class will report
        record.keep(session.save())
        results.keep(session.screen.rows)
    return session


def news_of_resuming(kept: KeptClass, session: Session) -> Iterator[str]:
    saved, public = kept.saved, session.public
    yield f"Resuming {kept}."
    if saved["shared"] and saved["address"] == public.address:
        yield "It is shared again, as it was before."
    elif public.shared:
        yield "It is now shared at an address at which it was not before."
    if saved["port"] != public.number:
        yield f"It was on port {saved['port']}, so students must scan the QR code again."
    if saved["presenter_port"] != session.private.number:
        yield "The presenter's old port is in use, so open the new link below."
    if kept.results.path != session.results.path:
        yield f"Something else has changed {kept.results.path.name}, so it is left alone."


def close(session: Session, ended: bool) -> str:
    """Save everything once more, and say where the votes are."""
    rows, results = session.screen.rows, session.results
    try:
        if rows:
            results.keep_at_last(rows)
        else:
            results.give_back()
    except OSError as error:
        table = as_csv(rows, results.separator).decode("utf-8-sig")
        said = f"The votes can't be saved in {results.path}: {error.strerror}. Here they are:"
        said, ended = f"{said}\n{table}", False  # --resume can save them yet
    else:
        said = f"The votes are in {results.path}" if rows else "Nobody voted."
    if ended and not (rows or session.room.devices):
        session.record.discard()
    else:
        with contextlib.suppress(OSError):
            session.record.keep(session.save(ended))
        session.record.close()
    return said
