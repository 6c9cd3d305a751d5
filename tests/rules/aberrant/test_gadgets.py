import re

import pytest

from tracker.campaign import preview


@pytest.fixture
def mira(gm):
    gm(
        "character Mira quantum=4 intelligence=5 mega-intelligence=2 willpower=6 dexterity=3 Flight=4"
    )
    gm("set Mira bolt=5 mega-wits=30 quantum-regeneration=1")
    gm("character Joe willpower=5")
    return gm


@pytest.mark.parametrize(
    ("design", "fitting", "cost", "difficulty"),
    [
        ("quantum=4", "", 20, 0),
        ("conceal=J look=vague secure", "", 0, 4),
        ("months=4", "", 3, 1),
        ("", "attribute strength 3", 2, 0),
        ("", "attribute strength 3 augment", 4, 0),
        ("", "ability melee 7", 2, 0),
        ("", "mega wits 2", 4, 0),
        ("", "power Bolt 2", 2, 0),
        ("", "power Bolt 2 level=3", 10, 0),
        ("", "power Bolt 2 source=lab", 2, 1),
        ("", "power Bolt 2 source=field", 2, 2),
        ("", "power Bolt 3 known=1", 3, 1),
        ("", "enhancement Crush 1", 3, 0),
        ("", "battery 5", 3, 0),
        ("", "amplifier 2", 20, 0),
    ],
)
def test_prices_and_difficulty(mira, design, fitting, cost, difficulty):
    mira.play(f"gadget G maker=Mira {design}\n{fitting and f'fit G {fitting}'}")
    mira.play(f"get G cost -> {cost}\nget G difficulty -> {difficulty}")


@pytest.mark.parametrize(
    ("design", "line", "most", "limit"),
    [
        ("", "power Bolt {} known=1", 3, "as the maker's own"),
        ("", "power Flight {}", 4, "as the maker's own"),
        ("", "power Bolt {} source=lab known=5", 2, "Mega-Intelligence"),
        ("", "power Bolt {} source=field known=1", 1, "subject"),
        ("", "power Bolt {} known=9", 5, "the gadget's Quantum"),
        ("", "power Bolt {} augment", 4, "augmenting Bolt"),
        ("", "mega wits {} augment", 4, "augmenting mega-wits"),
        ("", "attribute wits {} augment", 5, "augmenting wits"),
        ("", "amplifier {}", 4, "amplifying"),
        ("", "mega wits {}", 9, "nova points"),
        ("autonomous", "mega wits {}", 18, "nova points"),
    ],
)
def test_each_cap_at_its_boundary(mira, design, line, most, limit):
    mira.play(f"gadget G maker=Mira {design}\nfit G {line.format(most)}")
    mira.refuses(f"fit G {line.format(most + 1)}", limit)


def test_a_refusal_gives_both_numbers(mira):
    mira.play("""
        gadget G maker=Mira quantum=5 !! Quantum: 5, and the most is 4
        gadget G maker=Joe !! Only a nova
        gadget Bot maker=Mira autonomous
        fit Bot attribute wits 1 augment !! cannot augment
        work Bot !! needs Intelligence
        fit Bot attribute intelligence 1
        work Bot
        fit Bot attribute wits 1 !! design is fixed
    """)


def test_flaws_give_surplus_successes_and_keep_their_ratio(mira):
    mira.play("""
        set Mira mega-intelligence=1
        gadget G maker=Mira quantum=4 secure
        flaw G moderate A
        flaw G moderate B
        flaw G moderate C
        work G !! 3 moderate need 1 major
        flaw G major D
        get G difficulty -> 0
        work G
        wait 1w dice=7,2,2,2,2,2,2,2,2,10
        get G progress -> 13
        wait 3w dice=1,2,2,2,2,2,2,2,2,2 ~ botched
        get G progress -> 13
        wait rest dice=t2 ~ G is ready
    """)


def test_study_part_time_work_and_several_makers(mira):
    mira.play("""
        character Nix quantum=1 intelligence=1 willpower=1
        gadget A maker=Mira quantum=4
        fit A power Bolt 2 source=lab
        gadget B maker=Nix quantum=1
        work A
        work B hours=6
        get Mira willpower -> 2
        wait 1d
        work A stop
        work A ~ after 1d of study
        get Mira willpower -> 2
        wait 7d
        get A progress -> 0
        wait 1d dice=t4
        get A progress -> 3
        wait 5d dice=7,7
        get B progress -> 2
        show A ~ time to finish about
    """)


@pytest.fixture
def lance(mira):
    mira.play("gadget Lance maker=Mira quantum=2 secure\nfit Lance power Bolt 2 level=2")
    mira.play("fit Lance attribute strength 2 augment")
    return mira


def test_imprinting(lance):
    lance.play("""
        imprint Mira Lance !! not ready
        finish Lance
        imprint Joe Lance !! secure
        imprint Joe Lance permitted
        get Joe willpower.max -> 2
        get Joe imprints -> []
        end scene
        wait 2m
    """)
    assert "gadget-imprinted" in lance.topics()
    lance.play("""
        use Joe Lance Bolt !! no such pool
        unimprint Joe Lance ~ breaks when the scene ends
        get Joe willpower -> 2
        get Joe willpower.max -> 5
        imprint Mira Lance unmaintained already
        get Mira quantum-pool -> 28
        use Mira Lance Bolt
        end scene ~ Lance breaks
        get Mira imprints -> []
    """)


def test_the_imprint_limit(mira):
    for number in range(6):
        mira.play(f"gadget G{number} maker=Mira\nfinish G{number}")
    mira.play("\n".join(f"imprint Mira G{number}" for number in range(5)))
    mira.refuses("imprint Mira G5", "imprints: 6, and the most for Mira is 5")


def test_ephemeral_gadgets_run_out_and_stable_ones_do_not(lance):
    lance.play("""
        finish Lance
        imprint Mira Lance
        wait 1y ~ Stopped after 30d
        get Mira quantum-pool.max -> 28
        undo
        stabilize Lance
        get Mira quantum-pool -> 16
        end scene
        wait 1y
        get Lance status -> "ready"
        remove Lance
        get Mira quantum-pool.max -> 22
    """)


def test_use_without_a_battery(lance):
    lance.play("""
        finish Lance
        imprint Mira Lance already
        use Mira Lance Bolt dice=7,7,1,1,1 ~ bolt 2 + dexterity 3
        get Mira quantum-pool -> 18
        set Mira strength=1
        use Mira Lance strength dice=1,2,3 -> "botch"
        get Mira quantum-pool -> 17
        odds use Mira Lance strength -> 0.784
        use Mira Lance Blot !! Did you mean Bolt?
    """)


def test_batteries(lance):
    lance.play("""
        fit Lance battery 4
        fit Lance power "Quantum Regeneration" 1
        finish Lance
        imprint Mira Lance unmaintained already
        use Mira Lance Bolt !! has 0 battery
        recharge Mira Lance 5 !! room for 4
        recharge Mira Lance 3
        get Mira quantum-pool -> 22
        use Mira Lance Bolt
        use Mira Lance strength
        get Lance battery -> 1
        wait 2h
        get Lance battery -> 3
    """)


def test_body_modifications_and_mundane_benefits_are_on_the_sheet(mira):
    mira.play("""
        gadget Plate maker=Mira armor mundane="soak 3/3"
        fit Plate health 2
        fit Plate body Spikes 1
        show Plate ~ mundane benefits soak 3/3 · Spikes body modification 1 · armour +2 Destruction
    """)


def test_a_refit_cannot_slip_past_a_limit(mira):
    mira.play("""
        gadget G maker=Mira
        fit G power Bolt 4
        fit G power Bolt 4 known=1 !! 4, and the most is 3
        fit G attribute mega-strength 5 !! fit G mega strength 5
    """)


@pytest.fixture
def ready(lance):
    lance.play("finish Lance\nimprint Mira Lance already")
    return lance


def test_a_one_beside_a_success_is_no_botch(ready):
    ready.play("""
        use Mira Lance Bolt dice=1,1,1,1,7 -> "success"
        use Mira Lance Bolt dice=1,2,2,2,2 -> "botch"
        use Mira Lance Bolt dice=2,2,2,2,2 -> "failure"
        gadget G maker=Mira quantum=1
        work G
        wait 1w dice=1,1,1,1,1,1,1,1,7,1,1
        get G progress -> 1
    """)


def test_a_condition_changes_a_use_and_the_use_can_be_rerolled(ready):
    ready.play("""
        effect Mira Dizzy rolls=-2
        use Mira Lance Bolt dice=2,2,2 ~ -2[Dizzy]
        reroll dice=2,2,9 -> "success"
        get Mira quantum-pool -> 18
        effect Mira Held no-actions
        use Mira Lance Bolt !! cannot act
    """)


def test_upkeep_and_charging_are_not_filed_as_results(lance):
    lance.play("fit Lance battery 4\nfinish Lance\nimprint Mira Lance\nrecharge Mira Lance 2")
    assert lance.table.named("Mira").pools["quantum-pool"].spent == {"spent": 6, "transfer": 4}


def test_a_maker_is_refused_what_she_lacks_and_shown_the_ways_out(mira):
    mira.play("""
        gadget G maker=Mira
        fit G power Warp 1 !! set Mira warp=N or known=N, or study it with source=lab|field
        fit G mega stamina 1 !! Mira has no mega-stamina
        fit G power Warp 1 known=0 !! has no Warp
        fit G power Warp 2 source=lab
        fit G power Warp 0
        set Mira warp=1
        fit G power Warp 4 !! 4, and the most is 3
        fit G power Warp 1 min-quantum=1 !! minimum Quantum: 1, and the most is 0
    """)


@pytest.mark.parametrize(
    ("fitting", "left"),
    [("dexterity 3", 24), ("dexterity 4", 23), ("dexterity 1 augment", 23)],
)
def test_a_power_pays_for_an_attribute_that_betters_the_users(mira, fitting, left):
    mira.play(f"""
        gadget G maker=Mira
        fit G power Bolt 1
        fit G attribute {fitting}
        finish G
        imprint Mira G
        use Mira G Bolt ~ bolt 1 + dexterity {27 - left}
        get Mira quantum-pool -> {left}
    """)


def test_augments_and_an_amplifier_are_on_the_sheet_while_imprinted(lance):
    lance.play("""
        set Mira strength=1
        fit Lance amplifier 1
        fit Lance power Flight 1 augment
        finish Lance
        imprint Mira Lance
        get Mira flight -> 4
        wait 2m
        get Mira flight -> 5
        get Mira quantum -> 5
        why Mira strength ~ +2 Lance
        get Mira strength -> 3
        show Mira ~ strength 3 (+2 Lance
        get Mira quantum-pool.max -> 21
        disassemble Lance
        get Mira quantum -> 4
    """)


def test_health_and_soak_are_the_gadgets_own(mira):
    mira.play("""
        gadget Rod maker=Mira health=3 soak=2/0
        fit Rod health 2
        fit Rod soak 1
        finish Rod
        hurt Rod 4 bashing
        hurt Rod 2 lethal
        get Rod hp -> 3
        gadget Plate maker=Mira armor health=3
        fit Plate health 3
        finish Plate
        get Plate hp -> 4
        get Plate destruction -> 2
    """)


def test_an_autonomous_gadget_uses_its_own_powers_and_only_its_own_dice(mira):
    mira.play("""
        gadget Droid maker=Mira autonomous
        fit Droid attribute intelligence 1
        fit Droid attribute dexterity 1
        fit Droid power Bolt 1
        flaw Droid minor Leaks cost=1
        finish Droid
        use Droid Droid Bolt !! needs a battery
        fit Droid battery 4 force
        recharge Mira Droid 3
        use Droid Droid Bolt dice=7,2 -> "success"
        effect Mira Dizzy rolls=-2
        odds use Mira Droid Bolt -> 0.64
        get Droid battery -> 1
        gadget Rod maker=Mira
        use Rod Rod Bolt !! cannot use
    """)


def test_a_flaw_can_carry_a_modifier_a_cost_and_a_gain(lance):
    lance.play("""
        flaw Lance minor Heavy modifier=dexterity:-1
        flaw Lance major Corrupts gain=taint:1 cost=willpower:4
        flaw Lance minor Odd modifier=wits !! stealth:-2
        flaw Lance minor Odd cost=willpower !! whole number
        finish Lance
        imprint Mira Lance already
        use Mira Lance Bolt ~ bolt 2 + dexterity 2
        get Mira taint -> 1
        use Mira Lance Bolt !! has 2 willpower, and needs 4
    """)


def test_a_baseline_is_told_of_a_missing_battery_before_paying(lance):
    lance("finish Lance")
    assert "no battery" in preview(lance.table, "imprint Joe Lance permitted").text
    lance.play("""
        imprint Joe Lance permitted already ~ until it has a battery
        use Joe Lance Bolt !! Lance needs a battery
    """)


def test_a_use_reaches_no_other_place(ready):
    ready.play("""
        place Moon
        set Joe place=Moon
        use Mira Lance Bolt target=Joe !! Joe is at Moon
        use Mira Lance Bolt target=Joe force
        use Joe Lance Bolt !! Lance is at Start
    """)


def test_the_time_to_finish_is_rounded_to_days(lance):
    assert re.search(r"time to finish about \d+d(?!\+)", lance("show Lance").text)


def test_a_copy_starts_as_a_design_within_its_own_makers_limits(ready):
    ready.play("""
        gadget Spear !! Add maker=WHO
        gadget Spear like=Lance conceal=O -> 18
        get Spear status -> "design"
        get Spear difficulty -> 2
        get Spear users -> []
        character Nix quantum=2 intelligence=3
        gadget Pike like=Lance maker=Nix !! Nix has no Bolt
        set Nix bolt=2
        gadget Pike like=Lance maker=Nix quantum=1 -> 13
    """)


def test_an_inserted_imprint_reaches_the_lines_that_followed(gm):
    gm.play("""
        game aberrant
        character Maker quantum=3 intelligence=3
        character Joe stamina=1
        gadget Belt maker=Maker
        fit Belt attribute stamina 2 augment
        finish Belt
        stabilize Belt
        hurt Joe 5
        get Joe hp -> 3
        insert last imprint Joe Belt
        get Joe hp -> 5
    """)


def test_a_sheet_tells_each_price_from_the_dots_that_it_buys(mira):
    mira.play("""
        gadget Lance maker=Mira quantum=2
        fit Lance power Bolt 2 level=2
        show Lance ~ Quantum 2 costs 10 · Bolt 2 costs 6 · total 16
    """)


@pytest.mark.parametrize("modifier", ["save:will", "turn-start:hurt"])
def test_a_flaws_modifier_cannot_be_another_term_of_an_effect(lance, modifier):
    lance.refuses(f"flaw Lance minor Hums modifier={modifier}", "is a number")


@pytest.mark.parametrize("what", ["health", "soak"])
def test_toughness_that_is_forced_on_a_finished_item_is_said_not_to_count(lance, what):
    lance.play(f"finish Lance\nfit Lance {what} 2 force ~ Only its price changes")
