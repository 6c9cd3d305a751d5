"""A name on a sheet has one value, whether it began as a trait, a pool or an item."""

import pytest

from tests.support import GM
from tracker.commands.sheets.sheet import sheet
from tracker.engine.events.pools import PoolOpened
from tracker.engine.stats import pools
from tracker.engine.stats.numbers import is_goods, numbers_on
from tracker.tui import cells
from tracker.visibility.policy import Policy, Viewer
from tracker.visibility.sheets import player_view


@pytest.fixture
def gm(tmp_path):
    with GM.new(tmp_path / "a.campaign", game="gamma-world") as gm:
        gm("character Ash hp=10 dex=16 rations=6 xp=900 player=yes")
        gm("character Bo hp=10")
        yield gm
        gm.verify()


def test_a_trait_is_spent_and_its_register_opens_with_the_value_that_it_had(gm):
    gm.play("""
        audit Ash rations -> {"opening": 6, "gained": 0, "spent": 0, "closing": 6}
        spend Ash rations 1 ~ rations 6 → 5
        spend Ash rations 6 !! has 5 rations
        set Ash rations=8
        adjust Ash rations 7
        audit Ash rations -> {"opening": 0, "gained": 9, "spent": 2, "closing": 7}
        undo 3
        get Ash rations -> 6
    """)


def test_a_stat_that_was_spent_from_is_still_rolled_and_modified_and_is_no_gauge(gm):
    gm.play("""
        effect Ash Weak dex=-4
        spend Ash dex 2
        get Ash dex -> 10
        get Ash reflex -> 0
        roll 1d20+@Ash.dex dice=1 -> 11
    """)
    ash = gm.table.named("Ash")
    assert cells.shown_pools(gm.table, ash) == ["hp"]
    assert cells.stat_cell(gm.table, ash, None, "dex").plain.strip() == "↓10"
    assert [t for t, rows in sheet(gm.table, ash).items() for r in rows if r.label == "dex"] == [
        "Traits"
    ]


def test_one_who_lacks_a_number_starts_from_the_default_or_from_nothing(gm):
    gm.play("""
        gain Bo str 1
        get Bo str -> 11
        transfer Ash Bo rations 2
        get Bo rations -> 2
        gain Bo rez 3
        get Bo rez -> 3
        gain Bo ratoins 1 !! Did you mean rations
        gain Bo fort 1 !! worked out from other stats
        gain Bo nanounits 1 !! set Bo nanounits=N
    """)


@pytest.mark.parametrize(
    ("value", "fault"), [("@dex/2", "worked out"), ("fast", "not a whole"), ("1.5", "not a whole")]
)
def test_a_formula_or_text_cannot_be_spent(gm, value, fault):
    gm(f"set Ash gait={value}")
    for line in ("spend Ash gait 1", "gain Ash gait 1", "give Ash gait", "set Ash gait+=1"):
        gm.refuses(line, fault)


def test_a_register_closes_when_its_trait_is_unset_or_becomes_a_formula(gm):
    gm.play("""
        spend Ash rations 1
        set Ash rations=@dex
        get Ash rations -> 16
        set Ash rations=2
        gain Ash rations 1
        audit Ash rations -> {"opening": 0, "gained": 9, "spent": 6, "closing": 3}
        unset Ash rations
        get Ash rations !! No field
    """)


def test_give_adds_to_goods_and_experience_but_not_to_a_stat(gm):
    gm.play("""
        give Ash rations 1,000
        get Ash rations -> 1006
        give Bo xp 5
        give Ash hide !! gain Ash hide 1
        give Ash craft-knife
        give Bo dex 1 from=Ash
        get Bo dex -> 11
    """)
    ash = gm.table.named("Ash")
    goods = {name for name in numbers_on(ash) if is_goods(gm.table, ash, name)}
    assert goods == {"rations", "craft-knife"}


def test_a_trait_that_is_given_a_maximum_or_a_decay_keeps_its_value_and_history(gm):
    gm.play("""
        spend Ash rations 1
        pool Ash rations regen=-1/1d
        wait 2d through
        audit Ash rations -> {"opening": 0, "gained": 6, "spent": 3, "closing": 3}
        pool Ash ammo 4/6
        get Ash ammo.max -> 6
        pool Ash ammo 4/6 max=7 !! both 6 and 7
    """)
    assert "rations" not in gm.table.named("Ash").traits


def test_set_changes_by_an_amount_and_shows_old_and_new(gm):
    gm.play("""
        set Ash dex+=2 rations-=1 hp.max+=5 ~ dex 16 → 18, rations 6 → 5, hp.max 10 → 15
        set Ash,Bo hidden=yes ~ Ash, Bo: hidden no → yes
        set Ash,Bo xp+=50 ~ Bo: xp none → 50
        set Ash dex=18 ~ dex 18, as it was
        character Twin like=Ash rations+=2
        get Twin rations -> 7
    """)


@pytest.mark.parametrize("setting", ["xp=+50", "hp.max=+5", "dex=+2", "dex=-2"])
def test_a_sign_that_could_be_a_change_or_a_value_is_refused_with_both_readings(gm, setting):
    gm.refuses(f"set Ash {setting}", "could mean")


def test_a_correction_carries_through_a_register(gm):
    gm.play("""
        spend Ash rations 1
        set Ash rations+=2
        amend 2 character Ash hp=10 rations=9
        get Ash rations -> 10
    """)


def test_a_copy_has_the_present_value_and_keeps_secrets(gm):
    gm.play("""
        spend Ash rations 1
        set Ash infection=1 secret
        weapon Ash knife damage=1d4 secret
        template Kin like=Ash
        spawn Kin
        get Kin-1 rations -> 5
    """)
    copy = gm.table.named("Kin-1")
    assert (set(copy.secret_traits), set(copy.secret_weapons)) == ({"infection"}, {"knife"})


def test_a_player_sees_a_spent_trait_once_and_a_secret_one_never(gm):
    gm.play("""
        set Ash infection=1 secret
        gain Ash infection 70
        gain Bo infection 1 ~ Secret
        spend Ash rations 1 secret
    """)
    own = player_view(Policy(gm.journal, Viewer(player=gm.table.named("Ash").id))).character
    assert "infection" not in str(own)
    assert [r.value for _, rows in own.sections for r in rows if r.label == "rations"] == ["5"]


def test_where_an_older_campaign_has_a_trait_and_a_pool_of_one_name_the_pool_is_the_value(
    gm, monkeypatch
):
    with monkeypatch.context() as released:
        released.setattr(pools, "make_pool", lambda d, who, name: d.emit(who, PoolOpened(name)))
        gm("pool Ash rations")
    gm.play("""
        gain Ash rations 2
        get Ash rations -> 2
        character Twin like=Ash
        get Twin rations -> 2
    """)
    assert gm("show Ash").text.count("rations") == 1
    gm.play("""
        unset Ash rations
        get Ash rations !! No field
    """)


@pytest.mark.parametrize(("trait", "total"), [("damage", 10), ("dur", 35)])
def test_gains_add_up_in_a_trait_that_its_system_assigns(gm, trait, total):
    gm.play(f"systems add swarms\ndeploy guardian Bees\ngain Bees {trait} 5\ngain Bees {trait} 5")
    assert gm.get(f"Bees {trait}") == total


def test_spending_quantum_resizes_the_pool_as_setting_it_does(tmp_path):
    with GM.new(tmp_path / "b.campaign", game="aberrant") as gm:
        gm.play("""
            character Mira quantum=4
            character Volt quantum=3
            spend Mira quantum 1
            get Mira quantum -> 3
        """)
        assert gm.get("Mira quantum-pool.max") == gm.get("Volt quantum-pool.max")


@pytest.mark.parametrize(
    ("setting", "field", "value"),
    [
        ("gold=1,200", "gold", 1200),
        ("gold=1,200/2,000", "gold.max", 2000),
        ("str=12 (+1)", "str", 12),
        ("luck=50%", "luck", 50),
        ("bolt=●●●○○", "bolt", 3),
        ("will=–1", "will", -1),
        ("hp=1/2d8 dice=6", "hp", 3),
        ("hp=¼d8+1 dice=8", "hp", 3),
    ],
)
def test_a_number_is_read_as_a_book_prints_it(gm, setting, field, value):
    gm(f"character Cy {setting}")
    assert gm.get(f"Cy {field}") == value


def test_what_looks_like_a_number_and_is_kept_as_text_is_named(gm):
    gm.play("set Ash gait=30ft ~ gait is kept as text")


def test_too_many_hit_dice_in_one_line_are_refused(gm):
    gm.refuses("character Z count=1000 hp=10000d6", "over the limit")


def test_a_copy_of_one_with_ability_damage_has_the_whole_maximum(gm):
    gm.play("""
        character Cy hp=30 con=14 level=4
        hurt Cy 3 con
        character Twin like=Cy
        get Twin hp.max -> 30
    """)


def test_adjust_opens_a_number_that_another_sheet_has_as_gain_does(plain):
    plain.play("""
        character Ash rations=6
        character Bo
        adjust Bo rations 3
        get Bo rations -> 3
        adjust Bo xp 300
        adjust Bo ratons 3 !! Did you mean rations
    """)


def test_a_number_that_counts_harm_is_not_loot(plain):
    plain.play("""
        character Nova taint=3 cash=9
        character Jo
        loot Nova by=Jo
        get Jo cash -> 9
        get Nova taint -> 3
    """)
