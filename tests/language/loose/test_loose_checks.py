import pytest


def test_two_verbs_for_one_command_are_one_reading(gm):
    gm.play("game eclipse-phase\ncharacter Hex infosec=60")
    assert gm("hex rolls infosec").read_as == "check Hex infosec"


def test_a_weapons_skill_rolled_against_someone_may_be_an_attack(gm):
    gm.play("""
        game eclipse-phase
        character Hex guns=60
        weapon Hex rifle skill=guns damage=2d10 ranged
        character Reaper hp=9 guns=50
        roll Hex guns vs Reaper !! attack Reaper by=Hex with=rifle
    """)


@pytest.mark.parametrize("line", ["Vex dexterity athletics", "check Vex dex athletics"])
def test_two_stats_side_by_side_are_added_in_aberrant(gm, line):
    gm.play("game aberrant\ncharacter Vex dexterity=3 athletics=2")
    assert gm(line).read_as == "check Vex dexterity+athletics"


def test_two_skills_side_by_side_are_not_added_in_a_d20_game(skirmish):
    skirmish.play("Ash spot listen !! not clear")


def test_a_pool_may_be_named_as_the_table_heads_its_column(gm):
    gm.play("""
        game aberrant
        character Volt quantum=2
        Volt spends 3 QP
        get Volt quantum-pool -> 21
    """)
