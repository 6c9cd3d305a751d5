"""Lines as a GM would first type them."""

import json

import pytest

from tests.support import tracker
from tracker.language.help import EVENING
from tracker.language.loose.completion import complete_loosely
from tracker.language.previews.preview import preview

READINGS = """
Ash rifle Marshal                      | attack Marshal by=Ash with=rifle
!attack knife -t rat 2                 | attack Rat-2 with=knife
Ash stabs the Marshal                  | attack Marshal by=Ash with=knife
Bo is attacked by the Marshal          | attack Bo by=Marshal
attack Marshal Bo                      | attack Bo by=Marshal
Ash rifle Marshal behind half cover    | attack Marshal by=Ash with=rifle cover=1/2
shoot Marshal three quarters cover     | attack Marshal with=rifle cover=3/4
mar -7                                 | hurt Marshal 7
a Marshal -7                           | attack Marshal bonus=-7
Ash and Bo take 2d6 fire damage        | hurt Ash,Bo 2d6 kind=fire
ash.hp += 4                            | heal Ash 4
heal Ash to full                       | heal Ash full
Rat-1 is dead                          | kill Rat-1
Ash shaken 2                           | effect Ash Shaken 2r
Bo is no longer shaken                 | clear Bo Shaken
Ash spot 15 # the door                 | check Ash spot dc=15 # the door
everyone rolls Listen, DC 12           | check Party listen dc=12
Ash rolls str + spot                   | check Ash str+spot
save fort dc14 dice=9                  | check Ash fortitude dc=14 dice=9
Ash's Strength is now 16               | set Ash str=16
spend ash nano 6                       | spend Ash nanounits 6
Bo eats a ration                       | spend Bo rations 1
Bo gives Ash 5 scrip                   | give Ash scrip 5 from=Bo
Bo takes 5 scrip from Ash              | give Bo scrip 5 from=Ash
Ash ends his turn                      | next
two hours pass                         | wait 2h
add a foe called Sniper with 12 hp     | character Sniper hp=12
note: Ash owes 3 - not 4               | note Ash owes 3 - not 4
timer 3r Fuse                          | timer Fuse 3r
Start a new scene called Airlock       | scene Airlock
Marshal singe 3                        | singe Marshal 3
"""


def rows(text):
    return [tuple(map(str.strip, row.split("|"))) for row in text.strip().splitlines()]


@pytest.mark.parametrize(("typed", "strict"), rows(READINGS))
def test_a_loose_line_is_previewed_run_and_stored_as_the_manual_spells_it(skirmish, typed, strict):
    assert preview(skirmish.table, typed).parts[0] == strict
    assert skirmish(typed).read_as == strict
    assert skirmish.journal.last.steps[0].line == strict


@pytest.mark.parametrize(
    "line",
    [
        "Marshal deals 7 damage",
        "Marshal kills",
        "a Marshal range=30m",
        "a Marshal shaken",
        "Ash does not hit Marshal for 7",
        "Marshal does not take 7 damage",
        "Marshal -7 maybe",
        "is Ash shaken?",
        "Bo - shaken",
        "Bo ends his turn",
        "Ash spends all ammo",
        "Ash hp 5",
        "Ash level 6",
        "Ash damage -6",
        "Ash gains -3 ammo",
        "Ash takes -3",
        "scene start Airlock",
        "roll (1d6",
        "Ash spends 2 str",
        "add Sniper hp -12",
        "Ash is furious",
        "Marshal rifle Ash",
        "spend Ash ammo -1",
        "heal Ash -3",
        "undo #2",
        "!undo #2",
        "/drop 3",
        "Ash parks",
        "hidden=yes Ash",
        "Ash " * 900,
    ],
)
def test_a_line_that_could_be_misread_changes_nothing(skirmish, line):
    skirmish.refuses(line)


def test_several_readings_are_listed_and_tab_offers_each(skirmish):
    skirmish.refuses("Rat -3", "Which: hurt Rat-1 3 · hurt Rat-2 3")
    found = complete_loosely(skirmish.table, "Ash str 18")
    assert found.start == 0
    assert {"set Ash str=18", "check Ash str dc=18"} <= {each.text for each in found.suggestions}


@pytest.mark.parametrize(("line", "word"), [("Mars", "Marshal"), ("Ash ri", "rifle")])
def test_tab_finishes_a_word_of_a_loose_line(table, line, word):
    found = complete_loosely(table, line)
    assert (found.start, found.suggestions[0].text) == (line.rfind(" ") + 1, word)


def test_a_question_only_looks(skirmish):
    assert skirmish("how many hp does the Marshal have?").value == 40
    assert skirmish("Ash").read_as == "show Ash"


def test_a_line_that_fits_its_verb_keeps_its_meaning(skirmish):
    assert not skirmish("give Ash nano 2").read_as
    assert skirmish.get("Ash nano") == 2


def test_a_name_wins_over_a_synonym(skirmish):
    skirmish("character Slash hp=5")
    assert skirmish("Slash -2").read_as == "hurt Slash 2"
    skirmish.refuses("Slash Marshal")


def test_a_refused_reading_says_how_it_was_read(skirmish):
    skirmish.refuses("Bo spends 99 scrip", "Read as: spend Bo scrip 99")


def test_a_line_with_no_reading_is_offered_lines_by_meaning(skirmish):
    skirmish.refuses("poison the well", "afflict ")
    skirmish.refuses("atack Marshal", "Did you mean attack?")


def test_odds_take_a_loose_line(skirmish):
    assert skirmish("odds Ash rifle Marshal").value == skirmish("odds attack Marshal").value


def test_a_definition_stays_strict(skirmish):
    skirmish.refuses("macro ouch: Ash -3", "No command Ash")


def test_a_correction_does_not_read_the_loose_line_again(skirmish):
    first = skirmish("Bo -1").entry
    skirmish("mar -7")
    skirmish(f"insert {first} character Marlow hp=5")
    assert skirmish.get("Marshal hp") == 33


def test_the_shell_says_how_it_read_a_line(skirmish):
    done = tracker("run", skirmish.path, "-", "--json", script="Marshal -7\nhurt Marshal 1")
    loose, strict = map(json.loads, done.stdout.splitlines())
    assert (loose["read_as"], "read_as" in strict) == ("hurt Marshal 7", False)
    assert "Read as: heal Marshal 2" in tracker("do", skirmish.path, "Marshal +2").stdout


@pytest.mark.parametrize(
    ("task", "verb"), [("ammo", "reload:"), ("poison", "afflict:"), ("who is next", "next")]
)
def test_help_takes_a_task(skirmish, task, verb):
    assert verb in skirmish(f"help {task}").text


def test_the_lines_that_help_starts_with_make_an_evening(gm):
    gm.play("game gamma-world\ncharacter Raider hp=30 count=2\nweapon Raider-* club damage=1d4")
    shown = gm("help").text
    for line in EVENING:
        assert line in shown
        gm(f"{line} dice=20,1" if line.startswith("fight") else line)


def test_plain_words_after_for_are_the_reason(gm):
    gm.play("game plain\ncharacter Hex charm=2 scrip=5\ncharacter Ora")
    assert gm("check Hex charm for a favour").read_as == 'check Hex charm for="a favour"'
    assert gm("Hex spends 1 scrip for a drink").read_as == 'spend Hex scrip 1 for="a drink"'
    gm.refuses("check Hex charm for a favour in secret", "")
    gm.refuses("spend Hex scrip 1 for Ora", "do you mean")


def test_a_refusals_advice_does_not_run_into_the_reading(skirmish):
    skirmish.play("Bo attacks the Marshal !! damage=1d8 · Read as: attack Marshal by=Bo")


@pytest.mark.parametrize(
    ("line", "lost"),
    [
        ("Marshal.hp -= 4", 4),
        ("Marshal hp -4", 4),
        ("Marshal loses 4 hp", 4),
        ("Marshal -4", 2),
        ("Marshal takes 4 hp", 2),
        ("hp Marshal -4[fire]", 1),
    ],
)
def test_a_stated_loss_of_hit_points_meets_no_defence_but_a_blow_does(skirmish, line, lost):
    skirmish("set Marshal dr=2 resist-fire=3")
    before = skirmish.get("Marshal hp")
    skirmish(line)
    assert skirmish.get("Marshal hp") == before - lost


def test_a_shot_takes_a_bonus_as_an_attack_does(skirmish):
    assert "bonus=+2" in skirmish("Ash shoots Marshal +2").read_as
