import pytest

from tracker.engine.sheets.overview import needs


@pytest.fixture
def mira(gm):
    gm("character Mira quantum=4 intelligence=1 mega-intelligence=3 science=5 wits=3 hp=20")
    gm("set Mira bolt=1 mega-strength=2 strength=1 dexterity=3")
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
        botch D explode Boom !! takes no text
        botch D explode dice=7,8,2 ~ 3B
        get Mira hp -> 18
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
    mira("amend 5 device Ray maker=Mira quantum=2 users=novas")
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


def test_what_the_maker_lacks_must_be_studied_and_attributes_cannot_be(mira):
    mira.play("""
        device D maker=Mira
        fit D ability medicine 3 !! source=lab|field
        fit D attribute stamina 1 !! set Mira stamina=N or known=N.
        fit D attribute wits 1 source=lab !! cannot be studied
        fit D ability medicine 3 source=lab -> 6
        set Mira medicine=1
        fit D ability medicine 3 source=lab -> 14
    """)


def test_each_power_rolls_its_own_pool(mira):
    mira.play("""
        set Mira firearms=4 medicine=2 heal=1
        device Kit maker=Mira
        fit Kit power Bolt 1 uses=1 pool=dexterity+firearms ~ no dice from dexterity or firearms
        fit Kit power Heal 1 uses=1 pool=wits+medicine
        fit Kit attribute dexterity 3
        fit Kit attribute wits 1
        fit Kit ability firearms 4
        fit Kit ability medicine 2 pool=wits !! Leave out pool=
        fit Kit ability medicine 2
        finish Kit
        use Mira Kit Heal ~ wits 1 + medicine 2
        use Mira Kit Bolt ~ dexterity 3 + firearms 4
        fit Kit power Heal 1 force
        use Mira Kit Heal ~ has no pool=, so it rolls dexterity+medicine
    """)


def test_a_roll_that_is_capped_to_nothing_is_no_botch(mira):
    mira.play("""
        device D maker=Mira
        fit D attribute wits 2
        finish D
        use Mira D wits dice=1,7 -> "failure"
        use Mira D wits dice=1,2 -> "botch"
    """)


def test_each_power_may_have_its_own_users(mira):
    mira.play("""
        device D maker=Mira
        fit D power Bolt 1 uses=1 -> 2
        fit D power Heal 1 known=1 uses=1 users=novas -> 7
        finish D
        use Nix D Heal
        use Nix D Bolt !! only its maker
        use Joe D Heal !! only novas can use D's Heal
    """)


def test_effect_levels_cover_the_minimum_quantum_and_are_split(mira):
    mira.play("""
        device D maker=Mira quantum=2
        fit D power Bolt 1 effect=3 min-quantum=3 !! minimum Quantum: 3, and the most is 2
        fit D power Bolt 1 effect=1 min-quantum=2 !! by effect levels: 2, and the most is 1
        fit D power Bolt 1 effect=1 split=2 !! effect=2
        fit D power Bolt 1 effect=3 min-quantum=1 split=2
        fit D attribute wits 1 effect=1
        finish D
        use Mira D Bolt ~ Effect level 3 (Quantum 2, power 1)
        weapon D Bolt damage=@quantum*2+@power
        use Mira D Bolt target=Joe dice=7,t0 ~ 5 dice
    """)


def test_bashing_and_lethal_soak_are_apart(mira):
    build(mira, "health=9 soak=4/2", battery="soak 1")
    mira.play("""
        get Ray soak -> "4/2"
        hurt Ray 5 bashing
        hurt Ray 5 lethal
        get Ray hp -> 4
    """)


def test_an_advanced_device_needs_a_prodigy_who_may_work_faster(mira):
    mira.play("""
        device A maker=Mira quantum=4 ~ Prodigy
        device B maker=Mira quantum=4 prodigy=medical
        work B !! set Mira medical-prodigy=yes
        set Mira medical-prodigy=yes
        work B every=12h
        wait 1d dice=t2,t3
        get B progress -> 5
    """)


def test_an_explosion_hurts_its_holder_and_those_named(mira):
    build(mira)
    mira.play("""
        set Joe hp=10 soak=2/1
        set Nix hp=10
        recharge Mira Ray 5
        disassemble Ray near=Joe !! Add explosively
        disassemble Ray explosively near=Joe,Mira dice=7,8,9,1,2,10,6,7 ~ 5-2[soak] → 3 dice
        get Mira hp -> 17
        get Joe hp -> 8
        undo
        set Ray owner=Nix
        wait 2y through dice=t4 ~ hurt WHO 5B
        get Nix hp -> 6
        hurt Joe 5B dice=7,7,7
        get Joe hp -> 7
    """)


def test_a_botch_needs_the_gm_and_can_catch_bystanders(botched):
    assert [need.answer for need in needs(botched.table)] == ["botch D flaw"]
    botched.play("set Joe hp=5\nbotch D explode near=Joe dice=t0,t3\nget Joe hp -> 2")
    assert not needs(botched.table)


@pytest.mark.parametrize(
    ("rule", "fitting", "field", "value"),
    [
        ("loss.health=0", "health 1", "hp", 5),
        ("loss.soak=0", "soak 1", "soak", 2),
        ("price.growth=3", "health 3", "cost", 13),
        ("price.durability-step=3", "health 3", "cost", 4),
        ("price.battery-points=4", "battery 8", "cost", 2),
        ("limit.battery-divisor=1", "battery 28", "battery.max", 28),
    ],
)
def test_the_printed_numbers_can_be_house_ruled(mira, rule, fitting, field, value):
    mira.play(f"rules set devices.{rule}\ndevice D maker=Mira\nfit D {fitting}\nfinish D")
    assert mira.get(f"D {field}") == value


def test_a_copy_has_the_same_design_and_none_of_the_charge(mira):
    build(mira, "users=novas soak=3/1")
    mira.play(f"""
        recharge Mira Ray 2
        device Twin like=Ray -> {mira.get("Ray cost")}
        get Twin status -> "design"
        finish Twin
        get Twin battery -> 0
        get Twin soak -> "2/0"
    """)
