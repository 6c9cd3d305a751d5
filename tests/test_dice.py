from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.dice.notation import faces_of, parse
from tracker.dice.odds import distribution
from tracker.dice.rolling import evaluate
from tracker.dice.source import DiceSource, RollRequest
from tracker.dice.totals import can_total
from tracker.errors import Refused


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [
        ("d20", "7", 7),
        ("3 D 6 - 2", "1,2,3", 4),
        ("4dF", "-1,0,1,1", 1),
        ("d00", "0", 0),
        ("4d6 KH 3", "2,6,1,3", 11),
        ("4d6dh1", "2,6,1,3", 6),
        ("4d6pl1", "2,6,1,3", 11),
        ("4d6ph2", "2,6,1,3", 3),
        ("2d20kh", "4,9", 9),
        ("2d6x", "6,1,6,2", 15),
        ("2d6e5", "5,6,1", 12),
        ("1d6!+1d8", "6,8,3", 17),
        ("2d6rr1", "1,4,1,1,2", 6),
        ("1d6ro<3", "2,1", 1),
        ("3d6mi2ma5", "1,6,3", 10),
        ("4d10cs=10", "10,1,10,9", 2),
        ("d10cs=10", "10", 1),
        ("3d6cs<3", "1,2,3", 2),
        ("2d4{0,0,1,3}", "3,4", 4),
        ("(1d6[cold iron] − 4) / 2", "1", -2),
        ("2*(1d4+1)×3", "2", 18),
        ("-1d4", "3", -3),
    ],
)
def test_notation(gm, dice, faces, total):
    assert gm(f"roll {dice} dice={faces}").value == total


def test_replies_show_the_arithmetic(gm):
    gm.play("""
        character Vex
        roll 2d6 by=Vex dice=3,4 ~ Vex rolls 2d6: 3+4 = 7
        roll 4d6kh3 dice=1,4,5,6 ~ 4+5+6 (dropped 1) = 15
        roll 2d6*2 dice=1,2 ~ (1+2)*2 = 6
        roll 1d20+3 dc=15 dice=12 ~ 12+3 = 15 vs 15: success
        roll 7/2 -> 3
    """)


def test_what_cannot_be_rolled_is_refused_with_its_cause(gm):
    gm.play("""
        roll 4d6k3 !! kh3 (keep highest) or kl3
        roll 2d6r1 !! ro1 (reroll once) or rr1
        roll 5d10>7 !! cs>=7
        roll 2d !! Write them like 2d6+3
        roll 2 3 !! Cannot read
        roll (1d6 !! ends too soon
        roll 1d6rr<7 !! never end
        roll 1d2rr1e2 !! never end
        roll 5001d6+5000d6 !! 10,000 dice
        roll 9000d2! !! 10,000 dice
        roll 1/(1d1-1) !! divides by zero
        roll 999999999*999999999 !! go up to
        roll 3d6 dice=1,2 !! needs more than 2 faces
        roll 1d6! dice=6 !! needs more than 1 face
        roll 2d6*2 dice=t5 !! cannot total 5
        roll 1d6! dice=t6 !! cannot total 6
        roll 1d6 dice=six !! not a face
    """)
    gm.refuses("roll " + "(" * 500 + "1" + ")" * 500, "nested")
    gm.refuses("roll " + "1+" * 500 + "1", "100 terms")


def test_each_die_records_who_rolled_it(gm):
    gm.play("character Vex level=1 bab=30\nbond Vex")
    assert "The tracker rolled: Control, Damage" in gm("cast Vex plasma-blast dice=20").text
    rolls = gm.journal.rolls_of(gm.journal.last.steps[0])
    assert [typed for roll in rolls for _, _, typed in roll.faces] == [True] + [False] * 6
    gm.play("cast Vex water-purification dice=1,9,9 force ~ Faces left over: 9,9")


@pytest.mark.parametrize(
    "text",
    [
        "2d6+1",
        "3d4kh2",
        "3d4dl1*2",
        "4d3kl2-1d4",
        "3d6cs>=5",
        "2d6mi3/2",
        "2dF",
        "2d4{0,0,2,3}",
        "3d4dh1cs=2",
    ],
)
def test_odds_and_possible_totals_agree_with_counting_every_throw(text):
    dice = parse(text)
    throws = list(product(*(faces_of(h.die) for h in dice.dice_terms for _ in range(h.count))))

    def total(request):
        faces = iter(request)
        return evaluate(dice, lambda _: next(faces))[0]

    counted = Counter(map(total, throws))
    assert distribution(dice) == {n: Fraction(ways, len(throws)) for n, ways in counted.items()}
    assert {n for n in range(-30, 40) if can_total(dice, n)} == set(counted)


def test_odds_of_rerolls_and_explosions(gm):
    gm.play(f"""
        odds 1d6ro1 dc=2 -> {35 / 36}
        odds 1d6rr1 dc=6 -> 0.2
        odds 1d6! dc=8 -> {5 / 36}
        odds 1d6 dc=7 -> 0.0
        odds 100d100 dc=5000 !! too large
        odds 2d6 !! add dc=
    """)


@settings(max_examples=600)
@given(
    st.lists(
        st.sampled_from([*"0126+-*/()!%F[]{},<>= ", *"d d6 kh dl ro rr cs mi e x 99999".split()]),
        max_size=12,
    )
)
def test_any_dice_text_gives_a_possible_total_or_a_refusal(pieces):
    try:
        dice = parse("".join(pieces))
        roll, _ = DiceSource(Random(0)).roll(RollRequest(dice, "Roll"))
    except Refused as refusal:
        assert str(refusal)
    else:
        assert can_total(dice, roll.total)
