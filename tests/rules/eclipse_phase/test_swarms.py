import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.shown import all_shown
from tests.support import GM
from tracker.engine.sheets.overview import needs
from tracker.rules.eclipse_phase.swarms.state import Swarm


def test_units_movement_and_volume(gm):
    gm.play("""
        deploy swarmanoid Big ware="mesh inserts"
    """)
    assert "swarm-deployed" in gm.topics()
    gm.play("""
        get Big dr -> 100
        show Big ~ movement 2/8 · volume up to 500 m³
        deploy spy Eyes medium=vacuum
        show Eyes ~ 0.5/2, crawling in vacuum
        order Eyes Watch the door
        get Eyes orders -> "Watch the door"
        deploy spi X !! Did you mean spy?
        deploy Eyes !! already out
    """)


def test_attrition_is_summed_across_recalls(gm):
    gm.play("""
        deploy spy Eyes environment=extreme
        wait 11h59m
        recall Eyes
        engage Eyes !! stowed or recalled
        wait 1w
        deploy Eyes
        wait 11h59m
        get Eyes damage -> 0
        wait 1m
        get Eyes damage -> 20
        wait 1w ~ Stopped after 1d
        get Eyes status -> "disabled"
        wait rest through
        get Eyes damage -> 60
        recall Eyes !! destroyed
    """)


def test_wind_and_heat(gm):
    gm.play("""
        deploy spy Eyes
        set Start wind=60
        wait 1m
        set Start wind=61 temperature=36 ~ Eyes is in heat
        wait 2r dice=3,4
        get Eyes damage -> 7
    """)


def test_a_hive_stores_one_swarm_and_uses_its_feedstock(gm):
    gm.play("""
        hive Nest feedstock=40
        grow Nest spy Eyes
        grow Nest spy More !! full, with Eyes
        character Eyes !! taken
        wait 2h ~ Eyes is grown
        get Eyes status -> "stowed"
        deploy spy Other hive=Nest damage=22
        recall Other !! recall Other canister
        recall Other canister
        wait 5h ~ out of feedstock
        get Other damage -> 7
        deploy Eyes
        grow Nest spy More !! has 0 feedstock
    """)


@pytest.mark.parametrize(
    ("blow", "damage", "penalty"),
    [
        ("", 1, 0),
        ("40", 1, 0),
        ("7 kind=area", 4, 0),
        ("7 kind=plasma", 4, 0),
        ("8 kind=collision", 4, 0),
        ("kind=adhesive dice=1,2,3", 6, -10),
        ("kind=freezer dice=2,3,4", 9, -10),
    ],
)
def test_damage_by_kind(gm, blow, damage, penalty):
    gm.play(
        f"deploy spy Eyes\nhurt Eyes {blow}\nget Eyes damage -> {damage}\nget Eyes penalty -> {penalty}"
    )


def test_other_systems_attacks_obey_the_swarm_rules(gm):
    gm.play("""
        deploy spy Eyes
        character Vex level=1 bab=30 field=burner nanounits=50/50 hp=9
        cast Vex plasma-blast target=Eyes dice=20,20,3,3,3,3,3
        get Eyes damage -> 8
        cast Vex static-burst target=Eyes dice=7,1,1,1
        get Eyes damage -> 12
        get Eyes penalty -> -10
        cast Vex nullify result=success
        get Eyes penalty -> 0
        group Both Vex Eyes
        hurt Both 4 kind=area
        get Eyes damage -> 10
        get Vex hp -> 5
        effect Eyes Prone !! immune
    """)


def test_scouts_and_spies_test_their_skills_with_the_penalty(gm):
    gm.play("""
        deploy scout Hounds
        deploy spy Eyes
        test Hounds forensics dice=60 ~ superior success
        test Hounds chemistry dice=61 -> "failure"
        test Hounds perceive !! Known: chemistry, forensics
        hurt Eyes 1 kind=emp
        hurt Eyes 1 kind=emp
        test Eyes perceive dice=41 -> "failure"
        test Eyes perceive bonus=30 dice=67 ~ twice superior success
        test Eyes 0 dice=00 ~ critical success
        test Eyes 200 dice=99 ~ critical failure
        odds test Eyes perceive -> 0.41
    """)


def test_disassemblers(gm):
    gm.play("""
        character Synth hp=30 wound-threshold=5 armor=1/5
        character Suit hp=30 armor=3/3 sealed=yes
        deploy disassembler Eaters
        engage Eaters Synth
        wait 1r dice=5
        get Synth armor.energy -> 0
        get Synth armor.kinetic -> 1
        engage Eaters Synth,Suit ignore-armor
        wait 2r dice=3,2
        get Synth armor.kinetic -> 1
        get Synth wounds -> 1
        get Suit hp -> 30
        get Suit armor.kinetic -> 1
        get Eaters damage -> 5
        fight Synth=1
        end fight ~ Eaters is still engaged with Synth, Suit
    """)


def test_guardians_share_one_roll_and_give_back_only_what_they_took(gm):
    gm.play("""
        deploy guardian A damage=3
        deploy guardian B
        character Vex
        engage A Vex !! only swarms
        engage A B
        engage B A
        wait 1h dice=10,10,2 ~ Stopped after 18s
        get A status -> "disabled"
        get B damage -> 22
        wait rest
        release A
        get A damage -> 3
        get B damage -> 0
    """)


def test_fixers(gm):
    gm.play("""
        rules set swarms.fixed-damage=yes
        character Bot hp=10/20 wounds=4
        hive Nest
        deploy fixer Fix hive=Nest
        engage Fix Bot ~ +30
        wait 5h
        get Bot hp -> 10
        adjust Bot wounds 3
        engage Fix Bot scan
        wait 2h
        get Bot hp -> 16
        wait 1d
        get Bot wounds -> 3
        wait 1h
        get Bot wounds -> 2
        wait 1w ~ as good as new
    """)


def test_saboteurs(gm):
    gm.play("""
        character Bot hp=40 wound-threshold=3 armor=9/9
        deploy saboteur Sab
        deploy spy Eyes
        engage Sab Eyes !! no effect on another swarm
        engage Sab Bot
        wait 8r dice=49,50
        get Bot wounds -> 1
        wait 1h dice=1,1,1,1 ~ incapacitated
        get Bot hp -> 25
        get Bot wounds -> 5
    """)


def test_pushers(gm):
    gm.play("""
        character Guard count=6
        set Guard-1 sealed=yes
        deploy pusher Gnats payload=Twitch
        engage Gnats Guard-1,Guard-2
        wait 1m
        get Gnats doses -> 4
        get Guard-1 effects -> []
        get Guard-2 effects -> ["Twitch"]
        set Guard-1 sealed=no
        wait 1r
        engage Gnats Guard-3,Guard-4,Guard-5,Guard-6
        wait 1m ~ out of doses
        get Guard-6 effects -> []
        get Gnats damage -> 5
    """)


def test_proteans(gm):
    gm.play("""
        deploy protean Seed
        engage Seed !! blueprint=
        set Seed blueprint=Rifle complexity=moderate
        engage Seed
        wait 1d ~ Seed has finished: assembling Rifle
        get clock -> 28800
    """)


def test_taggants(gm):
    gm.play("""
        character Thief
        deploy taggant Dust
        wait 90m
        engage Dust Thief
        rename Thief Fox
        get Dust tagged -> ["Fox"]
        show Dust ~ Fox Start, Day 1 01:30:00
    """)


@pytest.mark.parametrize("kind", ["cleaner", "engineer", "gardener"])
def test_tasks(gm, kind):
    gm.play(f"""
        deploy {kind} Crew
        engage Crew task="The east wing" time=2h
        wait 119m
        get Crew doing -> "The east wing"
        wait 1m ~ Crew has finished: The east wing
        get Crew doing -> null
    """)


def test_a_microswarm_attack_blinds_and_passes_unsealed_armour(gm):
    gm.play("""
        character Open hp=9 armor=5/5
        character Shut hp=9 armor=5/2 sealed=yes
        deploy spy Eyes
        engage Eyes Open attack !! nanoswarm
        deploy swarmanoid Big
        engage Big Open,Shut damage=1d6
        wait 1r dice=3
        get Open hp -> 6
        get Shut hp -> 8
        get Open effects -> ["Blinded"]
        get Big damage -> 2
        remove Big
        get Open effects -> []
    """)


@settings(max_examples=40)
@given(
    damage=st.integers(0, 49),
    moves=st.lists(st.tuples(st.booleans(), st.integers(0, 9), st.integers(1, 24)), max_size=12),
)
def test_splits_and_merges_conserve_everything(tmp_path_factory, damage, moves):
    with GM.new(tmp_path_factory.mktemp("split") / "s.campaign") as gm:
        gm(f"deploy pusher S damage={damage}")
        for number, (splits, pick, size) in enumerate(moves):
            names = [swarm.name for swarm in gm.table.things(Swarm)]
            one, other = names[pick % len(names)], names[size % len(names)]
            gm.campaign.execute(
                f"split {one} S{number} dur={size}" if splits else f"merge {one} {other}"
            )
            names = [swarm.name for swarm in gm.table.things(Swarm)]
            totals = [
                sum(gm.get(f"{name} {field}") for name in names)
                for field in ("dur", "dr", "damage", "doses")
            ]
            assert totals == [25, 50, damage, 5]


@pytest.mark.parametrize(
    ("between", "damage"),
    [
        ("split S T dur=10\nrelease G", {"G": 0, "S": 0, "T": 0}),
        ("split G H dur=10\nrelease H", {"G": 7, "H": 0, "S": 7}),
        ("split S T dur=10\nmerge T S\nrelease G", {"G": 0, "T": 0}),
        ("disengage G\nheal S 9\nhurt S 20 kind=fire\nrelease G", {"G": 0, "S": 10}),
        ("engage S G\nwait 1r\nrelease S\nwait 5r", {"G": 0, "S": 0}),
    ],
)
def test_release_follows_the_tangled_mites(gm, between, damage):
    gm.play("rules set swarms.fixed-damage=yes\ndeploy guardian G\ndeploy guardian S")
    gm.play(f"engage G S\nwait 2r\n{between}")
    assert {name: gm.get(f"{name} damage") for name in damage} == damage


@pytest.mark.parametrize(
    "escape",
    ["remove S", "go Far S", "hurt S 60 kind=area", "recall S\nwait 1m dice=1,1,1,1,1,1,1,1,1,1"],
)
def test_a_swarm_drops_a_target_that_it_cannot_reach(gm, escape):
    gm.play(
        f"place Far\ndeploy guardian G\ndeploy spy S\nengage G S\n{escape}\nget G doing -> null"
    )


def test_resizing_and_splitting_keep_a_swarm_consistent(gm):
    gm.play("""
        deploy spy E
        emp 1 target=E dice=1,1,1
        recall E
        split E F dur=2
        get F penalty -> 0
        wait 1m
        get F status -> "stowed"
        set E dur=46
        get E dr -> 92
        get E damage -> 3
    """)


def needs_of(gm):
    return [need.answer for need in needs(gm.table)]


def test_a_swarm_attack_wounds_blow_by_blow(gm):
    gm.play("""
        character Okoro hp=40 wound-threshold=8
        deploy swarmanoid Legion
        engage Legion Okoro damage=2d10
        wait 3r dice=9,9,3,4,3,4
        get Okoro wounds -> 2
        gain Legion wounds 1 !! immune to wounds
    """)


def test_the_share_of_area_damage_is_a_rule(gm):
    gm.play("""
        rules set swarms.area-damage.divisor=4
        deploy spy Eyes
        hurt Eyes 10 kind=fire
        get Eyes damage -> 3
    """)


def test_the_heat_is_mentioned_once(gm):
    gm.play("place Kiln temperature=50\ncharacter Vex place=Kiln")
    assert gm("deploy spy Eyes owner=Vex temperature=60").text.count("in heat") == 1


def test_pushers_dose_the_living_and_fixers_and_saboteurs_work_on_machines(gm):
    gm.play("""
        character Bot hp=5/9 synth=yes
        character Vex hp=5/9 synth=no wound-threshold=2
        character Other hp=9
        hive Nest
        deploy pusher Gnats
        deploy fixer Fix
        deploy saboteur Sab
        engage Gnats Bot !! a machine
        engage Gnats Nest !! a machine
        engage Fix Vex !! biological
        engage Sab Vex !! biological
        engage Gnats Other ~ taken to be biological
        engage Fix Vex force
        wait 1h dice=3
        get Vex hp -> 8
    """)


def test_sabotage_incapacitates_until_a_wound_is_repaired(gm):
    gm.play("""
        character Bot hp=40 wound-threshold=1 wounds=4 synth=yes
        deploy saboteur Sab
        engage Sab Bot
        wait 1r dice=1
        test Bot 50 !! cannot act
        spend Bot wounds 1
        test Bot 50 dice=1 -> "success"
    """)


def test_fixers_aid_only_the_repair_of_what_they_cannot_mend(gm):
    gm.play("""
        character Bot hp=10/20 wounds=4 synth=yes
        character Vex hardware-robotics=40 guns=40
        deploy fixer Fix
        engage Fix Bot
        odds repair Vex Bot -> 0.71
        odds test Vex hardware-robotics -> 0.41
        test Vex hardware-robotics ~ repair Vex Bot hardware-robotics
        repair Vex Bot guns !! a test of Hardware
        character Car hp=10/20 synth=yes
        odds repair Vex Car -> 0.41
        adjust Bot wounds 3
        odds repair Vex Bot -> 0.41
    """)


def test_outrunning_a_swarm_is_a_ref_check(gm):
    gm.play("""
        place Far
        character Vex hp=20 ref=15
        deploy disassembler Eaters
        engage Eaters Vex
        outrun Vex Eaters dice=46 ~ carries part of Eaters
        get Eaters doing -> "eating Vex"
        outrun Vex Eaters dice=45 -> "success"
        get Eaters doing -> null
        engage Eaters Vex
        go Far Vex ~ outrun Vex Eaters
    """)


def test_complex_orders_take_a_program_test(gm):
    gm.play("""
        character Vex program=50
        deploy spy Eyes
        program Vex Eyes orders="Follow the chief" dice=50 -> "success"
        program Vex Eyes orders="Dance" bonus=-10 dice=41 -> "failure"
        get Eyes orders -> "Follow the chief"
    """)


def test_a_swarm_spread_past_its_volume_takes_the_penalty_that_the_gm_gives(gm):
    gm.play("deploy spy Eyes volume=250")
    assert needs_of(gm) == []
    gm.play("set Eyes volume=251 ~ spread past 250")
    assert needs_of(gm) == ["set Eyes attenuation=10"]
    gm.play("""
        set Eyes attenuation=20
        get Eyes perceive -> 40
        get Eyes initiative -> "1d20-2"
        set Eyes volume=100
        get Eyes perceive -> 60
        recall Eyes time=5m
        wait 4m
        get Eyes status -> "active"
    """)
    assert needs_of(gm) == []


def test_a_swarm_lifts_half_a_kilogram(gm):
    gm.play("deploy engineer Masons load=500\nset Masons load=501 !! at most 500 grams")


def test_a_guardian_notices_an_unauthorised_swarm_at_its_place(gm):
    gm.play("""
        place Far
        character Vex
        deploy guardian Wardens owner=Vex
        deploy spy Own owner=Vex
        deploy spy Guest authorized=yes
        deploy spy Eyes place=Far
    """)
    assert needs_of(gm) == []
    gm.play("go Start Eyes ~ Wardens notices Eyes")
    assert needs_of(gm) == ["engage Wardens Eyes"]
    gm("engage Wardens Eyes")
    assert needs_of(gm) == []
    gm.play("deploy scout Hounds ~ engage Wardens Eyes,Hounds")


def test_a_target_elsewhere_is_refused_unless_forced(gm):
    gm.play("""
        place Far
        character Bot hp=9 place=Far
        deploy disassembler Eaters
        engage Eaters Bot !! force overrules
        engage Eaters Bot force
        wait 1r dice=4
        get Bot hp -> 5
    """)


def test_what_a_hidden_hive_deploys_is_hidden(gm):
    gm.play("hive Nest secret\ndeploy spy Zork hive=Nest\nget Zork hidden -> true")


@pytest.mark.parametrize(
    "lines",
    [
        'deploy engineer S owner=Vex\nengage S task="Bury Zork" secret\nwait 2h',
        'deploy engineer S owner=Vex\nengage S task="Bury Zork" secret\ndisengage S',
        "deploy protean S owner=Vex\nset S blueprint=Zork secret\nengage S\nwait 3h",
        "deploy pusher S owner=Vex\nset S payload=Zork secret\nsplit S T dur=10\nengage T Vex\nwait 1m",
        "deploy spy S owner=Vex\nsplit S Zork dur=10 secret\nmerge S Zork",
        "deploy spy S owner=Vex\norder S Watch Zork secret\nsplit S T dur=10",
        "hive S owner=Vex feedstock=99\ngrow S spy Zork secret\nwait 3h",
        "deploy swarmanoid Zork secret\nengage Zork Vex damage=3\nwait 2r",
    ],
)
def test_what_a_secret_line_stored_stays_out_of_what_players_get(gm, lines):
    gm.play(f"character Vex player=yes hp=30\nsession One\n{lines}\nend session")
    assert "Zork" not in all_shown(gm)


def test_the_kind_may_follow_the_amount_as_for_anyone(gm):
    gm.play("""
        deploy spy Motes
        hurt Motes 2d6 fire dice=4,4
        get Motes damage -> 4
        hurt Motes 9 fire kind=emp !! fire or emp
    """)


def test_a_counter_on_a_growing_swarm_is_still_there_when_it_is_grown(gm):
    gm.play("""
        hive Nest
        grow Nest spy Eyes
        pool Eyes samples 2
        wait 1d through
        audit Eyes samples -> {"opening": 0, "gained": 2, "spent": 0, "closing": 2}
    """)


def test_the_example_in_a_refusal_can_be_typed(gm):
    gm.play("""
        deploy spy "Big Eyes"
        hurt "Big Eyes" kind=fire !! hurt "Big Eyes" 9 kind=fire
    """)


def test_fixed_attack_damage_is_not_shown_as_a_roll(gm):
    gm.play("""
        character Bot hp=40
        deploy swarmanoid Mob
        engage Mob Bot damage=12
    """)
    assert "12: 12" not in gm("wait 1r").text
    assert gm.get("Bot hp") == 28


def test_shrinking_a_swarm_until_it_is_disabled_ends_its_job(gm):
    gm.play("""
        character Vex hp=40
        deploy swarmanoid Mob damage=10
        engage Mob Vex
        get Vex effects -> ["Blinded"]
        set Mob dur=10
        get Mob status -> "disabled"
        get Vex effects -> []
    """)


@pytest.mark.parametrize("check", ["som", "som*2", "som-check"])
def test_a_swarm_makes_no_som_check_however_it_is_written(ep, check):
    ep.play(f"deploy swarmanoid Mob som=10\ntest Mob {check} !! no strength-based SOM checks")


def test_the_outlook_counts_one_roll_for_two_guardians_that_fight_each_other(gm):
    gm.play("""
        deploy guardian Ours
        deploy guardian Theirs
        engage Ours Theirs
        show Ours ~ lasts ~5r
        engage Theirs Ours
        show Ours ~ lasts ~5r
    """)


def test_the_outlook_uses_fixed_damage_where_the_table_does(gm):
    gm.play("""
        deploy spy Eyes wind=80 damage=1
        show Eyes ~ lasts ~5r
        rules set swarms.fixed-damage=yes
        show Eyes ~ lasts ~4r
        wait 4r
        get Eyes status -> "disabled"
    """)


def test_a_destroyed_swarm_is_not_said_to_await_repair(gm):
    gm.play("deploy spy Eyes damage=50\nengage Eyes !! is destroyed, and can do nothing.")
