"""A real `kitchen-table night`, and players who need no browser."""

import asyncio

from tests.classes import Class, Phone
from tests.markup import parse, with_class, words


class Evening(Class):
    """`url` is the players' address, and `link` is the host's."""

    command = "night"


class Player(Phone):
    page, is_patient = "", True

    async def call(self, call, **message):
        status, said = await super().call(call, **message)
        while status == 429 and self.is_patient:
            await asyncio.sleep(0.2)
            status, said = await super().call(call, **message)
        self.page = said.get("html", self.page)
        return status, said

    async def sit(self, name):
        await self.join()
        await self.do("sit", {"name": name})
        return self

    async def attempt(self, action, value="", turn=None):
        return await self.call("act", action=action, value=value, turn=turn or self.turn)

    async def do(self, action, value=""):
        status, said = await self.attempt(action, value)
        assert status == 200, said

    async def look(self):
        await self.call("news", version=None)
        return self.page

    @property
    def turn(self):
        return self.page.partition('data-turn="')[2].partition('"')[0]

    @property
    def prompt(self):
        return words(with_class(parse(self.page), "kt-sentence")[0])

    def offered(self, *actions):
        """Each of these actions that the page has a control for, with its value."""
        controls = (node for node in parse(self.page).iter() if node.get("data-action") in actions)
        return [(node.get("data-action"), node.get("data-value")) for node in controls]


async def seated(night, *names):
    return [await Player(night).sit(name) for name in names]


async def play_on(players):
    """Until nobody has a move, each takes the first that they are offered."""
    has_moved = True
    while has_moved:
        has_moved = False
        for player in players:
            await player.look()
            if moves := player.offered("know", "choose", "go_on"):
                await player.do(*moves[0])
                has_moved = True
