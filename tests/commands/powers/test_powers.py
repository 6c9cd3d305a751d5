"""A character's own powers, their upkeep, and effects on a maximum."""

import pytest

from tests.support import GM
from tracker.visibility.policy import Policy, Viewer
from tracker.visibility.sheets import player_view


@pytest.fixture
def gm(tmp_path):
    with GM.new(tmp_path / "powers.campaign", "plain") as gm:
        gm.play("""
            character Ash player=yes hp=20 defense=10 mana=9/9
            character Bo hp=20 defense=10
            power Ash Shield cost=2 uses=mana upkeep=1m defense=+2
        """)
        yield gm


def test_using_a_power_pays_and_begins_its_effect(gm):
    gm.play("""
        use Ash shield ~ Ash uses Shield
        get Ash mana -> 7
        get Ash defense -> 12
        use Ash Shield !! kept up already
        clear Ash Shield
        wait 1h
        get Ash mana -> 7
    """)


@pytest.mark.parametrize("target", ["Ash", "Bo"])
def test_upkeep_is_paid_by_the_user_until_it_cannot_be(gm, target):
    gm.play(f"""
        use Ash Shield target={target}
        wait 3m59s
        get Ash mana -> 1
        get {target} defense -> 12
        wait 1y ~ cannot be paid
        get Ash mana -> 1
        get {target} defense -> 10
    """)


def test_a_power_on_another_ends_when_its_user_is_gone(gm):
    gm.play("use Ash Shield target=Bo\nremove Ash\nwait 1m\nget Bo effects -> []")


def test_a_long_upkeep_is_paid_in_a_few_postings(gm):
    gm.play("set Ash mana=20000/20000\nuse Ash Shield\nwait 1y\nget Ash mana -> 0")
    assert len(gm.topics()) < 20


@pytest.mark.parametrize("regen", ["1/1m", "3/2m", "5/1m"])
def test_one_wait_pays_what_many_short_ones_do(gm, regen):
    gm.play(f"""
        pool Ash mana regen={regen}
        power Ash Glow cost=1 uses=mana upkeep=3m
        use Ash Shield
        use Ash Glow
        wait 20m
    """)
    at_once = gm.get("Ash mana"), gm.get("Ash effects")
    gm.play("undo\n" + "wait 1m\n" * 20)
    assert (gm.get("Ash mana"), gm.get("Ash effects")) == at_once


def test_a_power_may_last_for_a_time(gm):
    gm.play("""
        power Bo Shell cost=0 lasts=1m defense=+1
        use Bo Shell
        wait 1m
        get Bo defense -> 10
    """)


def test_what_cannot_work_is_refused_with_the_reason(gm):
    gm.play("""
        power Bo Bolt cost=1 !! uses=POOL
        power Ash Bolt cost=1 uses=mna !! mana
        power Ash Bolt cost=0 upkeep=1r !! nothing to pay
        power Ash Bolt cost=1 uses=mana maintained !! no rule
        use Bo Shield !! power of Bo
        use Ash Sheild !! Shield
        spend Ash mana 8
        use Ash Shield !! needs 2
        unset Ash Shield
        use Ash Shield !! No power
    """)


def test_a_templates_powers_go_to_its_copies(gm):
    gm.play("""
        template Imp hp=4 mana=3/3
        power Imp Blink cost=1 uses=mana
        spawn Imp 2
        use Imp-2 Blink
        get Imp-2 mana -> 2
        show Imp-1 ~ cost=1 uses=mana
    """)


def test_a_secret_power_is_kept_from_its_own_player(gm):
    gm.play("power Ash Curse cost=0 defense=-1 secret\nuse Ash Curse\nshow Ash ~ Curse")
    view = player_view(Policy(gm.journal, Viewer(player=gm.table.named("Ash").id)))
    rows = dict(view.character.sections)["Powers"]
    assert [(row.label, row.text) for row in rows] == [("Shield", "cost=2 uses=mana upkeep=1m")]
    assert "Curse" not in str(view)


def test_an_effect_raises_a_maximum_and_the_pool_while_it_lasts(gm):
    gm.play("""
        effect Ash Hardy 1m hp.max=+5
        get Ash hp -> 25
        roll @Ash.hp.max -> 25
        hurt Ash 3
        effect Ash Hardy 1m hp.max=+5
        get Ash hp -> 22
        character Twin like=Ash
        get Twin hp.max -> 20
        wait 1m
        get Ash hp -> 17
        get Ash hp.max -> 20
    """)


def test_the_end_of_a_higher_maximum_leaves_no_debt(gm):
    gm.play("""
        effect Ash Surge mana.max=+4
        spend Ash mana 12
        clear Ash Surge
        get Ash mana -> 0
        get Ash mana.max -> 9
        effect Bo Surge mana.max=+4 !! no mana
    """)


@pytest.mark.parametrize(
    ("save", "load"),
    [
        ("sheets save {}.csv templates", "sheets load {}.csv templates"),
        ("pack save {}", "pack load {}"),
    ],
)
def test_powers_are_saved_and_loaded_with_a_template(gm, tmp_path, save, load):
    gm.play("""
        template Imp hp=4 mana=3/3
        power Imp "EMP Field" cost=1 uses=mana upkeep=90s defense=+@mana turn-end="hurt $who 1"
        power Imp Lurk cost=0 lasts=1h no-actions secret
    """)
    gm(save.format(tmp_path / "imps"))
    with GM.new(tmp_path / "other.campaign", "plain") as other:
        other(load.format(tmp_path / "imps"))
        assert other.table.named("Imp").powers == gm.table.named("Imp").powers


@pytest.mark.parametrize("target", ["Ash", "Bo"])
def test_a_long_wait_counts_only_the_upkeep_that_was_paid(plain, target):
    plain.play(f"""
        character Ash hp=9 mana=7
        character Bo hp=9
        power Ash Flight cost=1 uses=mana upkeep=1h
        use Ash Flight target={target}
        wait 1d ~ ×6 until +6h (Ash mana -6)
    """)
