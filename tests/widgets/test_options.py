from argparse import ArgumentTypeError

import pytest

from widgets.command.options import whole_number


def test_a_number_is_read_as_it_is_anywhere_else():
    parse = whole_number(0, 65535)
    assert [parse(text) for text in ("8866", "8,866", " ８８６６", "'8866'")] == [8866] * 4
    with pytest.raises(ArgumentTypeError, match=r"It could be 8\.866 or 8866"):
        parse("8.866")
    with pytest.raises(ArgumentTypeError, match=r"^'\$80' is not a whole number from 0 to 65535$"):
        parse("$80")
