import pytest

from tests.support import GM, ROOT
from tracker.engine.sheets.overview import needs


@pytest.fixture
def gm(tmp_path):
    with GM.new(tmp_path / "gamma.tracker", game="gamma-world") as gm:
        gm.play("""
            character Tick player=yes hp=22 level=3 str=14 dex=16 con=12 ac=16 fort=3 ref=5 hide=9
            weapon Tick rifle attack=+7 damage=2d10 ranged
            weapon Tick axe attack=+4 damage=1d8+2 crit=19
            character Hulk hp=60 defense=15
            weapon Hulk club attack=+5 damage=1d6
        """)
        yield gm


def waiting(gm):
    return [need.answer for need in needs(gm.table)]


def test_what_a_sheet_lacks_follows_from_its_scores(gm):
    gm("character Pip str=7 dex=15 con=9 int=18 wis=12 cha=3 bab=2")
    expected = {"str-mod": -2, "defense": 12, "fort": -1, "ref": 2, "will": 1, "climb": -2}
    expected |= {"knowledge-history": 4, "bluff": -4, "melee-attack": 0, "ranged-attack": 4}
    assert {name: gm.get(f"Pip {name}") for name in expected} == expected
    gm.play("""
        check Pip int dc=15 dice=11 -> "success"
        check Pip spot dc=15 dice=13 ~ Not on the sheet, so 1: Pip's spot
        fight Pip dice=10 ~ Order: Pip 12
    """)


def test_a_change_to_a_score_carries_through_to_totals(gm):
    gm.play("""
        effect Tick Exhausted
        get Tick defense -> 13
        get Tick reflex -> 2
        get Tick hide -> 6
        get Tick fortitude -> 3
        attack Hulk by=Tick with=rifle dice=10 -> "miss"
        attack Hulk by=Tick with=rifle dice=11,5,5 -> "hit"
        get Hulk hp -> 50
        attack Hulk by=Tick with=axe dice=13 -> "miss"
        attack Hulk by=Tick with=axe dice=14,5 -> "hit"
        get Hulk hp -> 46
    """)


def test_damage_that_names_strength_counts_a_change_once(gm):
    gm.play("""
        weapon Tick fist attack=+9 damage=1d4+@str-mod
        effect Tick Fatigued
        attack Hulk by=Tick with=fist dice=15,4
        get Hulk hp -> 55
    """)


def test_a_usual_attack_has_no_asides(gm):
    text = gm("attack Hulk by=Tick dice=12,3,4").text
    assert "Assumed" not in text
    assert "Not on the sheet" not in text


def test_naturals_count_on_attacks_and_saves_only(gm):
    gm.play("""
        attack Hulk by=Tick bonus=30 dice=1 -> "miss"
        attack Hulk by=Tick bonus=-30 dice=20,2,1,1 -> "hit"
        attack Hulk by=Tick bonus=30 dice=t38 -> "miss"
        save Tick reflex dc=2 dice=1 -> "failure"
        save Tick reflex dc=40 dice=20 -> "success"
        check Tick hide dc=2 dice=1 -> "success"
        check Tick hide dc=40 dice=20 -> "failure"
        odds attack Hulk by=Tick bonus=30 -> 0.95
    """)


def test_a_confirmed_threat_rolls_damage_twice_and_extra_dice_once(gm):
    gm.play("""
        attack Hulk by=Tick with=axe dice=18,1 -> "hit"
        attack Hulk by=Tick dice=19,10,1 -> "hit"
        attack Hulk by=Tick defense-bonus=9 dice=19 -> "miss"
        get Hulk hp -> 54
        attack Hulk by=Tick extra=1d6 dice=19,11,1,2,6 -> "critical"
        get Hulk hp -> 41
        set Hulk immune=criticals
        attack Hulk by=Tick dice=20,1 -> "hit"
    """)


def test_a_hit_deals_at_least_one_before_defences(gm):
    gm.play("""
        weapon Tick twig attack=+20 damage=1d2-5
        attack Hulk by=Tick with=twig dice=10,1
        get Hulk hp -> 59
        set Hulk dr=1
        attack Hulk by=Tick dice=10,1
        get Hulk hp -> 59
    """)


@pytest.mark.parametrize(
    ("blow", "lost"),
    [
        ("10", 7),
        ("2", 0),
        ("10 slashing", 7),
        ("10 fire", 6),
        ("10 electricity", 10),
        ("10 cold", 0),
        ("10 acid", 0),
        ("10 cold direct", 10),
    ],
)
def test_reduction_resistance_and_immunity(gm, blow, lost):
    gm.play(f"set Hulk dr=3 resist-fire=4 immune=cold,Acid\nhurt Hulk {blow}")
    assert gm.get("Hulk hp") == 60 - lost


def test_an_effect_can_give_resistance(gm):
    gm.play("effect Hulk Warded resist-fire=+5\nhurt Hulk 8 fire\nget Hulk hp -> 57")


@pytest.mark.parametrize(
    ("hp", "status"), [(1, "ok"), (0, "disabled"), (-1, "dying"), (-9, "dying"), (-10, "dead")]
)
def test_status_follows_hit_points(gm, hp, status):
    gm(f"hurt Hulk {60 - hp}")
    assert gm.get("Hulk status") == status
    assert gm.campaign.execute("attack Tick by=Hulk").ok == (status == "ok")


def test_the_dying_save_as_their_turn_ends_and_wait_in_needs_you(gm):
    gm.play("fight Hulk=10 Tick=5\nhurt Tick 24\nnext")
    assert waiting(gm) == ["aid Tick"]
    gm.play("next dice=16\nget Tick hp -> -3\nnext\nnext dice=17 ~ Tick is stable")
    assert waiting(gm) == []
    gm.play('hurt Tick 1\nget Tick status -> "dying"')


def test_outside_a_fight_the_dying_save_each_round_and_a_death_stops_the_wait(gm):
    gm.play("""
        hurt Tick 29
        temp Tick 5
        wait 1h dice=2,2,2 ~ Tick is dead
        get clock -> 18
        heal Tick 5 !! cannot be healed
    """)
    assert waiting(gm) == []


def test_healing_stabilises_until_the_next_fall(gm):
    gm.play("""
        hurt Tick 27
        heal Tick 1
        get Tick status -> "stable"
        wait 1m
        heal Tick 5
        get Tick status -> "ok"
        set Tick hp=-2
        get Tick status -> "dying"
    """)


def test_first_aid_stabilises(gm):
    gm.play("""
        aid Tick by=Hulk !! not dying
        hurt Tick 25
        aid Tick !! Add by=WHO
        aid Tick by=Hulk dice=14 -> "failure"
        aid Tick by=Hulk dice=15 -> "success"
        get Tick status -> "stable"
    """)


def test_no_constitution_left_is_death(gm):
    gm.play('pool Tick con-damage 12\nget Tick status -> "dead"')


def test_massive_damage_is_a_hit_for_more_than_constitution(gm):
    gm.play("set Tick hp=90/90\nhurt Tick 12\nhurt Hulk 40")
    assert waiting(gm) == []
    gm.play("hurt Tick 13\nhurt Tick 13")
    assert len(waiting(gm)) == 2
    gm.play("""
        resist Tick massive-damage dice=12 -> "success"
        get Tick hp -> 52
        resist Tick massive-damage dice=11 -> "failure"
        get Tick hp -> -1
        audit Tick hp ~ massive damage
    """)
    assert waiting(gm) == ["aid Tick"]


def test_a_save_against_massive_damage_lapses_when_its_bearer_falls(gm):
    gm.play("hurt Tick 13\nhurt Tick 14\nresist Tick massive-damage !! no save")


def test_a_feat_can_raise_the_threshold(gm):
    gm.play("set Tick mas=15\nhurt Tick 15\nget Tick effects -> []")


@pytest.mark.parametrize(("level", "faces"), [(7, "3"), (8, "1,3"), (14, "3,1"), (15, "1,2,3")])
def test_an_action_point_adds_the_best_of_its_dice(gm, level, faces):
    gm.play(f"""
        set Tick level={level} action-points=2
        check Tick hide dc=15 dice=3 -> "failure"
        boost dice={faces} -> "success"
        get Tick action-points -> 1
    """)


def test_one_action_point_a_round(gm):
    gm.play("""
        set Tick action-points=2
        fight Tick=10 Hulk=5
        check Tick hide dc=30
        boost
        next
        save Tick reflex dc=30
        boost !! this round
        next
        save Tick reflex dc=30
        boost
        get Tick action-points -> 0
    """)


def test_a_boost_leaves_the_natural_face_as_it_fell(gm):
    gm.play("""
        set Tick action-points=5
        attack Hulk by=Tick bonus=5 dice=1
        boost dice=6 -> "miss"
        wait 1r
        attack Hulk by=Tick defense-bonus=8 dice=t21 -> "miss"
        boost dice=6,1,1 -> "hit"
        wait 1r
        roll 2d6 by=Tick dc=9
        boost !! d20
    """)


@pytest.mark.parametrize(
    ("effects", "defense"),
    [
        ("Stunned", 11),
        ("Cowering", 11),
        ("Flat-footed", 13),
        ("Stunned Flat-footed", 11),
        ("Entangled", 14),
        ("Entangled Stunned", 11),
        ("Fatigued Exhausted", 13),
        ("Blinded", 9),
        ("Helpless", 5),
        ("Paralyzed Unconscious", 5),
    ],
)
def test_conditions_change_defense(gm, effects, defense):
    for name in effects.split():
        gm(f"effect Tick {name}")
    assert gm.get("Tick defense") == defense


def test_a_dexterity_penalty_stays_when_the_bonus_is_lost(gm):
    gm.play("character Slug dex=6\neffect Slug Stunned\nget Slug defense -> 6")


def test_prone_depends_on_the_reach_of_the_attack(gm):
    gm.play("""
        effect Hulk Prone
        attack Hulk by=Tick with=rifle dice=11 -> "miss"
        attack Hulk by=Tick with=axe dice=7,1 -> "hit"
        attack Tick by=Hulk dice=14 -> "miss"
    """)


def test_shaken_reaches_skills_saves_and_casts_but_not_ability_checks(gm):
    gm.play("""
        set Tick nanounits=50/50 concentration=5
        effect Tick Shaken
        get Tick hide -> 7
        get Tick craft-chemical -> -2
        get Tick will -> -2
        check Tick str dc=12 dice=10 -> "success"
        cast Tick flight dice=11 -> "no-activation"
    """)


def test_every_condition_can_be_borne_by_a_bare_sheet(gm):
    for name in gm.table.condition_names():
        gm(f"effect Hulk {name}")
    assert gm.get("Hulk defense") == 1


def test_the_example_campaign_stops_in_mid_fight(tmp_path):
    script = (ROOT / "campaigns" / "gamma-world.txt").read_text("utf-8").splitlines()
    with GM.new(tmp_path / "example.tracker") as gm:
        replies = [gm(line).text for line in script if line and not line.startswith("#")]
        assert (gm.get("round"), gm.get("turn"), gm.get("Warlord hp")) == (2, "Vex", 34)
    assert not [text for text in replies if "Not on the sheet" in text or "left over" in text]


def test_ability_damage_carries_through_and_does_not_heal_in_short_waits(gm):
    gm.play("gain Tick dex-damage 4\nwait 23h\nwait 23h\nget Tick defense -> 14")


def test_attacking_in_non_combat_flight_gets_a_reminder(gm):
    gm.play("""
        set Tick nanounits=50/50
        cast Tick flight dice=20,20
        attack Hulk by=Tick ~ allows no fighting
    """)


def test_the_immune_do_not_catch_fire_and_the_dead_are_not_cast_upon_to_heal(gm):
    gm.play("""
        set Tick nanounits=50/50 bab=20
        set Hulk immune=fire
        cast Tick plasma-blast with=fire target=Hulk dice=20,20
        get Hulk effects -> []
        hurt Hulk 70
        cast Tick tissue-repair target=Hulk dice=1 !! cannot be healed
    """)


@pytest.mark.parametrize(("temp", "hp"), [(8, 27), (20, 30)])
def test_what_temporary_hit_points_take_counts_toward_massive_damage(gm, temp, hp):
    gm.play(f"""
        character Ox hp=30 con=10 resist-fire=5
        temp Ox {temp}
        hurt Ox 16 kind=fire
        get Ox hp -> {hp}
        resist Ox massive-damage dice=15 -> "success"
        temp Ox 20
        hurt Ox 15 kind=fire
        resist Ox massive-damage !! no save
    """)


def test_an_initiative_with_no_sign_is_the_modifier(gm):
    gm.play("character Ox init=3\nfight Ox dice=10 ~ Order: Ox 13")


def test_a_bare_d20_that_someone_rolled_can_be_boosted(gm):
    gm.play("""
        character Ox action-points=1
        check Ox climb dc=10 dice=9
        roll 1d20+2 by=Ox dice=5
        roll 1d6 by=Ox
        boost dice=4 -> 11
    """)


def test_a_reply_names_a_missing_stat_and_not_its_inputs_too(gm):
    gm("character Ox")
    assert gm("check Ox fort dc=5").text.splitlines()[2:] == [
        "Not on the sheet, so 0: Ox's fortitude"
    ]


def test_one_conditions_parts_are_shown_as_one(gm):
    gm.play("character Ox dex=16\neffect Ox Stunned\nwhy Ox defense ~ 13-5[Stunned] = 8")


def test_a_fall_is_told_once_in_the_games_word(gm):
    gm("character Ox hp=3 player=yes")
    assert gm("hurt Ox 30").text.splitlines()[1:-1] == ["Ox is dead"]


def test_all_who_are_passed_over_are_named_in_one_line(gm):
    gm.play("""
        character Rat hp=1 count=4
        fight Rat-1=4 Rat-2=3 Rat-3=2 Rat-4=1
        hurt Rat-2,Rat-3 20
        next ~ Passed over, as down: Rat-2, Rat-3
    """)


def test_a_collapse_says_once_how_they_are(gm):
    gm.play("""
        character Hero player=yes hp=10
        character Mook hp=10
    """)
    for name in ("Hero", "Mook"):
        assert gm(f"collapse {name}").text.count(f"{name} is dying") == 1


def test_a_dying_mook_needs_nobody_and_a_wait_tells_only_how_it_ends(gm):
    gm.play("""
        character Grunt count=2 hp=5
        character Warlord hp=5
        hurt Grunt-*,Warlord 13
    """)
    assert [need.answer for need in needs(gm.table)] == ["aid Warlord"]
    gm("aid Warlord already")
    told = gm("wait 2r dice=5,5,20,5").text
    assert "Grunt-1 is stable" in told
    assert "Grunt-2 is dead" in told
    assert "1d20" not in told
