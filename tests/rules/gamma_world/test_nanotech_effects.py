import pytest

from tests.support import GM

ATTACK = "cast Vex scope=combat power=moderate type=destruction target=Ash"


@pytest.fixture
def gm(tmp_path):
    """Vex cannot fail a cast, whatever the first two faces are."""
    with GM.new(tmp_path / "nano.campaign") as gm:
        gm.play("character Vex hp=40 level=1 bab=90 concentration=20 nanounits=900/900")
        gm.play("character Ash hp=60 str=14 con=12 spot=1 listen=2 speed=30\ncharacter Bo hp=60")
        yield gm


@pytest.mark.parametrize(
    ("effect", "why"),
    [
        ("force-field type=perception", "A force field takes"),
        ("force-field type=destruction", "A force field takes"),
        ("flight type=preservation", "Movement takes type=creation"),
        ("attribute-increase type=perception", "Raising an ability takes"),
        ("tissue-repair type=preservation", "Healing takes type=creation"),
        ("tissue-repair type=destruction", "Healing takes type=creation"),
        ("plasma-blast type=preservation", "type=destruction or type=creation"),
        ("treat-poison type=creation", "takes type=destruction"),
        ("treat-poison power=minor", "needs major power"),
        ("water-purification type=perception", "only gathers information"),
        ("topographical-imaging type=preservation", "takes type=perception"),
        ("scope=internal power=minor type=creation ability=str", "needs moderate power"),
        ("scope=internal power=major type=creation ability=str", "needs moderate power"),
        ("scope=internal power=major type=preservation with=speed", "Movement takes"),
        ("scope=internal power=major type=perception with=material", "Making material takes"),
        ("scope=internal power=moderate type=perception with=fire", "Energy takes"),
        ("plasma-blast power=moderate with=duration", "over at once"),
        ("tissue-repair with=duration", "over at once"),
        ("tissue-repair with=fire", "would add nothing"),
        ("plasma-blast with=speed type=creation", "would add nothing"),
        ("flight power=major with=damage", "would add nothing"),
        ("attribute-increase with=area", "would add nothing"),
        ("flight affects=hp", "does not go with"),
    ],
)
def test_an_effect_that_breaks_the_rules_needs_force(gm, effect, why):
    gm.play(f"cast Vex {effect} !! {why}\ncast Vex {effect} force")


def test_a_force_field_may_be_preservation(gm):
    gm.play("cast Vex force-field type=preservation dice=1,1,1,2,3 ~ faces one way")
    assert gm.get("Vex force-field") == 6


@pytest.mark.parametrize(("face", "outcome"), [(18, "success"), (3, "failure"), (2, "mishap")])
def test_a_mishap_is_a_failure_by_more_than_fifteen(gm, face, outcome):
    gm.play(f'set Vex bab=0\ncast Vex plasma-blast dice=1,{face} -> "{outcome}"')
    assert gm.get("Vex nanounits.lost") == (14 if outcome == "mishap" else 0)


@pytest.mark.parametrize(
    ("prepared", "cast", "helps"),
    [
        ("plasma-blast", "plasma-blast affects=hp", True),
        ("plasma-blast", "plasma-blast ability=str", False),
        ("plasma-blast ability=str", "plasma-blast ability=str affects=drain", False),
        ("attribute-increase ability=str", "attribute-increase ability=dex", False),
        ("attribute-increase", "attribute-increase ability=dex", True),
    ],
)
def test_the_prepared_bonus_depends_on_what_is_affected(gm, prepared, cast, helps):
    gm(f"prepare Vex {prepared} already")
    assert ("[prepared]" in gm(f"cast Vex {cast}").text) == helps


@pytest.mark.parametrize(
    ("options", "spot", "listen"),
    [("power=minor", 3, 2), ("power=minor sense=hearing", 1, 4), ("power=moderate", 6, 7)],
)
def test_a_sense_bonus_reaches_its_checks_while_it_lasts(gm, options, spot, listen):
    gm(f"cast Vex scope=external type=perception {options} target=Ash")
    assert (gm.get("Ash spot"), gm.get("Ash listen")) == (spot, listen)
    gm.play(f"roll 1d20 by=Ash check=spot dice=10 -> {10 + spot}\nwait 1m\nget Ash spot -> 1")


@pytest.mark.parametrize("options", ["power=moderate", "power=minor sense=touch"])
def test_a_sharper_sense_of_touch_is_no_help_against_a_touch_attack(tmp_path, options):
    with GM.new(tmp_path / "gamma.campaign", "gamma-world") as gm:
        gm.play(f"""
            character Vex hp=40 defense=15 touch=12 bab=90 concentration=20 nanounits=90/90
            character Foe hp=10
            weapon Foe claw attack=+0 damage=1d4
            cast Vex scope=internal type=perception {options}
            attack Vex by=Foe touch dice=12,1 -> "hit"
            get Vex touch -> 12
        """)


def test_a_modifier_to_the_control_roll_counts_and_is_not_called_idle(gm):
    assert "No sheet has" not in gm("effect Vex Focus control=+2").text
    assert "+2[Focus]" in gm("cast Vex flight").text


def test_ability_damage_lowers_a_score_and_heals_but_drain_stays(gm):
    gm.play(f"""
        {ATTACK} ability=str dice=1,1,3
        cast Vex plasma-blast affects=drain ability=str target=Ash
        get Ash str -> 10
        get Ash str-mod -> 0
        wait 2d
        get Ash str -> 12
        wait 30d
        get Ash str -> 13
        cast Vex tissue-repair power=major affects=drain ability=str target=Ash
        get Ash str -> 14
    """)


def test_a_score_stops_at_zero(gm):
    gm.play(f"gain Ash str-drain 12\n{ATTACK} ability=str dice=1,1,4 ~ helpless\nget Ash str -> 0")


def test_one_cast_can_raise_several_abilities(gm):
    increase = "cast Vex attribute-increase scope=external target=Ash ability=str,constitution"
    gm.play(f"""
        {increase} !! with=ability:1
        {increase} with=ability:2 ~ +2 str, +1 con
        get Ash str -> 16
        get Ash con -> 13
        {ATTACK} ability=str,con !! single ability
    """)


def test_a_composed_creation_gives_its_speed_and_material(gm):
    creation = "scope=external type=creation target=Ash"
    gm.play(f"""
        cast Vex {creation} power=minor ~ up to 1 lb of material
        cast Vex {creation} power=moderate ~ up to +20 ft of speed or 10 lb of material
        cast Vex {creation} power=major with=material does=alter ~ permanent; 100 lb
        cast Vex {creation} power=moderate affects=speed
        get Ash speed -> 50
        price scope=external type=creation power=major ~ +50 ft of speed or 50 lb
    """)


def test_watchers_roll_against_the_cloud(gm):
    text = gm("cast Vex flight watchers=Ash,Bo dice=5,1,6,6").text
    assert "Ash notices the cloud" in text
    assert "Bo misses the cloud" in text


def test_only_non_combat_flight_is_flagged_in_a_fight(gm):
    gm.play("cast Vex flight\ncast Vex flight scope=combat target=Ash")
    text = gm("fight Vex=3 Ash=2").text
    assert "Vex's Flight is the non-combat form" in text
    assert "Ash's" not in text
    gm.play("cast Vex plasma-blast target=Bo ~ allows no fighting")


def test_a_cast_reaches_only_the_casters_place(gm):
    gm.play("""
        place Far
        character Sniper hp=90 place=Far nanounits=50/50
        cast Vex plasma-blast target=Sniper !! Sniper is at Far
        oppose Vex flight Sniper flight !! Sniper is at Far
        cast Vex plasma-blast target=Sniper force -> "success"
    """)


def test_a_projected_map_helps_several(gm):
    gm.play("""
        cast Vex topographical-imaging scope=external target=Ash,Bo
        roll 1d20 by=Bo check=survival dice=10 -> 12
    """)


def test_fire_burns_until_a_save_puts_it_out(gm):
    gm.play(f"""
        {ATTACK} with=fire dice=1,1,1,1,1
        resist Ash catching-fire dice=14 -> "failure"
        wait 1r dice=4
        get Ash hp -> 53
        resist Ash on-fire dice=15 -> "success"
        {ATTACK} with=fire dice=1,1,1,1,1
        resist Ash catching-fire dice=15 -> "success"
        get Ash effects -> []
    """)


def test_an_attack_that_is_stopped_leaves_nothing_behind(gm):
    gm.play(f"""
        cast Vex force-field target=Ash dice=1,1,6,6,6
        {ATTACK} with=fire,radiation dice=1,1,1,1,1
        get Ash effects -> ["Force Field"]
    """)


def test_radiation_poisoning_is_a_disease_that_follows_the_intensity(gm):
    gm.play(f"""
        {ATTACK} with=radiation:2 ~ may mutate (intensity 2)
        wait 1d dice=14
        get Ash con -> 11
        wait 2d dice=15,15 ~ cured of Radiation poisoning
        get Ash effects -> []
    """)


def test_a_cure_takes_saves_in_a_row_and_treatment_adds_one(gm):
    gm.play("""
        afflict Ash Venom dc=14 saves=3 every=1m damage=1d2 ability=str
        wait 3m dice=14,14,13,2
        get Ash str -> 12
        wait 1m dice=14
        cast Vex treat-poison target=Ash dice=1,1,13 ~ gains no save
        cast Vex treat-poison target=Ash dice=1,1,14 ~ 2 of 3
        show Ash ~ Venom 2 of 3 saves made
        cast Vex treat-poison target=Ash dice=1,1,14 ~ cured of Venom
        wait 1h
        get Ash str -> 12
    """)


def test_treatment_takes_one_ailment_at_a_time(gm):
    gm.play("""
        afflict Ash Fever dc=10
        effect Ash Poisoned save=fortitude:16
        cast Vex treat-poison target=Ash !! Add cures=
        cast Vex treat-poison target=Ash cures=gout !! gout
        cast Vex treat-poison target=Ash cures=poisoned dice=1,1,16
        get Ash effects -> ["Fever"]
        clear Ash Fever
        wait 2d
    """)
    gm.reopen(without_caches=True)
    assert gm.get("Ash effects") == []
