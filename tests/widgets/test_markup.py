from widgets.markup import join, prose, tag


def test_text_and_attributes_are_escaped_and_markup_is_kept():
    made = tag(
        "p", "<b>", tag("i", "&"), None, False, [0, ("x",)], title='"><', cls="a", hidden=False
    )
    assert made == '<p title="&#34;&gt;&lt;" class="a">&lt;b&gt;<i>&amp;</i>0x</p>'
    assert join("<", tag("br")) == "&lt;<br>"


def test_prose_dresses_cards_and_nothing_else():
    assert prose("<A♠> 110♥") == '&lt;<b class="kt-inline-card kt-suit-s">A♠\ufe0e</b>&gt; 110♥'
