import gzip
from pathlib import Path

import pytest

from tests.support import GM
from tracker.rules.gamma_world.nanotech.catalogue import MODIFIERS


@pytest.fixture
def vex(gm):
    """Vex cannot fail a cast once the nanites wake, and Raider is there to be cast at."""
    gm.play("character Vex hp=40 level=1 bab=60 concentration=20 nanounits=500/500")
    gm.play("character Raider hp=60\ncharacter Other hp=60")
    return gm


@pytest.mark.parametrize(
    ("effect", "dc", "cost"),
    [
        ("attribute-increase", 11, 13),
        ("attribute-increase scope=combat", 15, 14),
        ("attribute-increase with=duration,ability", 15, 18),
        ("attribute-increase with=duration", 13, 15),
        ("attribute-increase with=ability", 13, 16),
        ("flight", 13, 14),
        ("flight scope=combat", 15, 14),
        ("induce-mutation scope=combat", 24, 24),
        ("tissue-repair power=major", 16, 16),
        ("tissue-repair scope=internal", 11, 13),
        ("tissue-repair with=area", 18, 22),
        ("topographical-imaging scope=external", 7, 5),
        ("topographical-imaging power=moderate", 7, 6),
        ("treat-poison scope=internal", 14, 11),
        ("force-field", 15, 14),
        ("force-field with=area:2", 25, 30),
        ("induce-mutation", 20, 23),
        ("plasma-blast", 18, 14),
        ("plasma-blast power=moderate", 15, 10),
        ("plasma-blast with=fire", 22, 17),
        ("scope=combat power=major type=destruction", 18, 12),
        ("tissue-repair", 13, 14),
        ("topographical-imaging", 5, 4),
        ("treat-poison", 16, 12),
        ("water-purification", 11, 8),
        ("water-purification type=creation", 11, 12),
    ],
)
def test_prices(gm, effect, dc, cost):
    assert gm(f"price {effect}").value == {"dc": dc, "cost": cost}


@pytest.mark.parametrize("power", ["minor", "moderate", "major"])
def test_each_modifier_needs_its_power(gm, power):
    allowed = {"range", "area"}
    if power != "minor":
        allowed |= {"fire", "freezing", "electricity", "corrosive", "radiation"}
        allowed |= (
            {"ability", "duration"}
            if power == "moderate"
            else {"damage", "ability-damage", "drain", "material", "speed"}
        )
    line = f"price scope=combat power={power} type=creation with="
    assert {name for name in MODIFIERS if gm.campaign.execute(line + name).ok} == allowed


def test_surveying(gm):
    gm.play("""
        character Vex survival=2
        survey Vex dice=20 -> "failure"
        set Start nano=abundant
        survey Vex dice=12 -> "failure"
        survey Vex detector dice=8 -> "success"
    """)


def test_contact_and_its_attempt_limit(gm):
    gm.play("""
        character Pip level=1 con-mod=-1
        contact Pip !! at least low nano
        set Start nano=low
        contact Pip dice=20 ~ 22 vs 30
        contact Pip dice=20 ~ 0 attempts left
        contact Pip !! used 2 of 2
        set Pip level=2 attunement=yes
        contact Pip dice=17 -> "success"
        get Pip nanounits -> 23
        get Pip nanounits.max -> 46
        bond Pip !! already has nanotech
    """)


def test_the_two_rolls(gm):
    gm.play("""
        character Vex level=1 craft-nanotech=11 psionic=yes brain-mutation=yes nanounits=90/90
        cast Vex flight dice=5 -> "no-activation"
        get Vex nanounits -> 90
        cast Vex flight dice=6,1 ~ Not on the sheet, so 0: Vex's concentration, Vex's bab
        get Vex nanounits -> 76
        cast Vex flight dice=20,13 ~ Noticing the cloud is DC 7
        cast Vex flight dice=t14,t12 -> "failure"
    """)
    assert gm.topics()[:4] == [
        "dice-rolled",
        "dice-rolled",
        "nano-effect-attempted",
        "nanounits-spent",
    ]


def test_a_mishap_loses_only_the_personal_share(gm):
    gm.play("""
        character Pip level=1 nanounits=20/40 nanoblocks=15
        cast Pip induce-mutation blocks-first dice=15,4 -> "mishap"
        get Pip nanoblocks -> 0
        get Pip nanounits -> 12
        get Pip nanounits.max -> 32
        repair Pip dice=20 ~ 0 repaired in normal nano
        set Start nano=rich
        repair Pip dice=20
        get Pip nanounits -> 20
        get Pip nanounits.max -> 40
        repair Pip !! no lost nanounits
    """)


def test_recovery_follows_the_place_and_excess_bleeds_off(gm):
    gm.play("""
        place Vault nano=devoid
        character Vex attunement=yes nanounits=0/10 place=Vault
        wait 25m
        go Start Vex
        wait 9m
        get Vex nanounits -> 0
        wait 1m ~ Assumed: nanotech.area.normal.recovery=1
        get Vex nanounits -> 2
        adjust Vex nanounits 17
        wait 1r
        get Vex nanounits -> 12
        wait 1h
        audit Vex nanounits reason=bled -> {"opening": 0, "gained": 0, "spent": 7, "other": 17, "closing": 10}
    """)


def test_a_force_field_is_worn_away_first(vex):
    vex.play("""
        cast Vex force-field dice=1,1,2,3,4
        hurt Vex 5
        get Vex force-field -> 4
        hurt Vex 1 direct
        hurt Vex 6 ~ stops 4 and collapses
        get Vex hp -> 37
        get Vex effects -> []
        cast Vex force-field target=Raider dice=1,1,6,6,6
        wait 6r
        hurt Raider 2
        get Raider hp -> 58
    """)


def test_attribute_increase(vex):
    vex.play("""
        set Vex wis=13
        cast Vex attribute-increase ability=wisdom with=duration
        get Vex wis -> 14
        cast Vex flight dice=1,1 ~ 1+60[bab]+2[wis]
        wait 5r
        get Vex effects -> ["Attribute Increase"]
        wait 1r
        get Vex wis -> 13
        cast Vex attribute-increase target=Raider !! reaches only Vex
    """)


def test_induce_mutation(vex):
    vex.play("""
        set Vex fortitude=2
        cast Vex induce-mutation dice=1,1,1,1,1,1,1,8 ~ does not mutate
        cast Vex induce-mutation dice=1,1,2,2,2,2,2,7 ~ mutates: roll for which (intensity 1, at +4
        get Vex hp -> 25
    """)


def test_healing_treating_mapping_and_purifying(vex):
    vex.play("""
        hurt Raider 20
        cast Vex tissue-repair target=Raider dice=1,1,1,2,3
        get Raider hp -> 46
        cast Vex treat-poison target=Raider dc=14 dice=1,1,13 ~ gains no save
        cast Vex treat-poison target=Raider dc=14 dice=1,1,14
        get Raider cure-saves -> 1
        cast Vex topographical-imaging
        roll 1d20 by=Vex check=navigate dice=10 -> 12
        wait 1r
        roll 1d20 by=Vex check=navigate dice=10 -> 10
        cast Vex water-purification ~ safe to drink
    """)


def test_composed_effects(vex):
    major = "cast Vex scope=combat power=major type=destruction"
    vex.play(f"""
        {major} target=Raider,Other !! with=area
        {major} with=damage:2,area target=Raider,Other dice=1,1,1,1,1,1,1,1,2
        get Other hp -> 52
        {major} with=ability-damage ability=str target=Raider dice=1,1,1,2,3,4
        get Raider str-damage -> 10
        {major} with=drain:2 ability=con target=Raider
        get Raider con-drain -> 3
        get Raider hp -> 52
        cast Vex scope=external power=moderate type=creation does=heal ability=str target=Raider dice=1,1,3
        get Raider str-damage -> 7
        cast Vex scope=internal power=minor type=perception does=harm !! only gathers information
        design Stoneskin scope=internal power=major type=preservation
        design crush flight !! already an effect
        cast Vex stoneskin
        wait 59s
        get Vex effects -> ["Stoneskin"]
        wait 1s
        get Vex effects -> []
        cast Vex flight power=major with=speed ~ +80 ft
    """)


def test_prepared_effects(gm):
    gm.play("""
        character Vex level=1 int-mod=1 nanounits=99/99
        prepare Vex flight dice=12 -> "failure"
        prepare Vex flight dice=13 ~ takes Vex's round
        prepare Vex flight !! prepared already
        prepare Vex force-field already
        prepare Vex plasma-blast already !! 2 prepared effects at most
        prepare Vex plasma-blast replace=force-field already
        get Vex prepared -> ["flight", "plasma-blast"]
        cast Vex flight dice=15,11 -> "success"
        cast Vex flight with=duration dice=15,14 -> "failure"
    """)


@pytest.mark.parametrize(
    ("sheets", "dice", "winner", "why"),
    [
        ("bab=0", "1,1", None, "neither"),
        ("bab=0", "15,1,15,20", "B", "B wins"),
        ("bab=0", "15,20,15,20,10,11", "A", "the opposed roll"),
        ("attunement=yes", "15,20,15,20,4,12", "A", "the opposed roll"),
        ("bab=1", "15,20,15,20,9,12", "A", "attack and Wisdom"),
        ("will=2", "15,20,15,20,10,12,5,7,5,8", "B", "the Will save"),
    ],
)
def test_opposition_down_to_the_last_tie_break(gm, sheets, dice, winner, why):
    gm.play(f"character A nanounits=50/50 {sheets}\ncharacter B nanounits=50/50")
    reply = gm(f"oppose A flight B force-field dice={dice}")
    assert (reply.value, why in reply.text) == (winner, True)
    assert [bool(gm.get(f"{who} effects")) for who in "AB"] == [winner == "A", winner == "B"]
    assert gm.get("A nanounits") == (50 if winner is None else 36)


def test_a_composed_effect_can_oppose_and_its_harm_falls_on_the_loser(vex):
    vex.play("""
        set Raider nanounits=50/50
        oppose Raider flight Vex scope=combat power=major type=destruction dice=20,20,1,1,1,1,1,1,1 -> "Vex"
        get Raider hp -> 55
        audit Raider nanounits ~ wasted on failures -14
    """)


def test_untitled_effects_are_told_apart(gm):
    blast = "prepare Vex scope=combat power=moderate type=destruction already with="
    gm.play(
        f"character Vex int-mod=2 nanounits=9/9\n{blast}fire\n{blast}freezing\n{blast}fire !! already"
    )
    assert len(gm.get("Vex prepared")) == 2


def test_a_score_gives_a_cast_its_modifier(gm):
    gm.play("""
        character Vex wis=16 bab=3 concentration=20 craft-nanotech=0 nanounits=90/90
        get Vex wis-mod -> 3
        cast Vex flight dice=1,7 ~ 7+3[bab]+3[wis] = 13 vs 13
    """)
    assert "Not on the sheet" not in gm("cast Vex flight").text


def test_get_agrees_with_the_cast_while_an_ability_is_raised(vex):
    vex.play("""
        set Vex wis=17 wis-mod=3
        cast Vex attribute-increase ability=wis
        get Vex wis-mod -> 4
        cast Vex flight ~ +4[wis]
    """)


def test_a_condition_changes_both_rolls_of_a_cast(gm):
    gm.play("""
        character Vex nanounits=90/90
        effect Vex Rattled rolls=-2
        cast Vex flight dice=16 -> "no-activation"
        cast Vex flight dice=17,14 -> "failure"
        cast Vex flight dice=17,15 -> "success"
    """)


def test_a_cast_can_be_rerolled(gm):
    gm.play("""
        character Vex nanounits=90/90
        cast Vex flight dice=2 -> "no-activation"
        reroll dice=15,13 -> "success"
        get Vex nanounits -> 76
    """)


@pytest.mark.parametrize("line", ["cast Vex flight", "prepare Vex flight", "survey Vex"])
def test_one_who_cannot_act_cannot_use_nanotech(vex, line):
    vex.play(f"effect Vex Frozen no-actions\n{line} !! cannot act\n{line} force")


def test_a_design_made_in_secret_is_cast_in_secret(vex):
    vex.play("""
        design Zork flight secret
        cast Vex zork ~ Secret: the players will not see this
    """)


def test_effects_stored_in_format_1_still_modify(tmp_path):
    """In the file, Vex has Wisdom 11, and has cast Attribute Increase on it, and Topographical Imaging."""
    stored = Path(__file__).with_name("nanotech-format-1.campaign.gz")
    (tmp_path / "old.campaign").write_bytes(gzip.decompress(stored.read_bytes()))
    with GM(tmp_path / "old.campaign") as gm:
        gm.play("get Vex wis-mod -> 1\nget Vex survival -> 2")
        gm.verify()


@pytest.mark.parametrize("skill", ["concentration", "treat-injury", "survival", "navigate"])
def test_get_shows_what_changes_a_skill_with_no_game(gm, skill):
    gm.play(f"""
        character Host {skill}=6
        effect Host Shaken skills=-2
        get Host {skill} -> 4
    """)
