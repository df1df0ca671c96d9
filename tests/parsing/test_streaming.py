from itertools import count, cycle, islice

import pytest

from parsing.filling import Filling
from parsing.parser import Parser
from parsing.streaming import parse_blocks
from tests.parsing import held_out


def blocks():
    return cycle([(sentence.block(), len(sentence.words)) for sentence in held_out.UNSEEN])


def test_threads_give_the_same_output():
    parser = Parser(held_out.model())
    one, several = (
        list(parse_blocks(parser, islice(blocks(), 2500), "text", Filling(), threads))
        for threads in (1, 4)
    )
    assert len(one) > 2
    assert one == several


@pytest.mark.parametrize("threads", [1, 2])
def test_output_begins_before_the_input_ends(threads):
    taken = count()
    endless = (block for block, _ in zip(blocks(), taken, strict=True))
    assert next(parse_blocks(Parser(held_out.model()), endless, "text", Filling(), threads))
    assert next(taken) < 10_000
