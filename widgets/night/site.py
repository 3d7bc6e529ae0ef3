"""The phones' site for a night: the class's calls, with moves in place of votes."""

from typing import Any

from widgets.classroom import phone, students
from widgets.classroom.web import Route, site
from widgets.night.session import NightSession


def routes(session: NightSession) -> list[Route]:
    calls = {"/join": students.Join, "/news": students.News, "/act": Act}
    return [
        *site("phone", "Your seat", phone.entrance(), "line", "seat"),
        *((path, call, {"session": session}) for path, call in calls.items()),
    ]


class Act(students.Call):
    session: NightSession

    async def carry_out(self, message: dict[str, Any]) -> None:
        self.session.room.admit(message.get("room"), self.device, self.address)
        self.session.act_for(self.device, *map(message.get, ("action", "value", "turn")))
