import pytest

from tests.support import GM
from tracker import campaign_files
from tracker.engine.sheets.overview import needs


@pytest.fixture
def gm(tmp_path):
    with GM.new(tmp_path / "d12.campaign", "nanomancy") as made:
        made.play("""
            character Kin player=yes hp=12 ment=2 field=kinetic athletics=3 init=+2
            character Doc player=yes hp=12 ment=2 field=physic
            character Foe hp=20 defense=8 perception=2
            weapon Kin,Foe club attack=+2 damage=1d6
        """)
        yield made


@pytest.mark.parametrize(
    ("face", "said"),
    [
        (1, "extreme failure"),
        (2, "failure"),
        (5, "failure"),
        (6, "success"),
        (10, "success"),
        (11, "extreme success"),
    ],
)
def test_a_check_has_the_extreme_results_of_a_cast(gm, face, said):
    reply = gm(f"check Foe perception dc=8 dice={face}")
    assert reply.text.splitlines()[0].endswith(f": {said}")
    assert reply.value == said.split()[-1]
    assert ("nanomancy.extreme-margin" in reply.text) == said.startswith("extreme")


def test_gifts_and_conditions_show_in_skills_that_the_sheet_lacks(gm):
    gm.play("""
        get Kin balance -> 2
        effect Kin Frightened
        get Kin athletics -> 3
        get Kin willpower -> -2
        odds check Kin athletics dc=10 -> 0.5
    """)


@pytest.mark.parametrize("effect", ["Bleeding rating=+3", "Wall blocks=+2", "Calm nanomancy=+1"])
def test_a_term_that_nanomancy_reads_is_not_called_idle(gm, effect):
    assert "No sheet has" not in gm(f"effect Foe {effect}").text


def test_a_rating_is_idle_on_anything_but_bleeding(gm):
    assert "No sheet has rating" in gm("effect Foe Prone rating=+3").text


def test_an_attack_is_a_d12_against_defense(gm):
    gm.play("""
        attack Foe by=Kin dice=5 -> "miss"
        attack Foe by=Kin dice=6,4 -> "hit"
        get Foe hp -> 16
        attack Doc by=Foe dice=5,1 ~ nanomancy.game.defense=7
        get Doc hp -> 11
    """)


def test_criticals_and_dying_are_off_until_the_gm_sets_them(gm):
    gm.play("""
        attack Foe by=Kin dice=12,4 -> "hit"
        get Foe hp -> 16
        hurt Kin 12
        get Kin status -> "down"
        get Kin effects -> []
    """)


def test_a_critical_hit_adds_the_critical_tables_damage(gm):
    gm.play("""
        rules set nanomancy.game.extreme-hits=yes
        attack Foe by=Kin dice=11,4 -> "critical"
        get Foe hp -> 15
        rules set nanomancy.critical-die=1d4
        weapon Kin club crit=9
        attack Foe by=Kin dice=9,4,3 -> "critical"
        get Foe hp -> 8
    """)


def test_conditions_reach_both_sides_of_an_attack(gm):
    gm.play("""
        cast Kin hold target=Foe result=success
        attack Foe by=Kin dice=4,1 -> "hit"
        effect Foe Blinded
        attack Kin by=Foe dice=8 -> "miss"
        effect Foe Stunned
        attack Kin by=Foe !! Stunned
    """)


def test_a_nanomancers_attacks_and_casts_share_the_actions(gm):
    gm.play("""
        fight Kin Foe dice=5,6 ~ Kin 7, Foe 6
        attack Foe dice=1
        cast Kin hold target=Foe !! has 2 left
    """)


def test_armor_lessens_all_but_piercing_and_unmitigated_damage(gm):
    gm.play("""
        set Kin armor=2
        attack Kin by=Foe dice=5,5
        get Kin hp -> 9
        weapon Foe club ap
        attack Kin by=Foe dice=5,5
        get Kin hp -> 4
        gain Kin stress 4
        cast Kin crush result=extreme-failure
        get Kin hp -> 3
    """)


def test_blows_give_wounds_once_the_gm_has_set_thresholds(gm):
    gm.play("""
        hurt Foe 5
        get Foe moderate-wounds -> 0
        rules set nanomancy.game.wound.light=2 nanomancy.game.wound.moderate=5
        hurt Foe 5
        hurt Foe 4
        hurt Foe 1
        get Foe moderate-wounds -> 1
        get Foe light-wounds -> 1
    """)


def test_a_foe_with_no_hp_is_down_and_passed_over(gm):
    gm.play("""
        fight Kin=3 Foe=2 Doc=1
        hurt Foe 20
        get Foe status -> "down"
        next ~ Doc to act
    """)


def test_a_players_character_is_dying_until_a_check_succeeds(gm):
    gm.play("""
        rules set nanomancy.game.dying-dc=7
        fight Foe=2 Doc=1
        hurt Doc 12
        get Doc status -> "dying"
        cast Doc exsanguinate target=Foe !! dying
    """)
    assert [need.answer for need in needs(gm.table)] == ["resist Doc Dying"]
    gm.play("next\nnext ~ A save is due")
    assert [need.answer for need in needs(gm.table)] == ["resist Doc Dying"]
    gm.play("""
        resist Doc Dying dice=4 -> "failure"
        resist Doc Dying dice=5 ~ 5+2[ND] = 7 vs 7
        get Doc status -> "down"
    """)
    assert needs(gm.table) == []


def test_healing_ends_dying_and_death_is_the_gms_to_say(gm):
    gm.play("""
        rules set nanomancy.game.dying-dc=7
        hurt Kin 14
        heal Kin 2
        get Kin status -> "dying"
        heal Kin 1
        get Kin status -> "ok"
        gain Kin light-wounds 1
        effect Kin Dead
        heal Kin 5 !! dead
        cast Doc knit-together target=Kin result=success ~ who is dead
        get Kin light-wounds -> 1
    """)


def test_the_game_can_be_played_without_nanomancy(tmp_path):
    with GM.new(tmp_path / "mundane.campaign", "nanomancy") as gm:
        gm.play("""
            systems drop nanomancy
            character Rat count=2 hp=9 field=burner
            weapon Rat-1 teeth damage=1 crit=12
            fight Rat-1=2 Rat-2=1
            attack Rat-2 dice=12 -> "critical"
            get Rat-2 hp -> 7
        """)


def test_the_example_campaign_stops_in_mid_fight(tmp_path):
    campaign_files.play_example("nanomancy", tmp_path / "demo.campaign")
    with GM(tmp_path / "demo.campaign") as gm:
        assert gm.table.fight.round == 2
        gm.play(
            'get Brick effects -> ["Immobile"]\nget Magister bleeding -> 4\nget Foundry nd -> 2'
        )
        gm.verify()


def test_attack_is_one_of_the_games_stats(gm):
    assert "your own" not in gm("character Thug attack=2").text


def test_the_dying_cannot_rest_until_their_check_is_settled(gm):
    gm.play("""
        rules set nanomancy.game.dying-dc=7
        character Juno player=yes hp=5
        hurt Juno 6
        rest Juno long !! resist Juno Dying
        resist Juno Dying dice=8
        rest Juno long
    """)


def test_healing_casts_give_back_hit_points_by_default(gm):
    gm.play("""
        hurt Foe 15
        cast Doc knit-together target=Foe result=success ~ nanomancy.game.heal.moderate=2
        get Foe hp -> 9
        cast Doc regenerative-cloud target=Foe actions=2 result=success
        wait 2r
        get Foe hp -> 11
        spend Doc stress 7
        cast Doc knit-together target=Foe result=extreme-success
        get Foe hp -> 20
    """)


def test_bleeding_deals_its_rating_until_a_save_ends_it(gm):
    gm.play("""
        cast Doc exsanguinate target=Foe result=success
        wait 2r ~ nanomancy.bleeding.damage=1
        get Foe hp -> 14
        resist Foe Bleeding dice=7 -> "success"
        wait 2r
        get Foe hp -> 14
    """)


def test_armor_counts_once_against_a_blow_of_two_kinds(gm):
    gm.play("set Foe armor=3\nhurt Foe 2[cold]+4[fire]\nget Foe hp -> 17")


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("weapon Kin club crit=19", "never shows"),
        ("weapon Kin axe damage=1d8/x3", "multiplies nothing"),
        ("weapon Kin club attack=+9/+4", "one bonus"),
        ("set Foe defense=+2", "could mean 10 or 2"),
        ("set Start nd=+1", "not raise it"),
    ],
)
def test_a_value_that_would_be_misread_is_refused(gm, line, refusal):
    gm.refuses(line, refusal)


def test_a_wait_stops_for_a_bleeding_players_save(gm):
    gm.play("""
        cast Doc knit-together target=Kin result=failure
        wait 1h ~ resist Kin Bleeding
        get Kin hp -> 11
    """)
