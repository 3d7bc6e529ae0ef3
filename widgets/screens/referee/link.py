"""A sheet as the text of a link, so that a verdict can be sent."""

from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

from kit import Game, TableError
from kit.engine.seating import read_names
from kit.errors import quoted
from widgets.screens.controls import number_in
from widgets.screens.referee.sheet import Sheet, read_entries
from widgets.screens.settings import rules_as_text, with_rules

LINK_VERSION, LONGEST_LINK = "1", 50_000


def sheet_as_text(sheet: Sheet) -> str:
    """Only the seats in use. The count of players comes last, so a link that is cut short shows."""
    places = {*map(str, range(sheet.players)), "board", "pot", "final", "dead", "stakes"}
    entries = {
        name: entry for name, entry in sheet.entries.items() if name.partition("-")[2] in places
    }
    fields = {
        "game": sheet.game.slug,
        "rules": rules_as_text(sheet.game, type(sheet.game)()),
        **{name: text for name, text in sorted(entries.items()) if text},
        "players": sheet.players,
    }
    return f"{LINK_VERSION}&{urlencode(fields)}"


def read_sheet(text: str, games: Mapping[str, type[Game]]) -> Sheet:
    if len(text) > LONGEST_LINK:
        raise TableError(f"A link to a verdict has at most {LONGEST_LINK:,} characters.")
    version, _, rest = text.partition("&")
    fields = dict(parse_qsl(rest))
    if version != LINK_VERSION or not {"game", "rules", "players"} <= set(fields):
        raise TableError("That link has been cut short, or comes from a newer Kitchen Table.")
    if fields["game"] not in games:
        raise TableError(f"That link is for a game that isn't here: {quoted(fields['game'])}.")
    game = with_rules(games[fields["game"]](), fields["rules"])
    names = read_names(number_in(fields["players"], "Players"), game.title, game.table_sizes)
    # In a link, a menu that names none of its options stands for the first.
    sheet = Sheet(game, len(names), read_entries(fields))
    chosen = {f"said-{seat}": sheet.said(seat) for seat in range(sheet.players)}
    chosen |= {f"team-{seat}": sheet.team(seat) for seat in range(sheet.players)}
    firsts = sheet.first_choices.items()
    return sheet.with_entries({name: first for name, first in firsts if not chosen[name]})
