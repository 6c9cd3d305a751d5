import pytest

from tests.shown import all_shown
from tests.support import GM, ROOT
from tracker.engine.sheets.overview import needs
from tracker.language.previews.preview import preview


@pytest.fixture
def gm(tmp_path):
    with GM.new(tmp_path / "test.campaign", game="eclipse-phase") as gm:
        gm.play("""
            character Kaya hp=35 armor=8/6 cog=10 int=13 ref=15 sav=10 som=20 wil=15 guns=60
            set Kaya insight=1 moxie=1 vigor=3 flex=1
            weapon Kaya pistol damage=2d10 ranged
            weapon Kaya knife damage=1d10
            character Thug hp=40 armor=4/5 fray=45 melee=50 som=15
        """)
        yield gm


def waiting(gm):
    return [need.answer for need in needs(gm.table)]


def test_derived_stats_round_halves_up(gm):
    gm.play("""
        get Kaya initiative -> "1d6+6"
        get Kaya wound-threshold -> 7
        get Kaya death-rating -> 53
        get Kaya lucidity -> 30
        get Kaya trauma-threshold -> 6
        get Kaya insanity-rating -> 60
        get Kaya som-check -> 60
        set Kaya synth=yes hp=38/38
        get Kaya wound-threshold -> 8
        get Kaya death-rating -> 76
        wait 2r
        get clock -> 6
    """)


@pytest.mark.parametrize(
    ("skill", "target"),
    [
        ("athletics", 20),
        ("free-fall", 20),
        ("fray", 30),
        ("perceive", 26),
        ("research", 13),
        ("psi", 15),
        ("pilot-space", 15),
        ("hardware-robotics", 10),
        ("wil", 45),
    ],
)
def test_a_missing_skill_defaults_to_its_aptitude(gm, skill, target):
    gm.play(f"odds test Kaya {skill} -> {(target + 1) / 100}")


def test_a_defaulted_skill_has_no_critical_success(gm):
    gm.play("""
        test Kaya melee dice=11 ~ melee: success
        test Kaya melee dice=00 ~ Not on the sheet, so 20
        test Kaya melee dice=22 ~ critical failure
        test Kaya som dice=11 ~ critical success
    """)


@pytest.mark.parametrize(
    ("target", "face", "result"),
    [
        (70, "32", "success"),
        (70, "34", "superior success"),
        (70, "67", "twice superior success"),
        (70, "66", "critical success"),
        (20, "67", "failure"),
        (20, "65", "superior failure"),
        (20, "32", "twice superior failure"),
        (20, "33", "critical failure"),
        (0, "00", "critical success"),
        (120, "99", "critical failure"),
    ],
)
def test_superior_and_critical_results(gm, target, face, result):
    assert gm(f"check Kaya {target} dice={face}").text.splitlines()[0].endswith(f": {result}")


def test_modifiers_total_at_most_sixty(gm):
    gm.play("""
        set Kaya wounds=5 traumas=2 guns=90
        get Kaya guns -> 30
        odds test Kaya guns bonus=20 -> 0.41
        test Kaya guns dc=15 !! bonus=-10
    """)


@pytest.mark.parametrize(
    ("dice", "winner"),
    [("41,38", "Kaya"), ("58,22", "Thug"), ("11,44", "Thug"), ("30,30", None), ("70,80", None)],
)
def test_opposed_tests(gm, dice, winner):
    assert gm(f"test Kaya guns vs=Thug:melee dice={dice}").value == winner


def test_the_books_gunfight(gm):
    gm.play("""
        character Jinx hp=30 guns=70 fray=60 flex=1
        weapon Jinx pistol skill=guns damage=2d10 ranged
        character Exhuman hp=40 armor=10/10 fray=60 melee=80 som=25
        weapon Exhuman claws skill=melee damage=2d10
        attack Exhuman by=Jinx extra=1d10 dice=96 -> "miss"
        flip flex dice=07,7,5,5,1,3 -> "hit"
        get Exhuman hp -> 29
        get Exhuman wounds -> 1
        resist Exhuman knockdown dice=09 -> "success"
        attack Jinx by=Exhuman bonus=-10 defense-bonus=20 dice=07,00 -> "miss"
    """)


def test_the_books_crevasses(gm):
    gm.play("""
        set Kaya free-fall=60
        test Kaya perceive pool=insight dice=46 -> "success"
        test Kaya free-fall dice=71 -> "failure"
        flip vigor -> "success"
        test Kaya free-fall dice=85
        flip vigor ~ Flipped to 58: superior success
        get Kaya vigor -> 1
        get Kaya insight -> 0
    """)


def test_one_point_a_test_from_a_pool_that_fits(gm):
    gm.play("""
        test Kaya guns pool=moxie !! Use vigor or flex
        test Kaya wil pool=vigor !! Use moxie or flex
        test Nobody guns pool=vigor !! No one called Nobody
        test Kaya guns pool=hp !! insight
        test Kaya guns pool=vigor dice=91
        flip vigor !! one is the limit
        test Kaya guns dice=91
        flip vigor
        upgrade flex !! one is the limit
        test Kaya guns dice=77
        flip flex !! same flipped
        get Kaya flex -> 1
    """)


def test_an_upgrade_adds_damage_or_softens_a_critical_failure(gm):
    gm.play("""
        attack Thug by=Kaya dice=40,90,2,3,1
        upgrade vigor dice=4 ~ twice superior success
        get Thug hp -> 35
        test Kaya guns dice=88
        upgrade vigor ~ Upgraded 88: failure
        test Kaya guns dice=87
        upgrade vigor !! Try: flip vigor
        test Kaya guns dice=44
        upgrade vigor !! already
    """)


def test_a_defender_can_flip(gm):
    gm.play("""
        set Thug vigor=1
        attack Thug by=Kaya dice=10,91,5,5 -> "hit"
        flip vigor who=Thug -> "miss"
        get Thug hp -> 40
    """)


def test_fray_is_halved_before_modifiers_and_melee_takes_the_better_skill(gm):
    gm.play("""
        set Thug wounds=1
        attack Thug by=Kaya dice=10,13 ~ fray/2 23-10[wounds] = 13: success
        attack Thug by=Kaya with=knife dice=10,40 ~ melee 50-10[wounds] = 40
        effect Thug Nimble fray=+10
        attack Thug by=Kaya dice=10,40 ~ fray 45
    """)


@pytest.mark.parametrize(
    ("condition", "result"),
    [
        ("Surprised", "hit"),
        ("Unconscious", "hit"),
        ("Immobilized", "hit"),
        ("Dazed", "miss"),
        ("Winded no-actions defends=+1", "miss"),
    ],
)
def test_who_can_defend(gm, condition, result):
    gm(f"effect Thug {condition}")
    assert gm("attack Thug by=Kaya dice=05,9,9").value == result


def test_a_critical_doubles_all_damage_before_armour(gm):
    gm.play("""
        attack Thug by=Kaya extra=1d10 dice=44,20,3,4,5 -> "critical"
        get Thug hp -> 21
        get Thug wounds -> 2
    """)


@pytest.mark.parametrize(
    ("weapon", "left"), [("", 35), ("kind=energy", 34), ("kind=fire ap", 32), ("ap", 33)]
)
def test_armour_meets_its_kind_and_is_halved_by_piercing(gm, weapon, left):
    gm.play(f"""
        weapon Kaya gun damage=10 ranged {weapon}
        attack Thug by=Kaya with=gun dice=10,90
        get Thug hp -> {left}
    """)


def test_the_odds_of_an_attack_are_exact(gm):
    def rank(face, target):
        return (face % 11 == 0, face) if face <= target else ()

    hits = sum(rank(a, 60) > rank(d, 23) for a in range(100) for d in range(100))
    gm.play(f"odds attack Thug by=Kaya -> {hits / 10_000}")


def test_conditions_reach_the_tests_that_they_name(gm):
    gm.play("""
        effect Kaya Stunned
        get Kaya guns -> 30
        get Kaya perceive -> 16
        odds test Kaya som -> 0.31
        odds test Kaya wil -> 0.36
        clear Kaya Stunned
        effect Thug Prone
        attack Thug by=Kaya with=knife dice=90 ~ 20+20[Prone] = 40
        attack Thug by=Kaya with=pistol dice=90 ~ guns 60: failure
        effect Kaya Poisoned save=som:-30
        resist Kaya Poisoned dice=31 -> "failure"
        resist Kaya Poisoned dice=30 -> "success"
    """)


def test_wounds_and_traumas_can_be_ignored_up_to_three(gm):
    gm.play("""
        set Kaya wounds=4 traumas=1
        get Kaya initiative -> "1d6+6-4-1"
        set Kaya ignore-wounds=1
        effect Kaya Grit 24h ignore-wounds=+3 ignore-traumas=+1
        get Kaya guns -> 50
    """)


def test_a_wound_calls_for_a_check_until_it_is_settled(gm):
    gm("hurt Kaya 13")
    assert waiting(gm) == ["resist Kaya Knockdown"]
    gm.play('resist Kaya knockdown dice=51\nget Kaya effects -> ["Prone"]')
    assert waiting(gm) == []
    gm("hurt Kaya 20")
    assert waiting(gm) == ["resist Kaya Knockout"]
    gm.play("""
        resist Kaya knockout dice=31
        get Kaya status -> "unconscious"
        test Kaya guns !! cannot act
        heal Kaya 1
        get Kaya status -> "ok"
    """)


def test_bleeding_out_costs_a_point_a_wound_each_turn_until_death(gm):
    gm("hurt Kaya 41")
    assert waiting(gm) == ["resist Kaya Bleed-out"]
    gm.play("""
        resist Kaya bleed-out dice=12 -> "failure"
        wait 3r
        get Kaya hp -> -15
        get Kaya status -> "unconscious"
        wait 1h
        get Kaya hp -> -20
        get Kaya wounds -> 5
        get Kaya status -> "dead"
    """)
    assert waiting(gm) == []


def test_one_who_bleeds_keeps_a_turn_and_care_stops_it(gm):
    gm.play("""
        fight Kaya=9 Thug=5
        hurt Thug 45
        resist Thug bleed-out dice=90
        next
        next
        get Thug hp -> -5
        heal Thug 1
        get Thug effects -> []
    """)


def test_a_synthmorph_does_not_bleed_and_dies_at_twice_its_durability(gm):
    gm.play("""
        set Kaya synth=yes
        hurt Kaya 69 direct
        get Kaya status -> "unconscious"
        get Kaya effects -> []
        hurt Kaya 1 direct
        get Kaya status -> "dead"
    """)


def test_stress_gives_traumas_one_gain_at_a_time(gm):
    gm.play("""
        gain Kaya stress 5
        gain Kaya stress 5
        get Kaya traumas -> 0
        hurt Kaya 13 kind=stress ~ resist Kaya acute-stress
        get Kaya traumas -> 2
        get Kaya hp -> 35
        set Kaya stress=29
        get Kaya traumas -> 2
        gain Kaya stress 1 ~ reached Lucidity
        gain Kaya stress 30 ~ Insanity Rating
        gain Thug stress 9 ~ set Thug wil=N
    """)


def test_the_game_plays_without_swarms(gm):
    gm.play("""
        systems drop swarms
        attack Thug by=Kaya dice=40,90,5,5,3
        get Thug wounds -> 1
        test Kaya guns dice=60 -> "success"
    """)


def test_a_swarm_is_a_very_large_target_and_a_nanoswarm_an_unseen_one(gm):
    gm.play("""
        deploy spy Eyes
        deploy engineer Masons
        attack Masons by=Kaya dice=90,50,9,9,1,1 ~ 60+30[very-large] = 90
        get Masons damage -> 1
        attack Eyes by=Kaya dice=90 ~ 60+30[very-large]-30[blind fire] = 60
        set Kaya nanovision=yes
        set Eyes size=small
        attack Eyes by=Kaya dice=90 ~ 60-10[small] = 50
        test Eyes perceive dice=11 ~ critical success
        test Eyes som !! strength
        deploy scout Hounds
        odds test Hounds medicine-forensics -> 0.61
    """)


def test_swarms_keep_their_own_armour_rules_and_wound_only_once(gm):
    gm.play("""
        deploy swarmanoid Legion
        engage Legion Kaya damage=8
        wait 1r
        get Kaya hp -> 27
        get Kaya wounds -> 1
        get Kaya guns -> 20
        disengage Legion
        deploy disassembler Eaters
        engage Eaters Thug ignore-armor
        wait 2r dice=5,4
        get Thug hp -> 31
        get Thug wounds -> 1
        disengage Eaters
        character Bot hp=20 synth=yes armor=9/9
        deploy saboteur Sab
        engage Sab Thug !! biological
        engage Sab Bot
        wait 4r dice=10
        get Bot hp -> 16
        get Bot wounds -> 1
    """)


def test_the_example_campaign_ends_in_mid_fight(tmp_path):
    with GM.new(tmp_path / "example.campaign") as gm:
        for line in (ROOT / "campaigns" / "eclipse-phase.txt").read_text("utf-8").splitlines():
            if line and not line.startswith("#"):
                text = gm(line).text
                assert "left over" not in text, line
                assert "The tracker rolled" not in text, line
        assert gm.table.fight.round == 2
        assert waiting(gm) == ["resist Warden Knockdown"]


def test_players_get_no_foes_numbers_nor_secret_effects(gm):
    gm.play("""
        set Kaya player=yes
        session One
        effect Thug Zork incoming-ranged=+10 secret
        attack Thug by=Kaya dice=40,90,9,9,1
        end session
    """)
    shown = all_shown(gm)
    assert "Thug takes 1 wound" in shown
    assert not [word for word in ("Zork", "threshold 8", "armour stops", "fray/2") if word in shown]


def test_get_gives_a_swarms_skill_as_it_is_tested(gm):
    gm.play("""
        deploy spy Motes infiltrate=50
        hurt Motes 3 kind=emp
        get Motes infiltrate -> 40
        get Motes perceive -> 50
        test Motes infiltrate dice=41 -> "failure"
        test Motes infiltrate dice=40 -> "success"
    """)


def test_a_multiplier_on_an_aptitude_takes_the_place_of_three(gm):
    gm.play("""
        character Brute hp=30 som=20 wounds=1 vigor=1 insight=1
        test Brute som*3 dice=1 ~ som*3 60-10[wounds] = 50
        test Brute @som*2 dice=1 ~ som*2 40-10[wounds] = 30
        test Brute som*2 pool=insight !! Use vigor or flex
    """)


def test_a_knockout_check_lapses_with_the_fight(gm):
    gm.play("""
        character Brute hp=30 som=20
        fight Brute=5
        hurt Brute 12
        get Brute effects -> ["Knockout", "Prone"]
        end fight
        get Brute effects -> ["Prone"]
    """)


def test_a_reputation_cannot_be_given_as_an_item(tmp_path):
    with GM.new(tmp_path / "reps.campaign", "eclipse-phase") as gm:
        gm.play("""
            character Bo
            give Bo c-rep 10 !! is a stat in this game
            gain Bo c-rep 10
            get Bo c-rep -> 10
        """)


def test_a_preview_gives_the_range_of_a_first_wound(tmp_path):
    with GM.new(tmp_path / "wounds.campaign", "eclipse-phase") as gm:
        gm.play(
            "character Kaya guns=60\ncharacter Thug hp=30\nweapon Kaya rifle damage=2d10 ranged"
        )
        assert "Thug wounds 0 → 0…3" in preview(gm.table, "attack Thug by=Kaya").parts


def test_setting_armour_and_recharging_say_what_happened_to_whom(tmp_path):
    with GM.new(tmp_path / "told.campaign", "eclipse-phase") as gm:
        gm.play("""
            character Kaya hp=30 vigor=0/3 player=yes
            set Kaya armor=9/8 ~ Kaya: armor 9/8
            rest short dice=2 ~ Kaya recharges 1d6: 2
        """)


def test_a_recharge_whose_dice_divide_rounds_to_the_nearest(tmp_path):
    with GM.new(tmp_path / "halved.campaign", "eclipse-phase") as gm:
        gm.play("""
            character Kaya hp=30 vigor=0/3 player=yes
            rules set eclipse-phase.recharge.short.points=1d6/2
            rest short dice=3 ~ Kaya recharges
            get Kaya vigor -> 2
        """)
