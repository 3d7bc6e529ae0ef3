"""Reading what a screen renders."""

import json
import re
from contextlib import suppress
from html.parser import HTMLParser
from types import SimpleNamespace
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from kit.engine.cards import DECK, read_cards

VOID = {"input", "br", "hr", "img", "meta", "link"}
AWKWARD_NAMES = [
    "<img src=x onerror=alert(1)>",
    "\"'&amp; {who} [{x}]",
    "🂡🐷👨‍👩‍👧‍👦" * 9,
    "مرحبا بالعالم שלום",
    "W" * 500,
    "﷽" * 30,
]


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.builder = TreeBuilder()

    def handle_starttag(self, tag, attrs):
        self.builder.start(tag, dict(attrs))
        if tag in VOID:
            self.builder.end(tag)

    def handle_startendtag(self, tag, attrs):
        self.builder.start(tag, dict(attrs))
        self.builder.end(tag)

    def handle_endtag(self, tag):
        self.builder.end(tag)

    def handle_data(self, data):
        self.builder.data(data)


def _parse_quickly(html):
    """What `tag` writes is XML but for its void elements, and expat is ten times as fast."""
    xml = re.sub(rf"(<(?:{'|'.join(VOID)})\b[^>]*?)/?>", r"\1/>", f"<div>{html}</div>")
    for plain, kept in ("\n", "&#10;"), ("\r", "&#13;"), ("\t", "&#9;"), ("viewBox=", "viewbox="):
        xml = xml.replace(plain, kept)
    parser, builder = expat.ParserCreate(), TreeBuilder()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    parser.Parse(xml, True)
    return builder.close()


def parse(html) -> Element:
    with suppress(expat.ExpatError, UnicodeError):
        return _parse_quickly(html)
    parser = _Parser()
    parser.feed(f"<div>{html}</div>")
    return parser.builder.close()


def with_class(root, name):
    return [node for node in root.iter() if name in (node.get("class") or "").split()]


def words(node):
    return "".join(node.itertext()).replace("\ufe0e", "")


def text_of(html):
    return words(parse(html))


def lit_cards(html):
    """The cards that a page's pictures ring in gold."""
    drawn = with_class(parse(html), "kt-card")
    return {read_cards(node.get("data-card"))[0] for node in drawn if with_class(node, "kt-lit")}


def sentence(screen):
    return words(with_class(parse(screen.render()), "kt-sentence")[0])


def offered(screen, action):
    """The values that the screen's controls would send to an action."""
    nodes = parse(screen.render()).iter()
    return [node.get("data-value") for node in nodes if node.get("data-action") == action]


def cards_named(html):
    """Every card that the page spells out, in words, signs or an option."""
    text = str(html)
    spelled = set(re.findall(r'data-value="\w+ (\w\w)"', text))
    return {c for c in DECK if c.name in text or c.label in text or repr(c) in spelled}


def worked_out(screen):
    """The screen once its long work is over, as the page's ticks would have it."""
    while screen.job:
        screen.handle("work")
    return screen


def reload(screen, fresh):
    """A `fresh` screen, once it has carried on from what another saved."""
    saved = json.loads(json.dumps(screen.save()))
    assert fresh.resume(SimpleNamespace(recall=lambda: saved, keep=lambda _: None))
    return fresh
