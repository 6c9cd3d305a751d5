"""What lasts after a cast: conditions and their saves, Bleeding, and the cloud."""

import gzip
from pathlib import Path

import pytest

from tests.support import GM
from tracker.engine.sheets.overview import needs


@pytest.fixture
def table(gm):
    gm.play("""
        set Start nd=3
        character Ora field=burner ment=1 hp=20 light-wounds=9
        character Doc field=physic ment=1 hp=20 light-wounds=9
        character Kin field=kinetic ment=1 hp=20 light-wounds=9
        character Foe hp=30 light-wounds=9 athletics=3 endurance=1 defense=8
    """)
    return gm


def answers(gm):
    return [need.answer for need in needs(gm.table)]


def test_resisting_rolls_the_best_skill_on_the_sheet_unless_the_line_gives_a_number(table):
    table.play("""
        cast Kin hold target=Foe result=success
        resist Foe Immobile dice=5 ~ 1d12: 5+3[athletics] = 8 vs 9
        resist Foe Immobile check=endurance dice=7 ~ 7+1[endurance] = 8 vs 9
        resist Foe Immobile check=athletics bonus=2 dice=6 ~ 6+2[bonus] = 8 vs 9
        resist Foe Immobile bonus=0 dice=8 -> "failure"
        resist Foe Immobile check=athletics dice=6 -> "success"
        get Foe effects -> []
    """)


def test_a_condition_with_no_save_is_resisted_on_a_d12_against_the_dc_given(table):
    table.play("""
        effect Doc Immobile
        resist Doc Immobile !! Add dc=
        resist Doc Immobile dc=9 dice=6 ~ 1d12: 6+3[ND] = 9 vs 9
        effect Doc Blinded
        resist Doc Blinded dc=9 dice=6 -> "failure"
    """)


def test_a_casts_condition_is_resisted_on_a_d12_in_a_d20_game(plain):
    plain.play("""
        systems add nanomancy
        character Kin field=kinetic ment=1
        character Foe hp=9
        cast Kin hold target=Foe result=success
        odds resist Foe Immobile -> 0.4166666667
    """)


def test_a_save_waits_for_the_gm_until_it_is_rolled(table):
    table.play("fight Kin=2 Foe=1\ncast Kin hold target=Foe result=success\nnext\nnext")
    assert answers(table) == ["resist Foe Immobile"]
    table("resist Foe Immobile dice=1")
    assert answers(table) == []


def test_a_puppets_turn_waits_for_its_master_until_the_reaction_is_spent(table):
    table.play("fight Doc=2 Foe=1\ncast Doc macabre-puppeteering target=Foe result=success\nnext")
    assert answers(table) == ["react Doc"]
    table("react Doc")
    assert answers(table) == []


def test_blinded_and_immobile_change_stats_with_no_game(table):
    table.play("""
        cast Kin hold target=Foe result=success
        get Foe defense -> 6
        cast Doc horrifying-hallucinations target=Foe result=success
        get Foe defense -> 4
        effect Ora Blinded
        roll 1d12 by=Ora check=perception dice=9 -> 5
        condition Immobile defense=-5
        cast Kin hold target=Foe result=extreme-success
        get Foe defense -> 1
    """)


def test_bleeding_deals_the_house_rules_damage_for_each_point(table):
    table.play("""
        rules set nanomancy.bleeding.damage=2
        fight Doc=2 Foe=1
        cast Doc exsanguinate target=Foe result=success
        cast Doc exsanguinate target=Foe scale=1 result=success
        effect Doc Bleeding rating=+3
        next
        get Foe hp -> 22
        next
        get Doc hp -> 14
    """)


def test_outside_a_fight_bleeding_goes_on_each_round_until_the_bearer_is_down(table):
    table.play("""
        cast Doc exsanguinate target=Foe result=success
        wait 1w
        get Foe hp -> 30
        rules set nanomancy.bleeding.damage=1
        wait 1w
        get Foe hp -> -2
    """)


def test_a_cloud_heals_whoever_is_in_it_as_their_turn_starts(table):
    table.play("""
        fight Doc=3 Kin=2 Ora=1
        cloud enter Kin !! There is no Regenerative Cloud
        cast Doc regenerative-cloud target=Ora actions=2 result=success
        next
        cloud enter Kin
        cloud enter Kin !! already
        next
        cloud leave Ora
        cloud leave Ora !! not in
    """)
    table.play("next\n" * 9)
    table.play("""
        get Kin light-wounds -> 7
        get Ora light-wounds -> 7
        get Doc light-wounds -> 9
        get Kin effects -> []
        get Start effects -> []
    """)


def test_stepping_out_and_in_again_heals_no_more(table):
    table.play("""
        fight Doc=2 Kin=1
        cast Doc regenerative-cloud target=Kin,Doc result=success
        next
        cloud leave Kin,Doc
        cloud enter Kin,Doc
        next
        next
        get Kin light-wounds -> 7
        get Doc light-wounds -> 7
    """)


def test_a_cloud_stays_where_it_was_cast(table):
    table.play("""
        place Roof
        cast Doc regenerative-cloud target=Kin actions=3 result=success
        wait 1r
        set Kin place=Roof
        cloud enter Kin !! at Roof
        cloud enter Ora
        wait 1m
        get Kin light-wounds -> 7
        get Ora light-wounds -> 5
    """)


@pytest.mark.parametrize("end", ['clear Start "Regenerative Cloud"', "cast Ora nullify dice=12"])
def test_a_cloud_that_is_ended_ends_for_all_in_it(table, end):
    table.play(f"""
        cast Doc regenerative-cloud actions=3 result=success
        cloud enter Kin
        {end}
        wait 1m
        get Kin light-wounds -> 9
        get Doc light-wounds -> 9
    """)


def test_a_cloud_heals_only_the_living(table):
    table.play("""
        set Foe synth=yes
        cast Doc regenerative-cloud target=Foe result=success ~ Not living
        cloud enter Foe !! heals the living
        wait 1m
        get Foe light-wounds -> 9
    """)


def test_what_a_hidden_casters_effect_does_later_is_marked_as_hers(table):
    table.play("""
        set Doc hidden=yes
        fight Doc=2 Foe=1
        cast Doc horrifying-hallucinations target=Foe result=success
        next
    """)
    told = [line for line in table("next").lines if "hallucinations" in line.text]
    assert [line.cause for line in told] == [table.table.named("Doc").id]


def test_the_system_cannot_be_dropped_under_one_of_its_effects(gm):
    gm.play("emp 1\nsystems drop nanomancy !! one of its effects\nwait 1r\nsystems drop nanomancy")


def test_effects_stored_in_format_1_still_work(tmp_path):
    """The file has Foe under every lasting effect at ND 3, Kin behind a shield, and an EMP."""
    stored = Path(__file__).with_name("nanomancy-format-1.campaign.gz")
    (tmp_path / "old.campaign").write_bytes(gzip.decompress(stored.read_bytes()))
    with GM(tmp_path / "old.campaign") as gm:
        gm.play("""
            get Start nd -> 2
            get Foe bleeding -> 4
            hurt Kin 5
            get Kin hp -> 17
            fight Doc=2 Foe=1
            next ~ Doc may direct Foe's turn
            next ~ A save is due: resist Foe Immobile
            resist Foe Immobile dice=5 -> "failure"
            resist Foe Immobile dice=6 -> "success"
            end fight
            wait 1m
            get Foe stress -> 3
            get Foe light-wounds -> 5
            get Start nd -> 3
        """)
        gm.verify()
