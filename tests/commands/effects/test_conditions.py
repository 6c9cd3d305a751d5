"""Effects that change stats, act each turn and end on a save."""

import pytest

from tracker.engine.sheets import overview


@pytest.fixture
def gm(plain):
    plain.play('character "Old Tom" hp=30 reflex=2 defense=14 ammo=1/1\ncharacter Foe hp=5')
    return plain


def needs(gm):
    return [need.answer for need in overview.needs(gm.table)]


def test_a_condition_is_defined_once_and_an_effect_keeps_the_terms_that_it_began_with(gm):
    gm.play("""
        condition Rattled rolls=-3 defense=-1
        effect "Old Tom" rattled 1r ~ rolls=-3 defense=-1
        condition Rattled defense=-9
        get "Old Tom" defense -> 13
        check "Old Tom" reflex dice=10 -> 9
        effect "Old Tom" Rattled defense=-2 ~ This replaces
        get "Old Tom" defense -> 12
    """)


def test_a_line_runs_each_turn_until_the_save_that_is_due_ends_it(gm):
    gm.play("""
        fight Foe=10 "Old Tom"=5
        effect "Old Tom" Burning turn-start="hurt $who 1d6 fire" save=reflex:15
        next dice=4 ~ Burning: Old Tom takes 4 fire damage
    """)
    assert needs(gm) == []
    gm("next")
    assert needs(gm) == ['resist "Old Tom" Burning']
    gm.play('resist "Old Tom" Burning dice=12 -> "failure"')
    assert needs(gm) == []
    gm.play("""
        resist "Old Tom" Burning dice=13 -> "success"
        next
        get "Old Tom" hp -> 26
    """)


def test_outside_a_fight_the_lines_run_once_a_round(gm):
    gm.play("""
        effect "Old Tom" Acid 3r turn-start="hurt $who 1" turn-end="hurt $who 2"
        wait 1h
        get "Old Tom" hp -> 21
    """)


def test_a_line_that_would_be_refused_changes_nothing_and_stops_the_wait(gm):
    gm.play("""
        effect "Old Tom" Firing turn-start="spend $who ammo 1 for=\\"wild shots\\""
        wait 1h ~ could not run
        get clock -> 12
        audit "Old Tom" ammo ~ wild shots
    """)


def test_a_save_with_a_line_for_failure_is_due_at_once_and_made_once(gm):
    gm('effect "Old Tom" Venom save=reflex:15 on-failure="hurt $who 7"')
    assert needs(gm) == ['resist "Old Tom" Venom']
    gm.play("""
        resist "Old Tom" Venom dice=1 -> "failure"
        get "Old Tom" hp -> 23
        get "Old Tom" effects -> []
    """)


@pytest.mark.parametrize(
    ("terms", "refusal"),
    [
        ("atack=+1", "Did you mean attack?"),
        ("attack=1", "give the sign"),
        ("attack=+1d4", "only to damage"),
        ("hp=-2", "is a pool"),
        ("save=15", "takes a stat and a DC"),
        ('turn-start="hrut $who 1"', "Did you mean hurt?"),
        ('turn-start="undo"', "undo is not one"),
        ('turn-start="hurt $who"', "AMOUNT is missing"),
    ],
)
def test_a_mistake_in_the_terms_is_refused_at_once(gm, terms, refusal):
    gm.refuses(f"effect Foe Hexed {terms}", refusal)


def test_lines_that_set_each_other_off_for_ever_are_refused(gm):
    gm.play("""
        fight Foe=10
        effect Foe Loop turn-start="next"
        next !! set each other off
    """)


def test_a_line_may_remove_its_own_bearer(gm):
    gm.play("""
        fight "Old Tom"=10 Foe=5
        effect Foe Summoned turn-start="remove $who"
        next
        get turn -> "Old Tom"
    """)
