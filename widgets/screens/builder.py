"""The Builder's state: a recipe that is being changed, its words, and the device's own games."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from typing import Any, NamedTuple, Self, TypeVar

from kit import Game, KitError
from kit.engine.cards import DECK, RANKS, SUITS, of_rank
from kit.engine.errors import ChoiceError, RuleError
from kit.engine.game import read_game
from kit.engine.hands import MOST_CARDS
from kit.engine.reading import can_be_printed
from kit.engine.recipes import WAYS, Recipe, RecipeStep, Verb, half_text, write_recipe
from kit.engine.scoring import Half
from kit.games import is_from_recipe
from kit.games.recipes import FAMILIES, RECIPES, kind_of, recipe
from kit.games.recipes.editing import NEW_STEPS, Changed, Draft, face_down, playable
from widgets.screens.codec import Unsaved
from widgets.screens.game_links import (
    OUR_GAMES_KEY,
    forgetting,
    game_from_link,
    keeping,
    lesson_link,
    link_text,
    our_games,
)
from widgets.screens.house_rules import rules_as_text, with_rule, with_rules
from widgets.screens.screen import Kept, Screen

T = TypeVar("T")
FIRST_RECIPE, MOST_UNDONE, UNNAMED = "texas-holdem", 100, "Our game"
STARTING_PAGES = ("start", "ours", "paste", *FAMILIES)
PAGES = (*STARTING_PAGES, "home", "words", "steps", "shared", "wilds", "pot", "card", "share")
WORDS = "name", "tagline", "also_called", "note"
HALVES = {
    half_text(half): half
    for half in (
        Half(),
        Half(is_low=True),
        *(Half(is_low=True, bar=bar) for bar in range(5, 14)),
        *(Half(is_low, suit=suit) for suit in range(len(SUITS)) for is_low in (False, True)),
    )
}
GONE = "That is no longer there. Look again, and choose."


class Version(NamedTuple):
    """What Undo goes back to."""

    draft: Draft
    typed: Mapping[str, str]
    """The words that the host has typed, just as they were, in place of the draft's own."""
    saved_as: str = ""
    """The slug of the one of our games that this began as, or was last saved as."""
    number: int = 0
    """Goes up with each fresh start. Undo takes back words only when it takes back one of those."""


@dataclass(frozen=True)
class BuilderState(Screen):
    """Its `game` can always be played: an action that would spoil it is refused."""

    title = "Build a game"

    current: Version
    start_from: Unsaved[Game]
    """The game as the notebook has it."""
    page: str = "start"
    is_begun: bool = False
    earlier: tuple[Version, ...] = ()
    stage: int | None = None
    """The step that is open."""
    adding_at: int | None = None
    said: str = ""
    """What else the last action did."""
    house_rules: str = ""
    """Set by code, or by another screen that follows this one."""
    seed: int = 1
    removed: str = ""
    """The text of the game that was last removed, so that it can be put back."""
    kept: Unsaved[Kept] = field(default_factory=dict)
    whole_link: Unsaved[str] = ""
    """As the browser has it, since only that knows the page's address."""
    is_served: Unsaved[bool] = True

    @classmethod
    def create(cls, source: Game | str | PathLike[str] | None = None, served: bool = True) -> Self:
        if source is None or isinstance(source, PathLike):
            game: Game = recipe(source or FIRST_RECIPE)
        else:
            named = game_from_link(source) if isinstance(source, str) else source
            game = read_game(named, "The Builder")
        screen = cls(Version(_draft_of(game), {}), game, is_served=served)
        if source is None:
            return screen
        return replace(screen, page="home", is_begun=True, house_rules=rules_as_text(game))

    # The game

    @property
    def draft(self) -> Draft:
        return self.current.draft

    @cached_property
    def plan(self) -> Recipe:
        words: dict[str, Any] = {
            key: _printable(typed) for key, typed in self.current.typed.items()
        }
        plan = replace(self.draft.plan, **words)
        return playable(replace(plan, name=plan.name or UNNAMED))

    @cached_property
    def game(self) -> Game:
        text = self.draft.text if self.plan == self.draft.plan else write_recipe(self.plan)
        game = kind_of(text)()
        with suppress(KitError):  # they may be rules that it no longer has
            return with_rules(game, self.house_rules)
        return game

    @property
    def link(self) -> str:
        rules = f"&rules={rules_as_text(self.game)}" if self.game.changed_rules else ""
        return lesson_link(self.game) + rules

    def with_game(self, game: Game) -> Self:
        screen = self if type(game) is type(self.game) else self.starting(type(game))
        return replace(screen, house_rules=rules_as_text(game))

    def on_rule(self, setting: str) -> Self:
        return self.with_game(with_rule(self.game, setting))

    # Getting about

    def update(self, action: str, value: Any = "") -> Self:
        has_said = self.said and action != "resize"
        return Screen.update(replace(self, said="") if has_said else self, action, value)

    def on_page(self, page: str) -> Self:
        return replace(self, page=_offered(page, PAGES), stage=None, adding_at=None)

    def on_sample(self, _: str) -> Self:
        return replace(self, seed=self.seed + 1)

    def on_undo(self, _: str) -> Self:
        if not self.earlier:
            return self
        *earlier, last = self.earlier
        screen = replace(self, earlier=tuple(earlier), stage=None, adding_at=None, said="Undone.")
        if last.number != self.current.number:
            return replace(screen, current=last, page="home")
        return replace(screen, current=self.current._replace(draft=last.draft))

    def remembering(self, current: Version) -> Self:
        return replace(self, current=current, earlier=(*self.earlier, self.current)[-MOST_UNDONE:])

    def changed(self, change: Changed) -> Self:
        if change.draft == self.draft:
            return self
        screen = self.remembering(self.current._replace(draft=change.draft))
        said = list(change.said)
        if screen.plan.name != self.plan.name:
            said.append(f"It is now called {screen.plan.name}.")
        if screen.plan.tagline != self.plan.tagline:
            said.append("The old game’s description has gone, since it may not fit.")
        return replace(screen, said=" ".join(said))

    # Starting

    def starting(self, kind: type[Game], typed: Mapping[str, str] | None = None) -> Self:
        saved_as = kind.slug if kind in self.ours else ""
        current = Version(_draft_of(kind), typed or {}, saved_as, self.current.number + 1)
        screen = self.remembering(current) if self.is_begun else replace(self, current=current)
        has_changes = self.earlier or self.current.typed
        said = "Undo brings back the game that you had." if has_changes else ""
        return replace(screen, is_begun=True, said=said, house_rules="").on_page("home")

    def on_start(self, slug: str) -> Self:
        """Words that were typed come along, unless they are safe in a saved game."""
        typed = {} if self.is_saved else self.current.typed
        screen = self.starting(kind_of(RECIPES[slug]), typed)
        return replace(screen, said=f"Your own words are kept. {screen.said}") if typed else screen

    def on_paste(self, fields: Mapping[str, str]) -> Self:
        return self.starting(game_from_link(fields["pasted"]))

    def on_type(self, sent: str) -> Self:
        key, _, typed = sent.partition("=")
        whole = typed.encode(errors="ignore").decode()  # half of an emoji can't be stored
        words = {**self.current.typed, _offered(key, WORDS): whole}
        return replace(self, current=self.current._replace(typed=words))

    # Steps

    @property
    def open_step(self) -> tuple[int, RecipeStep]:
        if self.stage is None:
            raise ChoiceError("Tap a step first.")
        return self.stage, self.plan.steps[self.stage]

    def counts(self, step: RecipeStep) -> range:
        if step.verb in (Verb.TURN, Verb.BET, Verb.DECLARE):
            return range(0)
        return range(1, (max(MOST_CARDS, step.count + 1) if step.places else MOST_CARDS) + 1)

    def ways(self, step: RecipeStep) -> list[str]:
        return [] if step.way == "in-out" else [w for w in WAYS.get(step.verb, ()) if w != "in-out"]

    def on_step(self, stage: str) -> Self:
        return replace(self, stage=_offered(stage, range(len(self.plan.steps))) if stage else None)

    def on_adding(self, stage: str) -> Self:
        return replace(self, adding_at=_offered(stage, range(len(self.plan.steps) + 1)))

    def on_add(self, kind: str) -> Self:
        if self.adding_at is None:
            return self
        change = self.draft.with_new_step(self.adding_at, _offered(kind, NEW_STEPS))
        return replace(self.changed(change), stage=self.adding_at, adding_at=None)

    def on_remove(self, _: str) -> Self:
        if self.stage is None:
            return self
        return replace(self.changed(self.draft.with_step_removed(self.stage)), stage=None)

    def on_move(self, place: str) -> Self:
        (stage, _), to = self.open_step, _offered(place, range(len(self.plan.steps)))
        return replace(self.changed(self.draft.with_step_moved(stage, to)), stage=to)

    def on_count(self, count: str) -> Self:
        stage, step = self.open_step
        return self.changed(self.draft.with_step(stage, count=_offered(count, self.counts(step))))

    def on_face(self, face: str) -> Self:
        stage, step = self.open_step
        _offered(step.verb, (Verb.DEAL, Verb.LAY))
        return self.changed(self.draft.with_step(stage, up=face == "up"))

    def on_way(self, way: str) -> Self:
        stage, step = self.open_step
        return self.changed(self.draft.with_step(stage, way=_offered(way, self.ways(step))))

    def on_place(self, sent: str) -> Self:
        (stage, step), (name, is_on) = self.open_step, _switched(sent)
        place = _offered(name, face_down(self.plan.steps[:stage]) if step.verb == Verb.TURN else ())
        return self.changed(self.draft.with_place_turned(stage, place, is_on))

    # Shared cards and wild ones

    def on_shape(self, name: str) -> Self:
        return self.changed(self.draft.with_shape(_offered(name, self.draft.shapes)))

    def on_use(self, use: str) -> Self:
        return self.changed(self.draft.with_use(_offered(use, range(1, 6)) if use else None))

    def on_wild(self, sent: str) -> Self:
        """As in 'Q=on', 'Kd=off', 'after Q=on', 'low hole=on' or 'last shared=off'."""
        wild, (name, is_on) = self.plan.wild, _switched(sent)
        if not name:  # a menu's heading
            return self
        if name == "low hole":
            wild = wild._replace(low_hole=is_on)
        elif name == "last shared":
            wild = wild._replace(shared=0 if is_on else None)  # the reader finds its place
        elif name.startswith("after "):
            rank = _rank(name.removeprefix("after "))
            after = {*wild.after, rank} if is_on else {*wild.after} - {rank}
            wild = wild._replace(after=tuple(sorted(after)))
        else:
            singles = {repr(card): card for card in DECK}
            cards = {singles[name]} if name in singles else of_rank(_rank(name))
            wild = wild._replace(cards=wild.cards.union(cards) if is_on else wild.cards - cards)
        return self.changed(self.draft.with_wild(wild))

    def on_extra(self, rank: str) -> Self:
        return self.changed(self.draft.with_extra(_rank(rank) if rank else None))

    # The pot

    def on_blinds(self, state: str) -> Self:
        return self.changed(self.draft.with_blinds(state == "on"))

    def on_matching(self, state: str) -> Self:
        return self.changed(self.draft.with_matching(state == "on"))

    def on_first_half(self, name: str) -> Self:
        """To choose what the other half has is to swap them."""
        half, (first, *rest) = HALVES[_offered(name, HALVES)], self.plan.halves
        others = (first if other.name == half.name else other for other in rest)
        return self.changed(self.draft.with_halves((half, *others)))

    def on_second_half(self, name: str) -> Self:
        second = [HALVES[_offered(name, HALVES)]] if name else []
        return self.changed(self.draft.with_halves((self.plan.halves[0], *second)))

    # Our games

    def for_device(self) -> Kept:
        return self.kept

    def from_device(self, kept: Kept) -> Self:
        return replace(self, kept={OUR_GAMES_KEY: kept.get(OUR_GAMES_KEY)})

    @cached_property
    def ours(self) -> list[type[Game]]:
        return our_games(self.kept)

    @property
    def is_saved(self) -> bool:
        return type(self.game) in self.ours

    @property
    def replaces(self) -> type[Game] | None:
        """The saved game that this one is a change of."""
        by_slug = {kind.slug: kind for kind in self.ours}
        return by_slug.get(self.game.slug) or by_slug.get(self.current.saved_as)

    def our_game(self, slug: str) -> type[Game]:
        by_slug = {kind.slug: kind for kind in self.ours}
        return by_slug[_offered(slug, by_slug)]

    def on_save(self, how: str) -> Self:
        old = self.replaces if how == "replace" else None
        kept = keeping(forgetting(self.kept, old.slug) if old else self.kept, self.game)
        said = "Saved on this device. Find it under “Our games”, here and on the first page."
        return replace(
            self, kept=kept, current=self.current._replace(saved_as=self.game.slug), said=said
        )

    def on_edit(self, slug: str) -> Self:
        return self.starting(self.our_game(slug))

    def on_forget(self, slug: str) -> Self:
        removed = self.our_game(slug).stored_as
        return replace(self, kept=forgetting(self.kept, slug), removed=removed)

    def on_put_back(self, _: str) -> Self:
        if not self.removed:
            return self
        return replace(self, kept=keeping(self.kept, game_from_link(self.removed)), removed="")

    def on_code(self, fields: Mapping[str, str]) -> Self:
        if link_text(self.game) not in fields["link"]:
            raise ChoiceError(GONE)
        return replace(self, whole_link=fields["link"])


def _draft_of(game: Game | type[Game]) -> Draft:
    if not is_from_recipe(game):
        raise RuleError(f"{game.title} has no recipe, so it can't be changed here. Choose another.")
    return Draft.of(game.stored_as)


def _printable(typed: str) -> str:
    return "".join(filter(can_be_printed, " ".join(typed.split()))).strip()


def _offered(sent: object, options: Iterable[T]) -> T:
    """The option that a control has sent as text."""
    for option in options:
        if str(option) == str(sent):
            return option
    raise ChoiceError(GONE)


def _rank(sent: str) -> int:
    return RANKS.index(_offered(sent, RANKS))


def _switched(sent: str) -> tuple[str, bool]:
    name, _, state = sent.partition("=")
    return name, state != "off"
