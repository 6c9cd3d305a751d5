import pytest

from tests.support import GM, ROOT
from tracker import campaign_files
from tracker.engine.sheets.overview import needs


@pytest.fixture
def table(tmp_path):
    with GM.new(tmp_path / "aberrant.campaign", "aberrant") as gm:
        gm.play("""
            character Volt player=yes quantum=3 willpower=2 dex=3 wits=2 firearms=2 mega-dexterity=1
            character Joe dexterity=2 firearms=1
            character Brute stamina=5 soak=1/2
            weapon Volt pistol skill=dexterity+firearms damage=5 kind=lethal ranged
        """)
        yield gm


def test_a_check_needs_one_success_and_its_difficulty(table):
    table.play("""
        check Joe dexterity+firearms dice=7,2,2 -> "success"
        check Joe dexterity+firearms difficulty=1 dice=7,2,2 -> "failure"
        check Joe dexterity+firearms dc=2 dice=7,7,2 ~ 2 successes, needs 2
        check Joe dexterity dc=2 difficulty=1 !! Give one
        check Joe firearms ~ Its usual pool: dexterity+firearms
        check Joe strength ~ no dice to roll
    """)


def test_mega_dice_come_last_and_score_more(table):
    table.play("""
        check Volt dexterity+firearms dice=2,2,2,2,2,7 ~ = 2 successes
        check Volt dexterity+firearms dice=10,2,2,2,2,10 ~ = 4 successes
        check Volt wits dice=7,2 ~ = 1 success
    """)


def test_a_botch_needs_a_one_and_no_success_at_all(table):
    table.play("""
        check Joe dexterity+firearms dice=1,2,2 -> "botch"
        check Joe dexterity+firearms dice=1,1,7 -> "success"
        check Joe dexterity+firearms difficulty=4 dice=1,1,7 -> "failure"
    """)


def test_the_revised_botch_rule_goes_by_the_margin_and_the_ability(table):
    table.play("""
        rules set nova.botch=margin
        check Joe dexterity+firearms dice=1,2,2 -> "failure"
        check Joe dexterity+firearms dice=1,1,2 -> "botch"
        check Joe dexterity+firearms difficulty=3 dice=7,2,2 -> "botch"
        check Joe dexterity+firearms difficulty=2 dice=7,2,2 -> "failure"
        check Joe dexterity dice=1,2 -> "botch"
    """)


@pytest.mark.parametrize(("rule", "botch"), [("no-success", "9%"), ("margin", "2%")])
def test_the_odds_of_a_botch_are_exact(table, rule, botch):
    # Of 1,000 rolls, 6³ − 5³ = 91 have no success and a 1, and 3 × 5 + 1 = 16 have two or more.
    table.play(f"""
        rules set nova.botch={rule}
        odds check Joe dexterity+firearms -> 0.784
        odds check Joe dexterity+firearms ~ botch {botch}
    """)


def test_willpower_buys_a_success_and_a_power_costs_quantum(table):
    table.play("""
        check Volt wits pool=willpower dice=1,2 -> "success"
        get Volt willpower -> 1
        odds check Volt wits pool=willpower difficulty=1 -> 0.64
        check Volt wits cost=3
        get Volt quantum-pool -> 23
        check Volt wits pool=quantum-pool !! cost=N
        weapon Volt bolt skill=dexterity damage=@quantum*2 cost=2
        attack Joe by=Volt with=bolt
        get Volt quantum-pool -> 21
    """)


def test_the_side_with_more_successes_wins(table):
    table.play("""
        check Joe dexterity vs=Volt:wits dice=7,7,7,2 -> "Joe"
        check Joe dexterity vs=Volt:wits dice=7,2,7,2 -> null
        check Joe dexterity vs=Volt:wits dice=2,2,1,2 -> null
    """)


def test_an_effects_save_gives_a_difficulty(table):
    table.play("""
        effect Brute Poisoned save=stamina:1
        resist Brute Poisoned dice=t1 -> "failure"
        resist Brute Poisoned dice=t2 -> "success"
    """)


def test_initiative_and_the_round(table):
    table.play("""
        get Volt initiative -> "1d10+5"
        fight Volt Joe dice=1,10 ~ Joe to act
        next
        next
        get clock -> 3
    """)


def test_everyone_has_seven_levels_unless_the_sheet_says(table, gm):
    table.play("get Joe hp.max -> 7\ncharacter Titan hp=12\nget Titan hp.max -> 12")
    gm.play("character Early\ngame aberrant\nhurt Early 2 direct\nget Early hp -> 5")


@pytest.mark.parametrize(("left", "dice"), [(7, 5), (6, 5), (5, 4), (4, 4), (3, 3), (2, 3), (1, 1)])
def test_wounds_take_dice_from_every_pool(table, left, dice):
    table.play(f"""
        set Joe hp={left} firearms=3 stealth=2
        get Joe stealth -> 2
        check Joe dexterity+firearms dice={",".join("7" * dice)} ~ = {dice} success
        odds check Joe dexterity+firearms -> {1 - 0.6**dice}
    """)


def test_soak_is_taken_off_the_levels_of_each_kind(table):
    table.play("""
        get Brute bashing-soak -> 6
        get Brute lethal-soak -> 4
        hurt Brute 7
        get Brute hp -> 6
        hurt Brute 6 lethal
        get Brute hp -> 4
        hurt Brute 5 fire
        get Brute lethal -> 3
        get Brute bashing -> 1
        effect Brute Field soak=+2
        get Brute lethal-soak -> 6
        set Brute soak=thick !! soak=3/2
    """)


def test_bashing_levels_heal_before_lethal_ones(table):
    table.play("""
        hurt Joe 2 lethal
        hurt Joe 2 bashing
        heal Joe 1
        get Joe lethal -> 2
        heal Joe 2
        get Joe lethal -> 1
        set Joe hp=7
        hurt Joe 1
        get Joe lethal -> 0
        set Joe lethal=2 !! has lost 1
        set Joe lethal=2 hp=5
    """)


def test_an_incapacitated_player_cannot_act_and_needs_the_gm_until_healed(table):
    table.play("""
        hurt Volt,Joe 7 lethal
        get Volt status -> "incapacitated"
        attack Brute by=Volt !! incapacitated
    """)
    (need,) = needs(table.table)
    assert need.text == "Volt is incapacitated: 0 bashing, 7 lethal"
    table.play(f'{need.answer}\nget Volt status -> "ok"')
    assert not needs(table.table)


@pytest.mark.parametrize(
    ("options", "successes", "dice"),
    [("", 1, 1), ("", 3, 3), ("", 8, 6), ("defense-bonus=2", 4, 2), ("extra=2d10", 1, 3)],
)
def test_damage_dice_are_the_weapons_and_the_extra_successes_less_soak(
    table, options, successes, dice
):
    reply = table(f"attack Brute by=Volt {options} dice=t{successes},{','.join('7' * dice)}")
    assert (reply.value, table.get("Brute hp")) == ("hit", 7 - dice)
    assert "left over" not in reply.text


def test_one_die_gets_past_any_soak_and_piercing_halves_it(table):
    table.play("""
        set Brute soak=20
        attack Brute by=Volt dice=t1,7 ~ 1 die
        set Brute soak=2
        weapon Volt pistol ap
        attack Brute by=Volt dice=t1,t0 ~ 3 dice
    """)


def test_a_weapon_may_give_an_ability_an_accuracy_or_a_whole_pool(table):
    table.play("""
        weapon Joe rifle skill=firearms attack=+1 damage=6d10
        odds attack Brute by=Joe -> 0.8704
        weapon Joe rifle attack=2 damage=6
        odds attack Brute by=Joe -> 0.64
        weapon Joe rifle damage=6 ranged
        odds attack Brute by=Joe -> 0.784
        attack Brute by=Joe dice=1,2,2 -> "miss"
        weapon Joe club damage=1d8 !! number of d10s
    """)


def test_conditions_change_attacks(table):
    table.play("""
        effect Volt Blinded
        effect Joe Cover
        attack Joe by=Volt dice=t3 ~ needs 4
        effect Volt Dazed
        attack Joe by=Volt !! cannot act
    """)


def test_an_items_power_attacks_with_its_own_damage(table):
    table.play("""
        set Volt intelligence=3 bolt=2
        gadget Rod maker=Volt quantum=1
        fit Rod power Bolt 2
        finish Rod
        imprint Volt Rod already
        use Volt Rod Bolt target=Joe dice=t2,7,7,2,2 -> "hit"
        get Joe bashing -> 2
        weapon Rod Bolt damage=@quantum*2+@power*2 kind=lethal
        use Volt Rod Bolt target=Brute dice=t1,7,2 ~ 6[weapon]-4[soak]
        get Brute lethal -> 1
        use Volt Rod Bolt target=Brute difficulty=1 dice=t1 -> "miss"
        reroll dice=t2,7,7 -> "hit"
        get Brute lethal -> 3
    """)


def test_a_gadgets_armour_and_weapon_serve_its_holder(table):
    table.play("""
        gadget Plate maker=Volt armor soak=3/2
        fit Plate damage 2
        weapon Plate spike skill=dexterity damage=2 kind=lethal
        get Volt lethal-soak -> 0
        finish Plate
        get Volt lethal-soak -> 2
        use Volt Plate spike !! Add target=WHO
        use Volt Plate spike target=Joe dice=t1,7,7,7,7
        get Joe hp -> 3
        get Volt quantum-pool -> 26
        set Plate owner=Brute
        get Volt bashing-soak -> 0
        get Brute bashing-soak -> 9
    """)


def test_an_augment_counts_in_checks_and_soak_with_a_reminder_of_its_cost(table):
    table.play("""
        gadget Suit maker=Volt
        fit Suit attribute stamina 2 augment
        fit Suit mega stamina 1 known=1 augment
        finish Suit
        imprint Volt Suit
        get Volt bashing-soak -> 2
        check Volt stamina dice=7,2,10 ~ 4 successes
        check Volt stamina ~ spend Volt quantum-pool 1
    """)


def test_an_autonomous_gadget_fights_with_its_own_traits(table):
    table.play("""
        set Volt intelligence=3
        gadget Droid maker=Volt autonomous health=2
        fit Droid attribute intelligence 1
        fit Droid attribute dexterity 2
        fit Droid mega dexterity 1
        finish Droid
        weapon Droid claw skill=dexterity damage=1
        get Droid initiative -> "1d10+2"
        attack Joe by=Droid dice=2,2,7,7,7 -> "hit"
        get Joe hp -> 5
        hurt Droid 2
        attack Joe by=Droid !! cannot act
    """)


def test_the_example_campaign_ends_in_a_fight(tmp_path):
    script = (ROOT / "campaigns" / "aberrant.txt").read_text("utf-8")
    assert "aberrant" in campaign_files.examples()
    with GM.new(tmp_path / "pier.campaign") as gm:
        gm.play("\n".join(line for line in script.splitlines() if not line.startswith("#")))
        assert gm.table.fight.round == 2
        gm.play('get Guard-1 status -> "incapacitated"\nget Mira bashing-soak -> 6')


@pytest.mark.parametrize(("verb", "most"), [("gain", 28), ("spend", 24)])
def test_quantum_that_changes_in_play_is_no_correction(table, verb, most):
    table.play(f"{verb} Volt quantum 1\nget Volt quantum-pool.max -> {most}")
    for pool in ("quantum", "quantum-pool"):
        assert "correction" not in table(f"audit Volt {pool}").text.lower()
    table("set Volt quantum=1")
    assert "correction" in table("audit Volt quantum").text.lower()


@pytest.mark.parametrize(("shots", "left"), [(3, 7), (0, 10)])
def test_an_option_sets_the_shots_of_a_gadgets_plain_weapon(table, shots, left):
    table.play(f"""
        gadget Rifle maker=Volt
        finish Rifle
        pool Rifle ammo 10
        weapon Rifle Slug damage=5 ranged uses=ammo
        option rapid attack=+1 shots={shots}
    """)
    assert "changes nothing" not in table("use Volt Rifle Slug target=Brute rapid").text
    assert table.get("Rifle ammo") == left
