"""The widget that carries a screen into a notebook, keeps its state, and follows house rules."""

import json
import os
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, ClassVar, TypeAlias
from uuid import uuid4

import anywidget
import traitlets

from kit import Game, KitError
from kit.engine.game import read_game
from widgets import screens
from widgets.markup import tag
from widgets.screens.codec import write_atomically
from widgets.screens.game_links import described, game_from_link
from widgets.screens.house_rules import HouseRulesScreen, KeepScreen, WordsScreen, with_rule
from widgets.screens.screen import Kept, LiveScreen, Screen, report

MOST_KEPT = 10_000
MOST_EARLIER = 30
ANSWERS = "answer", "tap", "hint", "give_up"


class StateFile:
    """One screen's saved state in one tab. A disk that fails costs the resume, and nothing else.

    The browser holds only random names for its tab, since a play code has the hidden cards.
    A duplicated tab can't tell itself from a reloaded one. So every load takes a new name, and
    starts from what was kept under its `earlier` names, the latest first.
    """

    def __init__(self, tab: object, *screen: object, earlier: Sequence[object] = ()) -> None:
        self.path = _path(tab, *screen)
        self.latest: object = None
        self.is_refused = False
        self.earlier = [_path(name, *screen) for name in earlier[:MOST_EARLIER]]

    def recall(self) -> dict[str, Any] | None:
        for path in self.path, *self.earlier:
            with suppress(OSError):
                return _read(path.read_bytes())
        return None

    def keep(self, saved: dict[str, Any] | None) -> None:
        if saved is not None and saved != self.latest:
            with suppress(OSError):
                if self.latest is None:
                    self.make_room()
                write_atomically(self.path, json.dumps(saved).encode())
                self.latest = saved
            self.is_refused = self.latest is not saved

    def make_room(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        if len(os.listdir(self.path.parent)) >= MOST_KEPT:  # noqa: PTH208
            files = self.path.parent.glob("?" * 64 + ".*")
            for old in sorted(files, key=lambda file: file.stat().st_mtime)[: -MOST_KEPT // 2]:
                old.unlink(missing_ok=True)


def _usual_folder() -> Path:
    from platformdirs import user_cache_path  # a browser has no use for it

    return user_cache_path("kitchen-table") / "hands"


def _path(*identity: object) -> Path:
    folder = os.environ.get("KITCHEN_TABLE_STATE") or _usual_folder()
    return Path(folder, sha256(ascii(identity).encode()).hexdigest() + ".json")


def _read(content: bytes) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        if isinstance(saved := json.loads(content), dict):
            return saved
    return None


MISHAP = "Sorry, something went wrong there. The table still works, so try something else."
UNBUILT = "Something went wrong here. The details are in the window that runs Kitchen Table."
SCRIPT = (
    screens.SCRIPT + screens.LESSON_SCRIPT + screens.read_files(Path(__file__).with_suffix(".js"))
)
_made: Counter[str] = Counter()
_latest: dict[type, "Panel"] = {}


def is_served() -> bool:
    """Whether the notebook is an app, whose code nobody sees and whose outputs nobody saves."""
    server = os.environ.get("SERVER_SOFTWARE", "")
    return server.startswith(("voila", "kitchen-table")) or _is_preheated()


def _is_preheated() -> bool:
    """Voilà names no server to a kernel that it starts before there is a visitor."""
    return os.environ.get("VOILA_PREHEAT") == "True"


class Mirror(traitlets.TraitType[Any, Any]):
    """A trait that follows the screen's attribute of its name, and sets it through `with_<name>`.

    It is never sent to the browser, since a play holds every card.
    """

    allow_none, default_value = True, None

    def get(self, obj: Any, cls: Any = None) -> Any:
        obj.build()
        return super().get(obj, cls)

    def set(self, obj: Any, value: Any) -> None:
        if obj.screen and value != getattr(obj.screen, self.name or ""):
            obj.drive(self.name, read_game(value, "A screen") if self.name == "game" else value)

    def reflect(self, panel: "Panel") -> None:
        super().set(panel, getattr(panel.screen, self.name or "", None))


class Assets(anywidget.AnyWidget):
    """The script and the style of every panel. It is never shown, and a page is sent only one."""

    _css = screens.STYLE
    script = traitlets.Unicode(SCRIPT).tag(sync=True)
    shared: ClassVar["Assets | None"] = None

    @classmethod
    def current(cls) -> "Assets":
        if not (cls.shared and cls.shared.comm):  # a notebook may close all its widgets
            cls.shared = cls()
        return cls.shared


class Panel(anywidget.AnyWidget):
    """The browser gets only the screen's HTML, so it holds no card that the screen doesn't show.

    In a served lesson the screen isn't built until somebody looks at it, or code asks for it.
    """

    _esm = screens.read_files(Path(__file__).with_name("loader.js"))
    assets_id = traitlets.Unicode().tag(sync=True)
    label = traitlets.Unicode().tag(sync=True)
    link = traitlets.Unicode().tag(sync=True)
    twin = traitlets.Int().tag(sync=True)
    """Its place among a served lesson's widgets of one kind, from 1."""
    pages = traitlets.Dict().tag(sync=True)
    """The HTML, for each width at which it is on show."""
    turn = traitlets.Int().tag(sync=True)
    """Counts answers, so that the browser hears one even when the HTML is unchanged."""
    own_id = traitlets.Unicode().tag(sync=True)
    _screen: Any = None
    _make: Callable[[], Screen] | None = None
    _previous_twin: "Panel | None" = None
    storage: StateFile | None = None
    chooser: "AnyRecipe | None" = None
    """What must be told the page's address before this screen can be built."""

    def __init__(self, make: Callable[[], Screen], **traits: Any) -> None:
        self._make, self.changed_at = make, 0
        self.widths: dict[str, str] = {}
        self._to_set: dict[str, object] = {}
        if is_served():
            mirrored = {mirror.name for mirror in self.mirrors() if not mirror.read_only}
            self._to_set = {name: traits.pop(name) for name in list(traits) if name in mirrored}
            self._previous_twin, _latest[type(self)] = _latest.get(type(self)), self
            traits["twin"] = self._previous_twin.twin + 1 if self._previous_twin else 1
        else:
            self.build()
        own_id = traits.setdefault("model_id", uuid4().hex)
        super().__init__(own_id=own_id, assets_id=Assets.current().model_id, **traits)
        self.own_layout = None if "layout" in traits else self.layout
        self.on_msg(type(self).receive)
        if _is_preheated() and not self.chooser:  # nobody is waiting yet
            self.build()

    @property
    def screen(self) -> Any:
        self.build()
        return self._screen

    def build(self) -> None:
        if not self._make:
            return
        # Twin screens in one notebook differ by their order, which is the same after a reload.
        if self._previous_twin:
            with suppress(Exception):  # it will say so itself
                self._previous_twin.build()
        self._screen, self._make = LiveScreen(self._make(), beside_its_code=not is_served()), None
        _made[origin := f"{self._screen.label} {self._screen.save()}"] += 1
        self.identity = origin, _made[origin]
        for name, value in self._to_set.items():
            self._screen.state = getattr(self._screen.state, f"with_{name}")(value)
        if not self.widths:  # or else a page is waiting, and will be given its own width
            self.reflect()

    # What the page says

    def receive(self, message: dict[str, Any], buffers: object = ()) -> None:
        """Every message gets its answer, or the page would wait for ever."""
        turn = self.turn
        try:
            with self.hold_sync():  # one answer, however many changes it took
                self.respond(message)
        except BaseException as error:  # exit() and an interrupt too
            if not self._screen:
                self.pages = {"wide": str(tag("p", cls="kt-notice", role="alert"))}
            self.turn = max(self.turn, turn + 1)
            self.send_state(["pages", "turn"])
            self.send({"notice": MISHAP if self._screen else UNBUILT})
            report(self.label or type(self).__name__, error)

    def respond(self, message: dict[str, Any]) -> None:
        action, value = message["action"], message.get("value", "")
        if action == "leave":
            self.widths.pop(message["view"], None)
            return
        if action in ("hello", "resize"):
            self.widths[message.get("view", "")] = value["width"] if action == "hello" else value
        if self.chooser and is_served():
            if action == "hello":
                self.send({"game": self.chooser.choose(str(value.get("recipe") or ""))})
            if self.chooser.refusal:
                self.pages, self.turn = {"wide": str(tag("p"))}, self.turn + 1
                return
        self.build()
        if action == "hello" and self.storage is None:
            self.open_storage(value["tab"], value.get("earlier", ()))
        asked = getattr(self.screen, "question", None)
        if isinstance(kept := message.get("kept"), dict):
            self.from_device(kept)
        # Another tab's work may have moved the screen on, and a tap is for the question it showed.
        is_stale = action in ANSWERS and getattr(self.screen, "question", None) is not asked

        if action in ("hello", "resize") or is_stale:
            self.reflect()
        elif message.get("once") and message["turn"] < self.changed_at:
            self.send_state("pages")  # it was meant for a table that has since moved on
            self.turn += 1
        elif message.get("glance"):
            self.keeping(lambda: self.reflect(self.screen.handle(action, value)))
        else:
            self.keeping(lambda: self.handle(action, value))

    def open_storage(self, tab: str, earlier: Sequence[str]) -> None:
        """Carry on from what this tab saved, under this name or an earlier one."""
        self.storage = StateFile(tab, *self.identity, earlier=earlier)
        if self.screen.resume(self.storage):
            self.changed_at = self.turn + 1
        # The tab that this one was copied from may carry on. A state that can't be used is left
        # to be found again, by a version that can.
        if earlier and not self.screen.notice:
            self.screen.store(self.screen.state)

    def from_device(self, kept: Kept) -> None:
        self.screen.take_up(kept)

    def for_device(self) -> Kept:
        return dict(self.screen.for_device())

    def keeping(self, act: Callable[[], object]) -> None:
        """Do something, and give the device whatever that has changed."""
        before = self.for_device()
        act()
        if changed := {
            key: value for key, value in self.for_device().items() if value != before.get(key)
        }:
            self.send({"keep": changed})
        if self.storage and self.storage.is_refused:
            self.send({"unsaved": True})

    # Changing the screen

    def handle(self, action: str, value: Any = "") -> str:
        """Do what a control on the page would, and return the page."""
        page: str = self.screen.handle(action, value)
        self.publish(page)
        return page

    def drive(self, name: str, value: object) -> None:
        """Set a trait from code, which hears of a bad value as an error."""
        page = self.screen.apply(lambda state: getattr(state, f"with_{name}")(value))
        if self.screen.notice:
            self.screen.say(page := "")
        self.publish(page)

    def publish(self, page: str) -> None:
        """Show a change, after which a choice that was made on an earlier page is stale."""
        self.changed_at = self.turn + 1
        self.reflect(page)

    def reflect(self, page: str = "") -> None:
        """Bring every trait up to date, and only then tell those who are watching."""
        screen, pages = self.screen, {}
        for width in set(self.widths.values()) or {"narrow" if screen.narrow else "wide"}:
            if screen.narrow != (width == "narrow"):
                screen.resize(width)
                page = ""
            if self.widths or not self.twin:  # a served page has only what has been in sight
                pages[width] = str(page or screen.render())
        with self.hold_sync(), self.hold_trait_notifications():
            self.label, self.pages, self.turn = screen.label, pages, self.turn + 1
            for mirror in self.mirrors():
                mirror.reflect(self)

    def mirrors(self) -> list[Mirror]:
        return [trait for trait in self.traits().values() if isinstance(trait, Mirror)]

    # Being a widget

    def close(self) -> None:
        """Leave the page, and let go of the screen and its work."""
        if (self._screen or self._make) and "own_layout" in vars(self):
            self._screen, self._make = None, None
            super().close()
            self.pages = {}
            for mirror in self.mirrors():
                self._trait_values[mirror.name or ""] = None
            if self.own_layout:
                self.own_layout.close()

    def __getattr__(self, name: str) -> Any:
        """Whatever else the screen has can be read here."""
        if name.startswith("_") or name == "screen" or self.screen is None:
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return getattr(self.screen, name)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """The live widget, with a picture and a line of text for where widgets don't run."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        may_be_saved = self._screen is not None and not is_served()
        stand_in = {"text/html": str(self.screen.stand_in())} if may_be_saved else {}
        return data | stand_in | {"text/plain": repr(self)}, metadata

    def __repr__(self) -> str:
        if self._make:
            return f"<{type(self).__name__}>"
        return f"<{self.label}, closed>" if self.screen is None else repr(self.screen)


class HouseRules(Panel):
    """Sets a game's house rules once. Give it to any other screen in place of the game.

    >>> import kit, widgets
    >>> ours = widgets.HouseRules(kit.IronCross())
    >>> walk = widgets.Walkthrough(ours)
    >>> ours.game = kit.IronCross(ante=2)
    >>> walk.game
    IronCross(ante=2)
    """

    game = Mirror()

    def __init__(self, game: Game, **traits: Any) -> None:
        super().__init__(
            lambda: HouseRulesScreen.create(game), link=HouseRulesScreen.link_name, **traits
        )

    def say(self, words: str) -> Panel:
        """A sentence that follows the rules, as in 'Everyone antes {ante:chips}'."""
        return GamePanel(self, lambda game: WordsScreen.create(game, words=words))


class AnyRecipe(HouseRules):
    """`HouseRules` for a lesson that teaches any game. Served, the page's address chooses which.

    `game` is the one for JupyterLab, and for an address that names none.

    >>> import kit, widgets
    >>> widgets.Levels(widgets.AnyRecipe(kit.recipe("omaha")))
    <Learn Omaha>
    """

    refusal, is_chosen = "", False

    def __init__(self, game: Game, **traits: Any) -> None:
        super().__init__(game, **traits)
        self.chooser = self

    def choose(self, link: str) -> dict[str, str]:
        """A page has one game, so only the first link counts. Return what the page must know."""
        if link and not self.is_chosen:
            try:
                if (kind := game_from_link(link)) is not type(self.screen.game):
                    self.game = kind()
            except KitError as error:
                self.refusal = str(error)
        self.is_chosen = True
        return {"refusal": self.refusal} if self.refusal else described(self.screen.start_from)

    def keep_button(self) -> Panel:
        """Lets whoever was sent a game keep it among their device's own."""
        return GamePanel(self, KeepScreen.create)


GameOrOurs: TypeAlias = Game | HouseRules


class GamePanel(Panel):
    """A screen about a game. Given `HouseRules`, it follows them, and its switches set them."""

    game = Mirror()
    ours: HouseRules | None = None
    followed: StateFile | None = None
    """The rules as this tab last saw them, which a prepared hand or a link may differ from."""

    def __init__(self, game: Any, make: Callable[[Any], Screen], **traits: Any) -> None:
        if isinstance(game, HouseRules):
            self.ours, self.chooser, game = game, game.chooser, game.screen.start_from
            self.ours.observe(self.follow, "game")
        self.screen_for, self.rules_seen, self.has_been_seen = make, "", False
        # A saved state goes by how its screen began, so it begins with no device's rules.
        super().__init__(
            lambda: make(self.chooser.screen.start_from if self.chooser else game), **traits
        )

    def build(self) -> None:
        if self._make:
            super().build()
            if self.ours and self.ours.screen:
                self.rules_seen = repr(self.ours.screen.start_from.without_note)
                self.follow()

    def follow(self, _: object = None) -> None:
        game = self.ours and self.ours.game
        if not (self._screen and game):
            return
        if repr(game.without_note) == self.rules_seen:
            shown = self.screen.game
            if shown != game and shown.without_note == game.without_note:
                self.reflect(self.screen.attempt(lambda state: state.with_note(game.table_note)))
            return
        self.rules_seen = repr(game.without_note)
        page = self.screen.attempt(
            lambda state: (
                state.under_new_rules(game) if self.has_been_seen else state.with_game(game)
            )
        )
        if self.followed:
            self.followed.keep({"version": 1, "rules": self.rules_seen})
        self.publish(page)

    def open_storage(self, tab: str, earlier: Sequence[str]) -> None:
        fresh = self.screen.save()
        super().open_storage(tab, earlier)
        if self.ours and self.ours.screen:
            self.followed = StateFile(tab, *self.identity, "rules", earlier=earlier)
            if self.screen.save() != fresh:
                seen = (self.followed.recall() or {}).get("rules")
                self.rules_seen = str(seen or repr(self.ours.screen.start_from.without_note))
                self.has_been_seen = True
            self.followed.keep({"version": 1, "rules": self.rules_seen})

    def from_device(self, kept: Kept) -> None:
        if self.ours and self.ours.screen:
            self.ours.from_device(kept)
            if self.ours.game != self.ours.screen.game:
                self.ours.reflect()
            self.follow()
        self.has_been_seen = True
        super().from_device(kept)

    def for_device(self) -> Kept:
        ours = self.ours.for_device() if self.ours and self.ours.screen else {}
        return {**super().for_device(), **ours}

    def handle(self, action: str, value: Any = "") -> str:
        self.has_been_seen = True
        ours = self.ours
        if not ours or type(ours.game) is not type(self.game):
            return super().handle(action, value)
        # A shared or prepared hand has rules of its own.
        is_borrowed = self.game.without_note != ours.game.without_note
        if action == "rule":
            return self.change_rule(ours, value, is_borrowed)
        if action == "deal" and is_borrowed:
            self.rules_seen = ""
            self.screen.say("")
            self.follow()
            return str(self.screen.render())
        return super().handle(action, value)

    def change_rule(self, ours: HouseRules, sent: Any, is_borrowed: bool) -> str:
        """The switch shows this screen's rule, and sets that one rule both here and for all."""
        setting = sent["value"] if isinstance(sent, dict) else sent
        self.screen.say("")
        if is_borrowed:
            with suppress(KitError):
                self.rules_seen = repr(with_rule(ours.game, setting).without_note)
            super().handle("rule", setting)
        ours.handle("rule", setting)
        self.screen.say(ours.notice or self.screen.notice)
        self.reflect()
        return str(self.screen.render())

    def close(self) -> None:
        if self.ours and (self._screen or self._make):
            self.ours.unobserve(self.follow, "game")
        super().close()
