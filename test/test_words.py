import pytest

from spatial_nlu.grounding.quantities import read_numbers, read_quantities
from spatial_nlu.grounding.words import mend_spelling, split_words
from spatial_nlu.world.keywords import keyword
from spatial_nlu.world.wording import index_of, ordinal


def distances(text):
    return [q.value for q in read_quantities(read_numbers(split_words(text))) if not q.in_widths]


@pytest.mark.parametrize(
    ("text", "metres"),
    [
        ("5cm left", [0.05]),
        ("2,5 cm", [0.025]),
        ("0.125 m", [0.125]),
        (".5 inches", [0.0127]),
        ("twenty-five millimetres", [0.025]),
        ("a hundred and twenty mm", [0.12]),
        ("three point five centimeters", [0.035]),
        ("half an inch", [0.0127]),
        ("an inch and a half", [0.0381]),
        ("two and a half inches", [0.0635]),
        ("three quarters of an inch", [0.01905]),
        ('1 1/2" left', [0.0381]),
        ("1½ inches", [0.0381]),
        ("block 3 5 cm left and 20 mm back", [0.05, 0.02]),
        ("block twenty five centimetres", [0.25]),
        ("block seven five centimetres", [0.05]),
        ("put 5 in the bowl", []),
        ("put 5 in front of blocks 3,4", []),
    ],
)
def test_distances_are_read_exactly(text, metres):
    assert distances(text) == pytest.approx(metres)


def test_spelling_is_mended_towards_labels_and_commands_but_real_words_stay():
    words = split_words("Plcae the Zorblta lfet ofthe CAFÉ crane")
    words = mend_spelling(words, {"zorblat"}, {"cafe", "crane"})
    assert " ".join(word.text for word in words) == "place the zorblat left of the cafe crane"


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("STOP!", "stop"),
        ("no no stop moving that", "stop"),
        ("robot, please wait", "stop"),
        ("ok, carry on", "resume"),
        ("go back home", "home"),
        ("let go", "release"),
        ("yes please", "yes"),
        ("no", "no"),
        ("put the block by the stop sign", None),
        ("put it down left of the bowl", None),
        ("no, the red one", None),
    ],
)
def test_keywords(text, word):
    assert keyword(text) == word


def test_ordinals_are_written_and_read():
    assert [ordinal(number - 1) for number in (2, 11, 21, 22, 103, 112)] == "second 11th 21st 22nd 103rd 112th".split()
    assert all(index_of(ordinal(index)) == index for index in range(500))
