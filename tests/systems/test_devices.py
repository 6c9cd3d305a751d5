import pytest


@pytest.fixture
def mira(gm):
    gm("character Mira quantum=4 intelligence=1 mega-intelligence=3 science=5 wits=3 hp=20")
    gm.play("character Nix quantum=1\ncharacter Joe")
    return gm


@pytest.mark.parametrize(
    ("line", "costs"),
    [
        ("power Bolt {}", [1, 2, 3, 5, 9, 17]),
        ("power Bolt 1 uses={}", [2, 3, 4, 6, 10, 18]),
        ("power Bolt 1 effect={}", [3, 5, 7, 11, 19]),
        ("attribute wits {}", [1, 2, 4, 8, 16]),
        ("ability melee 1 known=2 effect={}", [2, 3, 4, 6, 10]),
        ("ability melee {} source=lab", [2, 4, 6, 8]),
        ("power Bolt {} source=field", [3, 6, 9]),
        ("battery {}", [1, 1, 2]),
        ("battery {} kind=rechargeable", [2, 2, 4]),
        ("battery {} kind=regenerating", [3, 3, 6]),
        ("health {}", [1, 3, 7, 15]),
        ("soak {}", [1, 3, 7, 15]),
    ],
)
def test_each_ladder(mira, line, costs):
    mira("device D maker=Mira")
    assert [mira(f"fit D {line.format(n)}").value for n in range(1, len(costs) + 1)] == costs


def test_the_price_of_quantum_versatility_and_duration(mira):
    assert [mira(f"device Q{n} maker=Mira quantum={n}").value for n in range(6)] == [
        0,
        2,
        4,
        6,
        10,
        26,
    ]
    mira.play("""
        device Q6 maker=Mira quantum=6 !! 6, and the most is 5
        device A maker=Mira users=novas extra-months=2 -> 5
        device B maker=Mira users=baselines -> 5
    """)


@pytest.mark.parametrize(
    ("line", "most", "limit"),
    [
        ("power Bolt {}", 6, "Quantum + Bolt: 9, and the most is 8"),
        ("power Bolt {} source=lab", 4, "by lab study"),
        ("ability melee {} source=field", 3, "by field study"),
        ("mega wits {} source=lab", 2, "by lab study"),
        ("mega wits {} source=field", 1, "by field study"),
        ("power Bolt 1 effect={}", 8, "total effect level"),
        ("battery {}", 14, "half the maker's pool"),
        ("health {}", 4, "added health"),
        ("soak {}", 4, "added soak"),
    ],
)
def test_each_cap_at_its_boundary(mira, line, most, limit):
    mira.play(f"device D maker=Mira quantum=2\nfit D {line.format(most)}")
    mira.refuses(f"fit D {line.format(most + 1)}", limit)


@pytest.fixture
def botched(mira):
    mira.play("""
        set Mira mega-intelligence=0 science=1
        device D maker=Mira quantum=3
        fit D power Bolt 1 source=field
        fit D ability melee 1 source=lab
        work D ~ after 8h of study
        wait 1d
        get D progress -> 0
        wait 1w dice=7,7,2,2,7,2,2,2,1,2 ~ D is botched
        get D progress -> 3
        work D !! botch D flaw|different|explode
        wait rest
    """)
    return mira


def test_the_three_botch_results(botched):
    botched.play("""
        botch D flaw Runs hot
        get D progress -> 4
        get D flaws -> ["Runs hot"]
        wait 2d dice=2,2,3,3 ~ started over
        get D progress -> 0
        undo 2
        botch D different
        get D status -> "building"
        undo
        botch D explode ~ 3B
        get Mira hp -> 17
        get D status -> "exploded"
    """)


def build(gm, design="", battery="battery 8 kind=rechargeable"):
    gm.play(f"""
        device Ray maker=Mira quantum=2 {design}
        fit Ray power Bolt 2 level=2 uses=1 effect=2
        fit Ray attribute wits 2 effect=1
        fit Ray {battery}
        finish Ray
    """)


def test_who_can_use_it(mira):
    build(mira)
    mira.refuses("use Nix Ray Bolt", "only its maker")
    mira("amend 4 device Ray maker=Mira quantum=2 users=novas")
    mira.play("use Nix Ray Bolt\nuse Joe Ray Bolt !! only novas")


def test_costs_for_novas_and_baselines(mira):
    build(mira, "users=baselines")
    mira.play("""
        use Joe Ray Bolt !! battery has 0
        recharge Mira Ray 8
        get Mira quantum-pool.max -> 28
        use Joe Ray Bolt
        get Ray battery -> 7
        use Joe Ray Bolt
        get Ray battery -> 2
        use Nix Ray Bolt
        get Ray battery -> 0
        get Nix quantum-pool -> 21
        end scene
        get Ray uses.Bolt -> 1
    """)


def test_rolls_are_capped_and_a_nova_pays_for_a_better_pool(mira):
    build(mira, "users=baselines")
    mira.play("""
        use Mira Ray wits dice=8,9 ~ Capped at effect level 1
        get Mira quantum-pool -> 28
        use Mira Ray wits own dice=2,2,9 -> "success"
        get Mira quantum-pool -> 27
        set Nix wits=1
        use Nix Ray wits own
        get Nix quantum-pool -> 22
        use Joe Ray wits own !! baseline
    """)


def test_a_plain_battery_holds_the_points_until_they_are_spent(mira):
    build(mira, battery="battery 8")
    mira.play("""
        recharge Mira Ray 5
        wait 1d
        get Mira quantum-pool -> 23
        use Mira Ray Bolt
        use Mira Ray Bolt
        get Mira quantum-pool.max -> 26
        disassemble Ray
        get Mira quantum-pool.max -> 28
        get Ray status -> "broken"
    """)


def test_damage_against_health_and_soak(mira):
    build(mira, "health=3 soak=2", battery="soak 1")
    mira.play("""
        hurt Ray 3
        get Ray hp -> 1
        hurt Ray 3 ~ Ray breaks
        use Mira Ray Bolt !! broken
    """)


def test_lifespan_decay_and_the_explosion(mira):
    build(mira, "extra-months=1", battery="battery 6 kind=regenerating")
    mira.play("""
        wait 2h
        get Ray battery -> 2
        disassemble Ray explosively ~ 2B to anyone within 2 m
        undo
        wait 2y
        get clock -> 28512000
        get Ray status -> "degrading"
        wait 1w
        get Ray dots.wits -> 1
        wait rest ~ Ray explodes: 6B
    """)


def test_the_price_outlasts_changes_to_the_maker(mira):
    mira.play("""
        device A maker=Mira quantum=3
        device B maker=Mira quantum=3
        work A
        set Mira quantum=3
        get A cost -> 6
        remove Mira
        get B cost -> 8
    """)


def test_a_mega_attribute_rolls_with_its_attribute_and_slips_are_refused(mira):
    mira.play("""
        device D maker=Mira
        fit D mega strength 2 uses=1 effect=5
        fit D attribute strength 1
        fit D attribute dexterity 3
        finish D
        use Mira D mega-strength with=dextrity !! Did you mean dexterity?
        use Mira D mega-strength dice=7,7,2 ~ 3 successes
        hurt D 9
        heal D 9 ~ works again
        get D status -> "ready"
    """)
