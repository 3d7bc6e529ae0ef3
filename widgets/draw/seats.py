"""One player's place at the table: a face, cards, and a plate with a name, chips and words."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil
from typing import Literal, NamedTuple, TypeAlias
from zlib import crc32

from markupsafe import Markup

from kit.coach.strategy import bot_suffix
from kit.engine.cards import Slot, known
from kit.engine.table import Seat, short_name
from kit.teaching.scene import Scene
from widgets.draw.pieces import (
    CREAM,
    FINGER,
    GOLD,
    HUES,
    INK,
    MIST,
    SLIMMEST,
    SMALLEST,
    TALL,
    Box,
    amount,
    card,
    card_in,
    chip,
    line_hue,
    pill,
    point,
    rect,
    tappable,
    text,
    width_of,
)
from widgets.markup import join, tag

LINE, GAP, PAD = 14.6, 2, 3
MOST_IN_A_ROW = 7
"""As many cards as a phone has room for, each as wide as a finger."""
LEAST_PLATE, ROOMY_PLATE = 102, 140
FAN_STEP, FAN_TURN = 0.26, 7  # in card widths, and in degrees
Mood: TypeAlias = Literal["waiting", "to act", "folded", "won", "lost"]


def team_name(team: int) -> str:
    return f"team {chr(ord('A') + team)}"


def name_and_manner(player: Seat) -> tuple[str, str]:
    """'Cleo' and 'reckless', from a bot's name. A person has no manner."""
    manner = next((each for each in MANNERS if player.name.endswith(bot_suffix(each))), "")
    return short_name(player.name.removesuffix(bot_suffix(manner))), manner


def lies_flat(held: int, box: Box) -> bool:
    """Whether a seat has room for its plate beside its cards, and too little for it below them."""
    widest = box.height / TALL if box.height > 60 else 25
    return box.height < 80 and held * (min(widest, FINGER) + GAP) + LEAST_PLATE <= box.width


def player_at(scene: Scene, number: int, box: Box, is_near: bool) -> Markup:
    table, player = scene.table, scene.table.seats[number]
    held = max(len(player.cards), scene.hand_size, 1)
    is_large = is_near or scene.may_tap(player.cards)
    is_flat = lies_flat(held, box)
    area, plate = _side_by_side(player, box) if is_flat else _stacked(player, held, box, is_large)
    portrait, area = (None, area) if is_flat else _beside_the_cards(player, held, area)
    choice = scene.targets.seats.get(number)
    name, manner = name_and_manner(player)
    drawn, portrait = _plate(_words(scene, number), plate, portrait, _edge(scene, number), is_flat)
    drawing = join(
        rect(box, fill="none", pointer_events="all"),
        drawn,
        face(name, manner, _mood(scene, number), portrait),
        _hand(scene, number, held, area, is_large),
        number == table.dealer and _dealer_button(portrait, box),
    )
    if choice is not None:
        drawing = tappable(drawing, box, table.name(number), scene.targets, choice)
    return tag(
        "g", drawing, cls="kt-seat", data_zone=number, data_at=point(box),
        data_chips=player.chips if table.hand_number else player.won or 0,
    )  # fmt: skip


def _side_by_side(player: Seat, box: Box) -> tuple[Box, Box]:
    """Places for the cards, as near the centre as can be, and to their left the plate."""
    breadth = max(_breadth(_lying(player, MOST_IN_A_ROW + 1)), 1)
    width = min(breadth * (box.height / TALL + GAP), box.width - LEAST_PLATE)
    left = min(max((box.width - width) / 2, ROOMY_PLATE), box.width - width)
    plate, area = box.cut_left(left)
    return area._replace(width=width), plate._replace(width=left - PAD - 1)


def _stacked(player: Seat, held: int, box: Box, is_large: bool) -> tuple[Box, Box]:
    """Places for the cards, and below them the plate. A tall, thin seat has two rows of cards."""
    rows = ceil(held / (MOST_IN_A_ROW if is_large else int(box.width / SLIMMEST)))
    is_tall = box.height > 140 and not is_large
    if is_tall and rows == 1 and box.width < 24 * _breadth(_lying(player, MOST_IN_A_ROW)) - 10:
        rows = 2
    is_brief = is_large or box.height < 76 or box.width > 240
    words = (2 if is_brief else 4 if is_tall else 3) * LINE + PAD + 1
    tallest = 76 if is_large else 52 if rows == 1 else 46
    cards = max(min(box.height - words, rows * tallest), rows * 29)
    area, plate = box.middle(box.width, min(box.height, cards + words + LINE)).cut_top(cards)
    plate = plate.cut_top(1)[1]
    return area, plate.middle(min(box.width, 300 if is_large else 178), plate.height)


def _mood(scene: Scene, number: int) -> Mood:
    player = scene.table.seats[number]
    if player.won:
        return "won" if player.won > 0 else "lost"
    if player.status in ("folded", "out"):
        return "folded"
    return "to act" if number == scene.table.turn else "waiting"


def _dealer_button(portrait: Box, seat: Box) -> Markup:
    """On the face's shoulder, or over a face that is too small to have one."""
    disc = Box(max(portrait.x - 4, seat.x), portrait.bottom - 13, 14, 14)
    if portrait.width < 20:
        disc = portrait.middle(14, 14)
    return rect(disc, 7, fill=CREAM, stroke=INK) + text("D", disc, SMALLEST, fill=INK)


# The cards


def _lying(player: Seat, room: int) -> tuple[Slot, ...]:
    """A seat's cards, and as many of its latest discards as are known and fit beside them."""
    spare = max(room - len(player.cards), 0)
    return player.cards + known(player.discards)[::-1][:spare][::-1]


def _breadth(slots: Sequence[Slot]) -> float:
    """In card widths, with those that are face down in a fan."""
    hidden = slots.count(None)
    return len(slots) - hidden + (1.2 + FAN_STEP * (hidden - 1) if hidden else 0)


def _beside_the_cards(player: Seat, held: int, area: Box) -> tuple[Box | None, Box]:
    """A place for the face, if the cards leave one, and what is left for them."""
    size = min(area.height, 46, area.width * 0.44)
    slots = _lying(player, held + 3)
    width = _breadth(slots) * (min(area.height, 76) / TALL + GAP)
    if size + width * (0.85 if any(slots) else 0.5) > area.width:
        return None, area
    group = area.middle(min(area.width, size + GAP + width), area.height)
    portrait, rest = group.cut_left(size + GAP)
    return Box(portrait.x, area.bottom - size, size, size), rest


def _hand(scene: Scene, number: int, held: int, area: Box, is_large: bool) -> Markup:
    """Face-down cards in a fan, and then the others side by side, slimmer where they must be."""
    player = scene.table.seats[number]
    fit = int(area.width / SLIMMEST)
    slots = _lying(player, min(max(fit, held), MOST_IN_A_ROW + 1))
    if not slots:
        return Markup()
    most = MOST_IN_A_ROW if is_large and area.height > 100 else max(fit, 1)
    rows = ceil((_breadth(slots) - 0.5) / most)
    if area.height > 80 and not is_large:
        rows = max(rows, 2)
    across = _breadth(slots) if rows == 1 else ceil(len(slots) / rows)
    gap = GAP if area.width / across > 22 else 1
    tallest = area.height / rows - 1
    width = min((area.width + gap) / across - gap, tallest / TALL)
    height = min(tallest, max(width * 1.8, 28))
    left = area.centre[0] - (across * (width + gap) - gap) / 2
    top = area.bottom - rows * (height + 1)
    hidden = slots.count(None) if rows == 1 else 0
    start = left + _breadth([None] * hidden) * (width + gap)
    drawn, fanned, laid = [], 0, 0
    for index, slot in enumerate(slots):
        dim = player.status != "in"
        if slot is None and hidden:
            x = left + width * (0.1 + FAN_STEP * fanned)
            back = Box(x, top + height - width * TALL - 1, width, width * TALL)
            turn = (fanned - (hidden - 1) / 2) * min(FAN_TURN, 24 / hidden)
            drawn.append(card(None, back, dim=dim, turn=turn))
            fanned += 1
            continue
        row, column = divmod(laid, len(slots) if rows == 1 else int(across))
        place = Box(start + column * (width + gap), top + row * (height + 1), width, height)
        drawn.append(
            card_in(scene, slot, place, number, dim=dim, struck=index >= len(player.cards))
        )
        laid += 1
    return join(drawn)


# The plate, into whose few lines the words flow


class Label(NamedTuple):
    words: str
    ink: str = CREAM
    fill: str = ""
    """With one, it is a badge."""
    sign: str = ""
    """What is drawn before it: a 'chip' or a 'pointer'."""
    bold: bool = True

    @property
    def width(self) -> float:
        extra = 11 if self.sign else 6 if self.fill else 0
        return width_of(self.words, SMALLEST, self.bold) + extra


class Words(NamedTuple):
    name: Label
    chips: Label | None
    badges: tuple[Label, ...]
    caption: str


def _words(scene: Scene, number: int) -> Words:
    table, player = scene.table, scene.table.seats[number]
    name, manner = name_and_manner(player)
    if number == scene.you and name.lower() != "you":
        name += " (you)"
    caption, badges = scene.notes.captions.get(number, ""), tuple(_badges(scene, number))
    # There, it would only read out the cards that are showing, or the chips.
    counts_lives = scene.step and scene.step.game.has_lives and table.hand_number
    if (table.exposed and None in player.cards) or counts_lives:
        caption = ""
    return Words(
        Label(name, GOLD, sign="pointer") if number == table.turn else Label(name),
        Label(amount(player.chips), MIST, sign="chip") if table.hand_number else None,
        badges,
        caption or ("" if badges else manner),
    )


def _badges(scene: Scene, number: int) -> Iterator[Label]:
    """The most pressing first, since a crowded table may have no room for the last."""
    player = scene.table.seats[number]
    is_out = player.status in ("folded", "out")
    doing = "all-in" if player.staked and not player.chips else player.said
    if is_out:
        yield Label(player.status, CREAM, "#4b5650")
    elif player.won is not None:
        verb, ink, fill = ("wins", INK, GOLD) if player.won >= 0 else ("pays", CREAM, "#b3261e")
        yield Label(f"{verb} {amount(abs(player.won))}", ink, fill)
    elif player.bet:
        verb = player.did if player.chips else doing
        yield Label(f"{verb} {amount(player.bet)}", CREAM, "#c8372d")
    elif doing and doing != player.declared:
        yield Label(doing, INK, MIST)
    if player.declared and not is_out:
        yield Label(player.declared, INK, line_hue(scene, player.declared) or CREAM)
    if player.team is not None:
        yield Label(team_name(player.team), INK, HUES[player.team % len(HUES)])
    if scene.chances and number in scene.chances.seats and not is_out and player.won is None:
        yield Label(scene.chances.seats[number], GOLD, "#33403a")


def _edge(scene: Scene, number: int) -> tuple[str, float, bool]:
    """The plate's border: its colour, its weight, and whether it is a target's dashes."""
    player = scene.table.seats[number]
    if number in scene.targets.seats:
        return GOLD, 2.4, True
    if number == scene.table.turn or (player.won or 0) > 0:
        return GOLD, 2, False
    if player.team is not None:
        return HUES[player.team % len(HUES)], 1.4, False
    return (CREAM, 1.4, False) if number in scene.spotlight.seats else ("#5d6b63", 0.8, False)


def _wordings(words: Words) -> Iterator[tuple[list[Label], str, float]]:
    """Labels, a caption and the face's height in lines: from the fullest to the briefest."""
    name, chips, badges, caption = words
    labels = [name, *filter(None, [chips]), *badges]
    brief = " · ".join(_brief(hand) for hand in caption.split(" · "))
    yield from (
        (labels, caption, 2.7),
        (labels, caption, 2),
        (labels, brief, 2),
        (labels, brief, 1),
    )
    if caption not in MANNERS:
        yield [name, *badges], brief, 1
    if " · " in caption and [badge.fill for badge in badges] == [GOLD]:
        yield [name], brief, 1  # a winner's gold edge says enough, and leaves room for both hands
    yield from ((labels, "", 2), (labels, "", 1), ([name, *badges], "", 1))


def _brief(hand: str) -> str:
    """'two pair', without its ranks. Figures are all kept."""
    return hand if any(map(str.isdigit, hand)) else hand.partition(",")[0].removeprefix("a ")


@lru_cache(maxsize=512)
def _plate(
    words: Words, box: Box, portrait: Box | None, edge: tuple[str, float, bool], is_flat: bool
) -> tuple[Markup, Box]:
    """The drawing, and where the face goes: on the plate, unless it has a `portrait` elsewhere."""
    inner, room = box.inset(PAD, 1.5), int((box.height - 2.9) / LINE)
    for labels, caption, tall in _wordings(words):
        size = 0 if portrait else tall * LINE
        indents = [size + 1] * (0 if portrait else ceil(tall))
        lines = _flow(labels, caption, inner.width, indents)
        is_cramped = tall > 2 and (box.width < 130 or room < 3 or len(lines) > 3)
        if len(lines) <= room and not is_cramped:
            break
    lines = lines[:room]
    used = max(len(lines) * LINE, size) + 3
    ends = (
        sum(label.width + PAD for label in line) + (size + 1 if place < len(indents) else 0)
        for place, line in enumerate(lines)
    )
    spare = max(inner.width - max(*ends, 2 * FINGER - 2 * PAD) - PAD, 0)
    # It is no wider than its words, and stays by its cards.
    box = box.middle(box.width, used).cut_left(spare)[1] if is_flat else box.inset(spare / 2, 0)
    inner = box.inset(PAD, 1.5)
    drawn, top = [], inner.y + (used - 3 - len(lines) * LINE) / 2 + 0.4
    for place, line in enumerate(lines):
        x = inner.x + (size + 1 if place < len(indents) else 0)
        widths = [min(label.width, inner.right - x) for label in line]
        if portrait:
            x += (inner.width - sum(widths) - PAD * (len(line) - 1)) / 2
        for label, width in zip(line, widths, strict=True):
            drawn.append(_label(label, Box(x, top + place * LINE, width, LINE - 0.8)))
            x += width + PAD
    stroke, weight, is_target = edge
    ground = rect(
        box._replace(height=used), 8, fill="#111a16", stroke=stroke, stroke_width=weight,
        stroke_dasharray=is_target and "6 4", cls=is_target and "kt-target",
    )  # fmt: skip
    return join(ground, drawn), portrait or Box(inner.x - 1.5, inner.y, size, size)


def _flow(
    labels: list[Label], caption: str, width: float, indents: list[float]
) -> list[list[Label]]:
    lines: list[list[Label]] = [[]]

    def left() -> float:
        indent = indents[len(lines) - 1] if len(lines) <= len(indents) else 0
        return width - indent - sum(label.width + PAD for label in lines[-1])

    def add(label: Label) -> None:
        while label.width > left() and left() < width:
            lines.append([])
        lines[-1].append(label)

    name, *others = labels
    # A long name is cut short, sooner than take a second line.
    shorter = name._replace(words=name.words.removesuffix(" (you)"))
    lines[0].append(name if name.width <= left() else shorter)
    for label in others:
        add(label)
    whole = Label(caption, MIST, bold=False)
    if caption and whole.width > left():
        lines.append([])
    if caption and left() < whole.width <= width and left() < width / 1.5:
        add(whole)  # sooner than squeeze a word in beside the face
        return lines
    for word in filter(None, re.split(" (?![+−])", caption)):  # 'high +4' stays together
        last = lines[-1][-1] if lines[-1] else name
        longer = last._replace(words=f"{last.words} {word}")
        if last.bold:
            add(whole._replace(words=word))
        elif longer.width - last.width <= left() + PAD:
            lines[-1][-1] = longer
        else:
            lines.append([])
            add(whole._replace(words=word))
    return lines


def _label(label: Label, box: Box) -> Markup:
    if label.fill:
        return pill(label.words, box, label.fill, label.ink)
    sign, (_, y) = Markup(), box.centre
    if label.sign == "chip":
        sign = chip(box.x + 4.5, y, 4.5)
    elif label.sign:
        sign = tag("path", d=f"M{box.x + 1:.1f} {y - 4.5:.1f}v9l7.5-4.5z", fill=GOLD)
    words = box.cut_left(11)[1] if label.sign else box
    return sign + text(label.words, words, SMALLEST, "start", label.ink, label.bold)


# The face, which is made from a name and a mood that all can see, and never from cards


# Each face fills a circle of radius 20 about the origin.
_SHOULDERS = "M-14 14.3Q0 5 14 14.3A20 20 0 0 1-14 14.3Z"
_HAIR_COLOURS = ("#2b1d16", "#6b3a1e", "#1d2440", "#8a2f22", "#4a2a55")
_HAIRCUTS = (
    "M-12.5-1Q-14-15 0-15Q14-15 12.5-1Q10-8 4-9Q-4-5-12.5-1Z",
    "M-14 10Q-17-15 0-15Q17-15 14 10H10.5Q13-4 0-10Q-13-4-10.5 10Z",
    "M-12-3A5 5 0 0 1-10-12A6 6 0 0 1 0-15A6 6 0 0 1 10-12A5 5 0 0 1 12-3Q0-12-12-3Z",
    "M-12.5-2Q-13-13-4-14A4.5 4.5 0 1 1 4-14Q13-13 12.5-2Q8-8 0-8Q-8-8-12.5-2Z",
    "M-13.5 5Q-15-15 0-15Q15-15 13.5 5H11V-6H-11V5Z",
)
_OPEN_EYES = "M-4.8-1v1.2M4.8-1v1.2"
_EYES: dict[Mood, str] = {"folded": "M-7 0q2.2 2 4.4 0M2.6 0q2.2 2 4.4 0"}
_EYES["won"] = "M-7 .5q2.2-3 4.4 0M2.6 .5q2.2-3 4.4 0"
_SMILE, _GRIN = "M-4 6q4 3.4 8 0", "M-6 4.6H6Q5 10.5 0 10.5T-6 4.6Z"
_MOUTHS: dict[Mood, str] = {
    "to act": "M-1 7.5l4.5-1",
    "folded": "M-2.5 7.5h5",
    "won": _GRIN,
    "lost": "M-3.6 8.4q3.6-3.2 7.2 0",
}


def _shape(outline: str, fill: str) -> Markup:
    return tag("path", d=outline, fill=fill)


def _line(outline: str, width: float = 1.4, stroke: str = INK, fill: str = "none") -> Markup:
    return tag("path", d=outline, fill=fill, stroke=stroke, stroke_width=width)


# For each kind of bot: its backdrop, its mouth at rest, and what it wears.
MANNERS = {
    "steady": (  # a neat parting, spectacles and a bow tie
        "#3f6fb5",
        "M-3.2 7h6.4",
        _shape("M-12.5-2Q-14-15 0-15Q14-15 12.5-2Q11-8-4-9.5Q-10-8-12.5-2Z", "#59616e")
        + _line("M-1-.5a4 4 0 1 0 0 .1h2a4 4 0 1 1 0 .1", 1.2)
        + _shape("M-5 13L5 18.5V13L-5 18.5Z", INK),
    ),
    "reckless": (  # hair on end, a headband and one eyebrow up
        "#c8372d",
        "M-6 5.5L6.5 3.5Q6 10 .5 10T-6 5.5Z",
        _shape("M-12-5L-17-13L-10-12L-10-20L-4-15L0-23L4-15L11-20L10-12L17-13L12-5Z", GOLD)
        + _line("M-11.5-6.5Q0-10 11.5-6.5", 3)
        + _line("M-8-4.4l5 1.4M2.5-3.6l5-1.4"),
    ),
    "coached": (  # a cap, and the coach in its ear
        "#7a55c0",
        "M-3 7q3.5 1.6 6.5-1",
        _shape("M-12.5-5Q-12-16.5 0-16.5T12.5-5Z", CREAM)
        + _line("M-12-5.5H17", 3, "#1d2440")
        + _line("M-12.5-1v4", 4.5)
        + _line("M-12.5 3Q-12 9-6.5 9"),
    ),
}


def face(name: str, manner: str, mood: Mood, box: Box) -> Markup:
    x, y = box.centre
    place = f"translate({x:.1f} {y:.1f}) scale({box.width / 40:.3f})"
    return tag("g", _face(name, manner, mood), transform=place, cls="kt-portrait", data_mood=mood)


@lru_cache(maxsize=256)
def _face(name: str, manner: str, mood: Mood) -> Markup:
    look = crc32(name.encode(errors="replace"))
    hair = _shape(_HAIRCUTS[look // 8 % 5], _HAIR_COLOURS[look // 40 % 5])
    backdrop, at_rest, worn = MANNERS.get(manner, ("#5fa88c", _SMILE, hair))
    mouth = _MOUTHS.get(mood, at_rest)
    ring = {"stroke": GOLD, "stroke_width": 3} if mood in ("to act", "won") else {"stroke": INK}
    rays = {"stroke": GOLD, "stroke_width": 7, "stroke_dasharray": "3.5 8.5", "fill": "none"}
    drawing = join(
        mood == "won" and tag("circle", r=23, stroke_linecap="butt", **rays),
        tag("circle", r=20, fill=backdrop, **ring),
        _shape(_SHOULDERS, CREAM),
        tag("circle", r=12.5, fill=HUES[look % 7]),
        worn,
        _line(_EYES[mood]) if mood in _EYES else _line(_OPEN_EYES, 2.6),
        _line(mouth, fill="#fff" if mouth.endswith("Z") else "none"),
        mood == "folded" and tag("circle", r=20.5, fill="#14201b", opacity=0.5),
    )
    size = "scale(.86)" if mood == "won" else None  # to leave room for its rays
    return tag("g", drawing, transform=size, stroke_linecap="round", stroke_linejoin="round")
