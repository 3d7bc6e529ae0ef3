"""A game's own source, with each rule beside the code that carries it out."""

import ast
import inspect
import keyword
import re
from functools import cached_property
from textwrap import dedent

from markupsafe import Markup

from kit import Rule
from kit.errors import RuleError
from widgets.markup import join, tag
from widgets.screens.base import ReadingScreen

_TOKEN = re.compile(
    r'''(?P<comment>#.*|"""[\s\S]*?""")|(?P<string>f?"[^"\n]*")|(?P<rule>(?:RULES|self\.rules)\.\w+)'''
    rf"|(?P<keyword>\b(?:{'|'.join(keyword.kwlist)})\b)"
)
_INKS = {"comment": "#a9b8ae", "string": "#9fe0b5", "rule": "#f2c14e", "keyword": "#8fc8ff"}
# Styles are inline, because a saved notebook has no style sheet of ours.
_ROW = "display:flex;flex-wrap:wrap;gap:.3rem 1rem;margin-bottom:.5rem"
_CODE = (
    "flex:3 1 40rem;min-width:0;margin:0;padding:.7rem;border-radius:.5rem;background:#14211b;"
    "color:#f4f1e6;font-size:.72rem;line-height:1.4;white-space:pre-wrap"
)


class SourceScreen(ReadingScreen):
    """Shows every method of a game that names one of its rules."""

    title = "The source of {game}"

    @cached_property
    def text(self) -> str:
        try:
            return inspect.getsource(type(self.game))
        except (OSError, TypeError):
            raise RuleError(f"{self.game.title} isn't in a file, so it has no source.") from None

    def methods(self) -> list[tuple[str, list[Rule]]]:
        """Each method's code, with the rules that it names."""
        found = []
        for node in ast.walk(ast.parse(self.text)):
            if isinstance(node, ast.FunctionDef):
                code = dedent(ast.get_source_segment(self.text, node, padded=True) or "")
                names = re.findall(r"(?:RULES|self\.rules)\.(\w+)", code)
                named = (getattr(self.game.rules, name, None) for name in names)
                if rules := {rule for rule in named if isinstance(rule, Rule)}:
                    found.append((code, sorted(rules, key=lambda rule: rule.number)))
        return found

    def body(self) -> Markup:
        rows = []
        told: set[Rule] = set()
        for code, rules in self.methods():
            beside = [
                tag(
                    "p",
                    tag("b", f"Rule {rule.number}. "),
                    "As above." if rule in told else rule.text,
                )
                for rule in rules
            ]
            told.update(rules)
            side = tag("div", beside, style="flex:1 1 10rem;font-size:.85rem")
            rows.append(tag("div", tag("pre", _coloured(code), style=_CODE), side, style=_ROW))
        return join(rows)

    def plain_text(self) -> str:
        return f"<The source of {self.game.title}, beside its rules>"


def _coloured(code: str) -> Markup:
    parts: list[str] = []
    done = 0
    for token in _TOKEN.finditer(code):
        ink = _INKS[token.lastgroup or ""]
        parts += [code[done : token.start()], tag("span", token[0], style=f"color:{ink}")]
        done = token.end()
    return join(parts, code[done:])
