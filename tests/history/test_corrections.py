"""What a correction keeps: dice, meanings, and the events of steps that it does not affect."""

import shutil
from contextlib import suppress
from random import Random

import pytest

from tests.support import GM, REGISTRY, ROOT, rolls_of
from tracker.dice.source import DiceSource
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.replies.reply import as_text
from tracker.errors import Refused
from tracker.history.context import JournalContext, step_of
from tracker.history.divergence import Divergence, after
from tracker.language.interpreter import perform
from tracker.language.registry import registry_of
from tracker.store.journal import Draft
from tracker.structs import replace

EVENING = """
    note The begining
    character Vex level=1 bab=5 hp=20
    bond Vex
    character Raider hp=30
    character Ora hp=20
    hurt Ora 3
    cast Vex plasma-blast target=Raider dice=15,13,1,2,3,4,5
    character Mira quantum=4 intelligence=4 engineering=3 beam=3 zap=3
    device A maker=Mira quantum=2
    fit A power Beam 3 level=2
    device B maker=Mira quantum=2
    fit B power Zap 3 level=2
    work A
    work B
    wait 1d dice=9,9,9,9,9,9,9,2,2,2,2,2,2,2
    hurt Ora 2
"""
STORED_EVENING = ROOT / "tests" / "fixtures" / "format-1-corrections.db"
"""The same lines, as format 1 stored them."""


@pytest.fixture
def format_1(tmp_path):
    with GM(shutil.copy(STORED_EVENING, tmp_path / "old.campaign")) as stored:
        yield stored


@pytest.fixture(params=["format 1", "today"])
def evening(request):
    if request.param == "format 1":
        return request.getfixturevalue("format_1")
    gm = request.getfixturevalue("gm")
    gm.play(EVENING)
    return gm


@pytest.fixture
def shift_dcs(monkeypatch):
    """Stands for a release that changes the built-in DCs of a cast."""

    def shift(by):
        rules = REGISTRY.rulebook.fixed
        for key, rule in rules.items():
            if key.startswith("nanotech.") and "dc" in key and isinstance(rule.value, int):
                monkeypatch.setitem(rules, key, replace(rule, value=rule.value + by))

    return shift


def decided(gm, line, **settings):
    context = JournalContext(gm.journal, Agenda(), DiceSource(Random(1)))
    vars(context).update(settings)
    binding = REGISTRY.resolve(line, context)
    perform(binding, context)
    return binding, context


def reply_in_force(gm, number):
    return as_text(gm.journal.step(gm.journal.in_force(number)).reply)


@pytest.mark.parametrize("line", ["amend 1 note The beginning", "amend 6 hurt Ora 5", "drop 6"])
def test_a_changed_rule_leaves_an_unaffected_step_alone(evening, shift_dcs, line):
    was = reply_in_force(evening, 7)
    shift_dcs(1)
    assert "#7" not in evening(line).text
    assert (evening.get("Raider hp"), reply_in_force(evening, 7)) == (15, was)
    evening.verify()


def test_a_step_that_goes_the_same_either_way_is_kept_with_new_balances(evening, shift_dcs):
    shift_dcs(1)
    evening.play("amend 4 character Raider hp=40\nget Raider hp -> 25")
    assert "success" in reply_in_force(evening, 7)
    assert "Raider hp 40 → 25" in reply_in_force(evening, 7)


def test_a_line_that_no_longer_parses_is_kept(evening, monkeypatch):
    monkeypatch.delitem(registry_of(evening.table).verbs, "cast")
    evening.play("""
        amend 6 hurt Ora 5
        get Raider hp -> 15
        amend 4 character Raider hp=40 !! would not reproduce #7
        amend 4 new-rules character Raider hp=40
        get Raider hp -> 25
        drop 4 new-rules !! because of #7
    """)


def test_an_affected_step_that_the_rules_would_not_reproduce_is_named_first(evening, shift_dcs):
    shift_dcs(1)
    line = "character Vex level=1 bab=5 hp=20 concentration=1"
    evening.play(f"""
        amend 2 {line} !! would not reproduce #7 (cast Vex plasma-blast
        amend 2 {line} !! put new-rules after
        amend 2 new-rules {line} ~ #7 was: Vex casts Plasma Blast at Raider: success; now:
        get Raider hp -> 30
    """)


@pytest.fixture
def weakened(gm, monkeypatch):
    """A campaign of a release in which ability damage did not heal."""
    key, rules = "nanotech.ability-damage.interval", REGISTRY.rulebook.fixed
    with monkeypatch.context() as earlier:
        earlier.setitem(rules, key, replace(rules[key], value=None))
        gm.play("""
            character Rat hp=20 str=12
            gain Rat str-damage 5
            note tpyo
            hurt Rat 2
            wait 2d
            heal Rat 5
            wait 1d
            get Rat str-damage -> 5
        """)
    gm.reopen()
    return gm


@pytest.mark.parametrize(
    ("line", "hp"),
    [
        ("amend 3 note typo", 20),
        ("amend 4 hurt Rat 9", 16),
        ("insert 5 hurt Rat 4", 19),
        ("drop 4", 20),
        ("amend 5 wait 3d", 20),
    ],
)
def test_a_correction_does_not_start_a_new_release_s_routine_in_the_past(weakened, line, hp):
    weakened.play(f"""
        wait 1d
        get Rat str-damage -> 4
        {line}
        get Rat hp -> {hp}
        get Rat str-damage -> 4
        wait 1d
        get Rat str-damage -> 3
    """)
    weakened.verify()


def test_dropping_the_line_that_began_a_new_routine_leaves_it_to_the_next(weakened):
    weakened.play("""
        note upgraded
        wait 12h
        wait 12h
        drop 8
        get Rat str-damage -> 4
    """)


def test_a_caller_that_confirms_is_warned_and_not_refused(evening, shift_dcs):
    shift_dcs(1)
    line = "amend 2 character Vex level=1 bab=5 hp=20 concentration=1"
    _, context = decided(evening, line, can_confirm=True)
    assert context.needs_confirmation
    assert "would not reproduce #7" in as_text(context.reply.lines)


def test_each_item_keeps_its_own_dice(evening):
    progress = evening.get("A progress")
    assert progress > 0
    evening.play(f"""
        drop 13
        get B progress -> 0
        insert 14 work A
        get A progress -> {progress}
        get B progress -> 0
    """)


def test_an_amended_wait_leaves_each_item_its_own_dice(evening):
    evening.play("drop 13\namend 15 wait 25h\nget B progress -> 0")


def test_skipping_unaffected_steps_gives_the_table_that_deciding_them_would(busy, monkeypatch):
    def outcome(number):
        with suppress(Refused):
            draft = decided(busy, f"drop {number} roll-missing")[1].draft
            changes = [change for _, changes in draft.steps for change in changes]
            return after(busy.journal.table_at(draft.base), changes).states

    numbers = range(1, busy.journal.last.number, 3)
    skipping = [outcome(number) for number in numbers]
    monkeypatch.setattr(Divergence, "reaches", lambda *_: True)
    assert any(skipping)
    assert skipping == [outcome(number) for number in numbers]


def test_a_step_that_only_looked_at_what_changed_is_decided_again(gm):
    gm.play("""
        character Rat-1 hp=9
        character Bat hp=9
        hurt Rat-* 2
        character Cat hp=9
        insert 3 character Rat-2 hp=9
        get Rat-2 hp -> 7
        insert 3 character Cat !! because of #4
    """)


def test_a_wait_is_decided_again_for_something_that_now_falls_due(gm):
    gm.play("""
        character Vex hp=9
        wait 1m
        insert 2 effect Vex Prone 1r
        get Vex effects -> []
    """)


def test_an_amended_line_keeps_every_die_that_fits(gm):
    gm.play("""
        character Vex hp=90
        hurt Vex 1d8+2d6 dice=8,6,5,4
        amend 2 hurt Vex 2d6 ~ 6+5 = 11
        amend 2 hurt Vex 1d6 ~ takes 6
        amend 2 hurt Vex 3d6+1d8 ~ 6+5+4+8 = 23
    """)


def test_faces_typed_again_are_not_kept_twice(gm):
    gm.play("""
        character Vex hp=9
        hurt Vex 1d1000 dice=777,555
        amend 2 hurt Vex 1d1000+1 dice=777,555
    """)
    gm("amend 2 hurt Vex 4d1000")
    faces = rolls_of(gm.journal, gm.journal.last.steps[0])[0].faces
    assert [face for _, face, typed in faces if typed] == [777, 555]


def test_a_newcomer_to_an_amended_line_takes_nobody_s_dice(gm):
    gm.play("character A\ncharacter B\ncharacter C\nfight A B dice=19,2\namend 4 fight C A B")
    rolls = rolls_of(gm.journal, gm.journal.step(gm.journal.last.head))
    totals = {gm.table.name_of(roll.by): roll.total for roll in rolls}
    assert (totals["A"], totals["B"]) == (19, 2)


def test_the_words_of_an_amended_line_keep_their_meaning(gm):
    gm.play("""
        character Vex hp=30
        character Ora hp=30
        alias zap hurt Vex
        zap 5
        alias zap hurt Ora
        rename Vex Old
        rename Ora Vex
        amend 4 zap 6
        get Old hp -> 24
        amend 4 hurt Vex 7
        get Old hp -> 23
        amend 4 hurt Ora 8
        get Vex hp -> 22
    """)


def test_roll_missing_rolls_only_what_later_entries_lack(gm):
    gm.play("""
        character Vex level=1 bab=5
        bond Vex
        character Raider hp=99
        cast Vex plasma-blast target=Raider dice=14 -> "no-activation"
        insert 4 set Vex concentration=1 bab=30 !! put roll-missing after
        insert 4 roll-missing !! LINE is missing
        insert 4 roll-missing set Vex concentration=1 bab=30 ~ #4 rolled Damage 5d6
    """)
    assert "Concentration 1d20: 14+1" in reply_in_force(gm, 4)
    hp = gm.get("Raider hp")
    assert hp < 99
    gm.play(f"drop 5\ninsert 4 set Vex concentration=2 bab=30\nget Raider hp -> {hp}")


def test_a_step_keeps_its_author_through_corrections(gm):
    gm("character Vex hp=9")
    binding, context = decided(gm, "hurt Vex 20", author="1.0")
    with gm.journal.writing():
        step = step_of(binding, context, "hurt Vex 20", "hurt Vex 20")
        gm.journal.append(Draft("play", steps=[step]))
    gm.play("amend 1 character Vex hp=30\namend 2 hurt Vex 2")
    assert [gm.journal.step(gm.journal.in_force(n)).author for n in (1, 2)] == ["", "1.0"]


def test_a_zero_on_a_die_counts_as_its_highest_face(gm):
    gm.play("""
        roll 2d10 dice=0,3 -> 13
        roll 1d100 dice=00 -> 100
        roll d% dice=00 -> 100
        roll 1d00 dice=00 -> 0
        roll 1d6 dice=0 !! a d6 cannot show 0
    """)


def test_a_number_that_meant_two_mooks_in_one_entry_still_means_each(gm):
    gm.play("""
        character Vex hp=30
        character Raider count=2 hp=20
        character Wolf count=2 hp=20
        fight Vex=20 Raider-*=10
        macro swap: hurt 2 5; leave Raider-*; join Wolf-*=3; hurt 2 7
        swap
        insert 6 temp Raider-2 9
        get Raider-2 hp -> 20
        get Raider-2 temp-hp -> 4
        get Wolf-2 hp -> 13
    """)


def test_a_line_that_no_longer_parses_is_not_kept_where_it_would_overrun_a_pool(gm, monkeypatch):
    gm.play("character Vex ammo=9/9\nspend Vex ammo 6")
    monkeypatch.delitem(registry_of(gm.table).verbs, "spend")
    gm.play("""
        amend 1 new-rules character Vex ammo=4/9 !! because of #2
        amend 1 new-rules character Vex ammo=7/9
        get Vex ammo -> 1
    """)


@pytest.mark.parametrize("changed", [1, 40])
def test_a_step_that_read_more_things_than_are_stored_is_still_decided_again(gm, changed):
    total = "+".join(f"@M-{number}.might" for number in range(1, 41))
    gm.play(f"""
        character M might=1 count=40
        character Vex hp=90 blow={total}
        hurt Vex @blow
        insert 3 set M-{changed} might=5
        get Vex hp -> 46
    """)


def test_a_correction_asks_for_the_strict_spelling_of_a_loose_line(plain):
    plain.play("""
        character Ora hp=9
        hurt Ora 3
        amend last Ora -5 !! with the verb first
        insert last Ora -5 !! with the verb first
    """)


def test_a_reroll_shows_its_new_die_once(plain):
    plain.play("character Ora spot=2\ncheck Ora spot dc=10 dice=3")
    assert plain("reroll").text.count("Reroll 1d20") == 1
