from widgets import HandRanks


def test_the_box_reads_cards_as_they_are_spoken_and_names_a_joker():
    screen = HandRanks()
    screen.handle("try", {"cards": "ace of spades, K ♠, SQ-🂫 and 10♤", "wild": ""})
    assert screen.high.description == "a royal flush"
    screen.handle("try", {"cards": "As Ks Qs Js 🃟", "wild": ""})
    assert "white joker" in screen.notice and screen.high.description == "a royal flush"
