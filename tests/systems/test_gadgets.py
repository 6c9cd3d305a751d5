import pytest


@pytest.fixture
def mira(gm):
    gm(
        "character Mira quantum=4 intelligence=5 mega-intelligence=2 willpower=6 dexterity=3 Flight=4"
    )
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
        ("", "mega strength 2", 4, 0),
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
        ("", "power Bolt {}", 5, "the gadget's Quantum"),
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
def armed(lance):
    lance.play("finish Lance\nimprint Mira Lance already")
    return lance


def test_a_one_beside_a_success_is_no_botch(armed):
    armed.play("""
        use Mira Lance Bolt dice=1,1,1,1,7 -> "success"
        use Mira Lance Bolt dice=1,2,2,2,2 -> "botch"
        use Mira Lance Bolt dice=2,2,2,2,2 -> "failure"
        gadget G maker=Mira quantum=1
        work G
        wait 1w dice=1,1,1,1,1,1,1,1,7,1,1
        get G progress -> 1
    """)


def test_a_condition_changes_a_use_and_the_use_can_be_rerolled(armed):
    armed.play("""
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
