"""Still pictures: what each shows, what it says to one who can't see it, and what it refuses."""

from base64 import b64decode

import matplotlib.pyplot as plt
import pytest
from bs4 import BeautifulSoup

import kit
import widgets
from widgets.hosts.notebook.pictures import _with_answer

PLAY = kit.IronCross().start(hands=["As Ks Qs 2d", "8c 8h 3d 4c"], deck="8d 5s Js 3h 8s")


def images(picture):
    return BeautifulSoup(picture._repr_html_(), "html.parser")("img")


def drawing(image):
    return BeautifulSoup(b64decode(image["src"].partition(",")[2]), "html.parser")


def cards_in(image, within="[data-card]"):
    return {card["data-card"] for card in drawing(image).select(within)}


def test_a_view_shows_only_what_its_seat_has_seen():
    (image,) = images(widgets.picture(PLAY.view("Ann")))
    assert cards_in(image) == {"As", "Ks", "Qs", "2d", "8d", "5s"}
    assert "ace of spades" in image["alt"] and "eight of clubs" not in image["alt"]
    assert {"8c", "As"} <= cards_in(*images(widgets.picture(PLAY)))


def test_cards_or_a_line_can_be_lit():
    for shown in PLAY.view(0), {"Ann": "As Ks", "Top": "8d"}, "As Ks 8d":
        (image,) = images(widgets.picture(shown, lit="As 8d"))
        assert cards_in(image, "[data-card]:has(.kt-lit)") == {"As", "8d"}
    lit, plain = (images(widgets.picture(PLAY.view(0), lit))[0] for lit in ("row", ""))
    assert (len(drawing(lit).select(".kt-line")), len(drawing(plain).select(".kt-line"))) == (1, 4)


def test_a_verdict_comes_with_its_reasons_and_names_stay_text():
    hands = ["As Ks Qs 2d", "8c 8h 3d 4c"]
    verdict = PLAY.game.judge(hands, "8d 5s Js 3h 8s", ["row", "column"], names=["<b>", "Ben"])
    page = BeautifulSoup(widgets.picture(verdict)._repr_html_(), "html.parser")
    assert page.p.text.startswith("<b> has a flush") and "Ben wins the pot" in page.p.text


def test_each_line_has_a_picture_that_names_its_cards():
    assert [image["alt"] for image in images(widgets.picture_lines(PLAY.view(0)))] == [
        "The knowns. eight of diamonds and five of spades",
        "The unknowns. 3 face-down cards",
        "The row. five of spades and 2 face-down cards",
        "The column. eight of diamonds and 2 face-down cards",
    ]
    assert len(images(widgets.picture_lines(kit.SlotMachine().start(seed=1)))) == 5  # none dealt


def test_a_plot_is_shown_once_with_its_labels_for_alt_text():
    figure, ax = plt.subplots(figsize=(1, 1))
    ax.set(xlabel="Rivals", ylabel="Chance")
    (image,) = images(widgets.picture(ax, alt='It "falls".'))
    assert image["alt"] == 'A plot: Chance; Rivals. It "falls".'
    assert image["src"].startswith("data:image/png") and not plt.fignum_exists(figure.number)


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda: widgets.picture(PLAY, lit="diagonal"), "For a line, say 'knowns'"),
        (lambda: widgets.picture({"Ann": ""}), "at least one card"),
        (lambda: widgets.picture("As Zz"), "Zz"),
        (lambda: widgets.picture(kit.Bingo()), "Bingo"),
        (lambda: widgets.picture_lines("As"), "Give a view"),
        (lambda: widgets.picture_lines(kit.Bingo().start(seed=1)), "Bingo has no lines"),
    ],
)
def test_what_cant_be_drawn_is_refused_with_its_cause(draw, words):
    with pytest.raises(kit.KitError, match=words):
        draw()


def test_a_questions_answer_is_saved_for_the_essay_but_never_sent_to_a_served_page(monkeypatch):
    question = kit.Question("Who?", answer="Ben", options=["Ann", "Ben"], why="He has a flush.")
    shown, saved = _with_answer(question)
    assert "flush" not in shown and saved == {"answer": "Ben. He has a flush."}
    monkeypatch.setenv("SERVER_SOFTWARE", "voila")
    assert _with_answer(question) == (shown, {})
