from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import rolls_of
from tracker.dice.notation import parse
from tracker.dice.odds import distribution
from tracker.dice.rolling import evaluate
from tracker.dice.source import DiceSource, RollRequest
from tracker.dice.totals import bounds, can_total
from tracker.dice.tree import faces_of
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
        ("{1d8, 1d6}kh1", "3,5", 5),
        ("{2d6+1,1d12,4}dh1", "1,2,9", 8),
        ("ceil(1d8/2)", "7", 4),
        ("floor(1d8/2+7/2)", "7", 7),
        ("2d6xo", "6,2,6", 14),
        ("1d6xo>=5+1", "5,5", 11),
        ("1d6xo-1", "6,3", 8),
        ("3[level]d6", "1,2,3", 6),
        ("(3[level])d6+-2[dex]", "1,2,3", 4),
        ("ceil(3[level]/2)d6", "1,2", 3),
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
    rolls = rolls_of(gm.journal, gm.journal.last.steps[0])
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
        "{1d8,1d6}kh1",
        "{2d3,1d4+1,3}dl1*2",
        "ceil(1d6/2+1d4/3)",
        "floor(-1d6/2)",
        "ceil(6/(1d4/2))",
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
        st.sampled_from(
            [*"0126+-*/()!%F[]{},<>= ", *"d d6 kh dl ro rr cs mi e x xo ceil( 99999".split()]
        ),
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


def test_exploding_once_has_a_highest_total_and_exact_odds(gm):
    assert bounds(parse("2d6xo")) == (2, 24)
    assert bounds(parse("1d6xo1")) == (2, 7)
    gm.play(f"""
        odds 1d6xo dc=12 -> {1 / 36}
        odds 1d6xo dc=13 -> 0.0
        roll 1d6xo dice=t12 -> 12
        roll 1d6xo dice=t6 !! cannot total 6
    """)


def test_groups_rounding_and_negative_terms_show_their_arithmetic(gm):
    gm.play("""
        roll {1d8,1d6}kh1 dice=3,5 ~ {dropped 3, 5} = 5
        roll ceil(7/2) ~ ceil(7/2) = 4
        roll 1d20+-2[dex] dice=12 ~ 1d20-2[dex]: 12-2[dex] = 10
        roll -2[dex]+1d20 dice=12 ~ : -2[dex]+12 = 10
        roll 1d20--2[dex] dice=12 ~ 12-(-2[dex]) = 14
        roll 5+-7/2 ~ 5+(-7)/2 = 1
    """)


def test_notation_that_cannot_mean_what_it_seems_to_is_refused(gm):
    gm.play("""
        roll 1d20cs>19+5 !! critical range
        roll 2d20kh1cs20 !! critical range
        roll 2d20cs<=12 dice=3,15 -> 1
        roll 3d6e10 !! never explode
        roll 3d6xo>6 !! never explode
        roll 3d6rr6! !! never explode
        roll 3d6!xo !! twice
        roll (1d4)d6 !! cannot be a roll
        roll (-1)d6 !! 0 or more
        roll {4d6+2d8}kh3 !! among totals
    """)


def test_a_roll_may_be_typed_as_in_a_chat(gm):
    for start in ("/r ", "!r ", "/roll ", ""):
        assert gm(f"{start}1d20+5 dice=10").value == 15
    gm.play("""
        d20 to hit dice=4 -> 4
        (1d4+1)*2 dice=1 -> 4
        12 !! No command
        dorp 3 !! Did you mean drop?
    """)


def test_advantage_rolls_the_d20_twice(gm):
    gm.play("""
        roll 1d20+2 adv dice=4,17 -> 19
        roll 1d4+d20 dis dice=1,4,17 -> 5
        roll 1d20 stealth with advantage dice=4,17 -> 17
        roll 1d20 to take advantage of him dice=4 -> 4
        roll 1d20 adv dis dice=4 -> 4
        roll 1d20<=10 adv dice=4,17 -> 4
        odds 1d20 adv dc=11 -> 0.75
        roll 2d6 adv !! {2d6,2d6}kh1
    """)


def test_words_after_a_roll_are_its_label(gm):
    gm.play("""
        roll 1d20+5 to climb the wall dice=7 ~ Roll 1d20+5 (to climb the wall): 7+5 = 12
        roll 1d20 (stealth) dice=7 ~ 1d20 (stealth): 7
        roll 2d6 plasma dice=1,2 -> 3
        roll 1d20 to force the door dice=7 ~ (to force the door)
        roll 1d20 "with a +1 sword" dice=7 ~ (with a +1 sword)
        roll 1d6 fire + 1d4 !! would not count
        roll 1d20 dc 15 dice=16 ~ vs 15: success
        roll 1d20 + fire !! Cannot read
    """)


def test_a_repeated_roll_is_one_entry_with_each_total(gm):
    gm.play("""
        2x 4d6dl1 dice=1,2,3,4,6,6,6,6 -> [9, 18]
        roll 3x1d20 dc=10 dice=9,10,11 ~ 9, 10, 11 (2 of 3 succeed)
        roll 101x 1d6 !! 1 to 100
        roll 100x 101d6 !! 10,000 dice
    """)


def test_rolling_under_succeeds_at_or_below_the_number(gm):
    gm.play("""
        roll 1d100<=45 dice=45 ~ 45 vs 45 or under: success
        roll d% <= 40+5 dice=46 ~ failure
        roll 1d100<45 dice=45 ~ failure
        odds 1d100<=45 -> 0.45
        odds 3d6<=10 -> 0.5
        roll 5d10<=3 !! 5d10cs<=3
        roll (2d6)<=3 dice=1,2 ~ success
        roll 1d100<=45 dc=3 !! not both
    """)


def test_a_lone_term_does_not_repeat_its_label_in_the_working(gm):
    assert gm("roll 1d6[wild] dice=3").lines[0].text == "Roll 1d6[wild]: 3"
    gm.play("roll 1d6[fire]+1d6[cold] dice=3,4 ~ 3[fire]+4[cold] = 7")
