"""Opening a night, afresh or where it was cut short."""

from datetime import datetime
from pathlib import Path

from widgets.classroom.folder import Folder, KeptClass
from widgets.classroom.opening import private_port
from widgets.classroom.room import Room
from widgets.night.night import Night
from widgets.night.saving import NightRecord, restored
from widgets.night.session import NightSession
from widgets.night.settings import Settings
from widgets.night.table import Table
from widgets.server.errors import CannotStart
from widgets.server.network import Port, open_port


def begin(tables: int, settings: Settings, public: Port) -> NightSession:
    room, folder = Room(), Path.cwd()
    record, night = NightRecord.of_room(room.code, folder), Night((Table(),) * tables, settings)
    results = folder / f"night-{datetime.now():%Y-%m-%d}-{room.code}.csv" if tables > 1 else None
    session = NightSession(night, room, (public, open_port(0)), record, results)
    try:
        record.keep(session.save())
    except OSError as error:
        record.discard()
        raise CannotStart(f"The night can't be saved in {folder}: {error.strerror}.") from None
    return session


def latest(folder: Path) -> KeptClass:
    """The newest night that can be opened, which is ours from now on."""
    found = Folder(folder, NightRecord)
    if found.troubles:  # an older night must not be taken for the one that was meant
        others = ["To resume another night, move that file away."] * bool(found.classes)
        raise CannotStart("\n".join([*found.troubles, *others]))
    if not found.classes:
        raise CannotStart(f"There is no night to resume in {folder}. Run this where it began.")
    newest = max(found.classes, key=lambda it: it.saved["started"])
    return newest._replace(saved=newest.record.recall())


def resume(kept: KeptClass, public: Port) -> NightSession:
    record, saved = kept
    try:
        night = restored(saved["night"])
    except ValueError as error:  # such as a game that is no longer installed
        raise CannotStart(f"Room {saved['room']} can't be resumed. {error}") from None
    room, results = Room(code=saved["room"], devices=saved["devices"]), saved["results"]
    session = NightSession(
        night, room, (public, private_port(kept)), record, results and Path(results)
    )
    session.restore(saved)
    return session
