import pytest

from parsing.errors import ContradictoryPins
from parsing.pins import MOST_WORDS, Forbid, Pins, Require, from_data
from treebank.errors import InvalidInput

BYSTANDER = Require(4, label="punct")


@pytest.mark.parametrize(
    ("pins", "reason"),
    [
        ([Require(1, head=2), Require(1, head=3)], "one head"),
        ([Require(1, label="obj"), Require(1, 2, "nsubj")], "one label"),
        ([Require(1, word_class="N"), Require(1, word_class="V")], "one class"),
        ([Require(1, head=2), Forbid(1, head=2)], "cannot be forbidden"),
        ([Require(1, head=2), Require(1, label="obj"), Forbid(1, 2, "obj")], "cannot be forbidden"),
        ([Require(1, head=0), Require(3, head=0)], "one root"),
        ([Require(1, head=2), Require(2, head=3), Require(3, head=1)], "cycle"),
        ([Forbid(1, head=head) for head in (0, 2, 3, 4)], "no way to join"),
        ([Require(1, head=1)], "its own head"),
    ],
)
def test_a_contradiction_names_its_pins_and_no_other(pins, reason):
    with pytest.raises(ContradictoryPins, match=reason) as refusal:
        Pins([BYSTANDER, *pins], 4)
    assert all(str(pin) in str(refusal.value) for pin in pins)
    assert str(BYSTANDER) not in str(refusal.value)


def test_forbidding_an_arc_leaves_its_head_and_its_label():
    pins = Pins([Forbid(1, 2, "obj")], 3)
    assert pins.permitted(["obj", "obl"])[1, 2:].tolist() == [[False, True], [True, True]]


@pytest.mark.parametrize(
    ("pin", "message"),
    [
        (Require(1), "is empty"),
        (Require(0, head=1), "outside the sentence"),
        (Require(4, head=1), "outside the sentence"),
        (Forbid(1, head=-1), "outside the sentence"),
        (Require(1, label="a\tb"), "no name"),
        (Require(1, label=""), "no name"),
        (Forbid(1, head=2, word_class="N"), "a pin of its own"),
    ],
)
def test_a_senseless_pin_is_refused(pin, message):
    with pytest.raises(InvalidInput, match=message):
        Pins([pin], 3)


def test_a_sentence_past_the_limit_takes_no_pin():
    assert not Pins([], MOST_WORDS + 1)
    with pytest.raises(InvalidInput, match="1,000 words"):
        Pins([Require(1, head=0)], MOST_WORDS + 1)


@pytest.mark.parametrize("pin", [Require(2, 0, "root", "VERB"), Forbid(1, label="obj")])
def test_a_pin_comes_back_from_its_data(pin):
    assert from_data(pin.to_data()) == pin
