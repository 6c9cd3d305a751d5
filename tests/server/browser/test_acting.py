"""Playing from a phone, by tapping."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.chromium import tap
from tests.serving import served
from tests.support import GM, rolls_of

# A game's table; the taps of a player's turn; and the dice that she is then asked for.
ROUNDS = {
    "gamma-world": (
        """
        character Vex player=yes hp=30 bab=4 wis=14 concentration=9 will=2
        character Foe hp=90 defense=13
        weapon Vex Rifle attack=+4 damage=2d10
        weapon Vex Knife damage=1d4
        bond Vex nanounits=90
        effect Vex Shaken save=will:10
        """,
        [
            (["Attack", "Rifle", "Foe"], {"Attack: 1d20": [15], "Damage: 2d10": [10, 3]}),
            (["Cast", "Plasma blast", "Foe"], {"Concentration: 1d20": [20], "Control: 1d20": [20]}),
        ],
    ),
    "eclipse-phase": (
        """
        character Vex player=yes hp=40 guns=70 cog=15 wil=15 insight=2
        character Foe hp=200 fray=0
        weapon Vex Rifle skill=guns damage=2d10 ranged
        deploy spy Eyes owner=Vex
        effect Vex Shaken save=wil:0
        """,
        [
            (["Attack", "Foe"], {"Attack: 1d100": "21", "Damage: 2d10": [4, 3]}),
            (["Recall", "Recall"], {}),
        ],
    ),
    "aberrant": (
        """
        character Vex player=yes quantum=3 dexterity=2 firearms=1 wits=2 bolt=1
        character Foe hp=40 stamina=0
        weapon Vex Rifle skill=dexterity+firearms damage=2 kind=lethal
        gadget Lance maker=Vex quantum=2
        fit Lance power Bolt 1 level=2
        finish Lance
        imprint Vex Lance already
        effect Vex Shaken save=wits:1
        """,
        [
            (["Attack", "Foe"], {"Attack: 3d10": [8, 2, 3], "Damage: 2d10": [9, 9]}),
            (["Use", "Bolt", "Foe"], {"Use: 3d10": [2, 2, 2]}),
        ],
    ),
    "nanomancy": (
        """
        place Skiff nd=2
        go Skiff
        character Vex player=yes hp=14 ment=3 field=burner willpower=2
        character Foe hp=90 defense=5
        weapon Vex Rifle attack=+1 damage=1d4 ranged
        effect Vex Shaken save=willpower:7
        """,
        [
            (["Attack", "Foe"], {"Attack: 1d12": [7], "Damage: 1d4": [3]}),
            (["Cast", "Absolute zero", "Foe"], {"Nanomancy: 1d12": [9]}),
        ],
    ),
}


def give(page, dice):
    """Key in each roll's faces as it is asked for, and have any later ones rolled."""
    for question, faces in dice.items():
        expect(page.locator("dialog[open] h2")).to_have_text(question)
        tap(page, *(re.compile(f"^{face}$") for face in faces), "Use this")
    while True:
        expect(page.locator(".is-sending")).to_have_count(0)
        page.locator("#news .done, dialog[open] .keypad").first.wait_for()
        if page.locator("#news .done").count():
            return
        if page.locator("dialog[open] .keypad").count():
            tap(page, "Roll it for me")


@pytest.mark.parametrize("dice", ["Tracker's dice", "My dice"])
@pytest.mark.parametrize("game", ROUNDS)
def test_a_round_is_played_by_tapping_alone(tmp_path, visit, game, dice):
    table, turn = ROUNDS[game]
    is_own = dice == "My dice"
    with GM.new(tmp_path / "round.campaign", game) as gm:
        gm.play(f"{table}\nfight Vex=20 Foe=10")
        with served(gm.path, random=Random(1)) as phones:
            vex = visit(phones["Vex"])
            tap(vex, dice)
            for taps, faces in turn:
                tap(vex, *taps)
                if "Foe" in taps:
                    expect(vex.locator("#news .waiting")).to_contain_text("Foe")
                    gm("approve")
                give(vex, faces if is_own else {})
                gm.campaign.catch_up()
                step = gm.journal.step(gm.journal.last.head)
                assert (step.line.split()[0], step.author) == (
                    taps[0].lower(),
                    gm.table.named("Vex").id,
                )
                expect(vex.locator("#news .done")).to_contain_text(step.reply[0].text)
                rolled = rolls_of(gm.journal, step)
                typed = [face for roll in rolled for _, face, by_hand in roll.faces if by_hand]
                keyed = (
                    e for each in faces.values() for e in ([int(each)] if each == "21" else each)
                )
                assert sorted(typed) == sorted(keyed if is_own else ())
                assert bool(rolled) == bool(faces)
                tap(vex, "Dismiss")
            gm("next")
            expect(vex.locator("#news .due")).to_contain_text("saves against Shaken")
            tap(vex, "Do it")
            give(vex, {})
            expect(vex.locator("#log")).to_contain_text("Vex resists Shaken")
        gm.verify()


def test_a_requests_fate_is_on_every_page_and_outlasts_a_reload(plain, phones, visit):
    vex, ora = visit(phones["Vex"]), visit(phones["Ora"])
    table = visit(phones["table"], viewport={"width": 1280, "height": 720})
    expect(vex.locator("#turn")).to_have_text("Your turn Next: Raider ×2")
    tap(vex, "Attack", "Raider-2")
    expect(vex.locator("#news")).to_contain_text("Waiting for the GMAttack: Raider-2, with Rifle")
    plain.play("approve dice=15,8\nnext")
    expect(vex.locator("#news")).to_contain_text("Vex attacks Raider-2 with Rifle: hit")
    expect(ora.locator("#turn")).to_have_text("Raider ×2 to act You are next")
    expect(table.locator("#roll")).to_contain_text("hit")
    assert "Zork" not in table.content()
    tap(ora, "Attack", "Raider-1", "Withdraw")
    expect(ora.locator("#news")).to_be_empty()
    tap(ora, "Attack", "Chief")
    expect(ora.locator("#news")).to_contain_text("Waiting")
    plain("deny")
    ora.reload()
    expect(ora.locator("#news")).to_contain_text("DeniedAttack: Chief")


def test_a_total_can_be_keyed_in_and_a_question_outlasts_a_reload(phones, visit):
    vex = visit(phones["Vex"])
    tap(vex, "My dice", "Roll", "2d6", "Roll")
    expect(vex.locator("dialog[open] h2")).to_have_text("Roll: 2d6")
    vex.reload()
    tap(vex, "Total", "1", "3", "Use this")
    expect(vex.locator("dialog .bad")).to_have_text("Roll: 2d6 cannot come up as a total of 13.")
    tap(vex, "Erase", "2", "Use this")
    expect(vex.locator("#news .done")).to_contain_text("12")


def test_an_area_cast_takes_an_option_and_several_targets(demo, visit):
    with served(demo.path) as phones:
        vex = visit(phones["Vex"])
        tap(vex, "Cast", "Plasma blast")
        vex.get_by_text("Options").tap()
        vex.get_by_label(re.compile("^with")).select_option("area")
        tap(vex, "Several", "Raider-2", "Raider-3", "then here", re.compile("^Cast$"))
        expect(vex.locator("#news")).to_contain_text("target Raider-2, Raider-3, with area")


def test_a_double_tap_and_lines_sent_during_a_retry_each_spend_once(plain, phones, visit):
    vex = visit(phones["Vex"])
    tap(vex, "ammo 6/6")
    vex.locator("dialog .main", has_text="Spend").evaluate("b => { b.click(); b.click(); }")
    expect(vex.locator("#news")).to_contain_text("ammo 6 → 5")

    vex.route("**/line", lambda route: (route.fetch(), route.abort()))
    tap(vex, "ammo 5/6", "Spend", "Close", "luck 2/2", "Spend")
    expect(vex.locator("#news")).to_contain_text("Trying again")
    vex.wait_for_function("() => Object.values(sessionStorage).join().includes('luck')")
    vex.unroute("**/line")
    vex.reload()
    expect(vex.locator("#news")).to_contain_text("luck 2 → 1")
    assert plain.get("Vex ammo") == 4


def test_the_second_half_of_a_double_tap_does_not_reach_the_tabs(phones, visit):
    vex = visit(phones["Vex"])
    tap(vex, "ammo 6/6")
    under = vex.get_by_role("button", name="Close").evaluate("""close => {
        close.click();
        const { x, y } = document.querySelector("nav button").getBoundingClientRect();
        return document.elementFromPoint(x + 9, y + 9).closest("nav");
    }""")
    assert under is None


def test_a_typed_line_has_odds_and_is_kept_when_it_is_refused(phones, visit):
    vex = visit(phones["Vex"])
    blocked = "{ get() { throw new Error('blocked'); } }"
    for storage in ("localStorage", "sessionStorage"):
        vex.add_init_script(f"Object.defineProperty(window, '{storage}', {blocked})")
    vex.reload()
    tap(vex, "Type…", "check", "Vex", "will")
    vex.keyboard.type("dc=14")
    expect(vex.locator("dialog").get_by_role("status")).to_contain_text("50% success")
    vex.keyboard.type(" force")
    tap(vex, "Send")
    expect(vex.locator("dialog").get_by_role("status")).to_contain_text("Only the GM")
    expect(vex.get_by_label("Your line")).to_have_value("check Vex will dc=14 force")


def test_the_less_usual_verbs_are_fetched_when_she_taps_more(plain, phones, visit):
    vex = visit(phones["Vex"])
    expect(vex.get_by_role("button", name="Attack")).to_be_visible()
    expect(vex.get_by_role("button", name="Give")).to_have_count(0)
    tap(vex, "More…", "Give", "Ammo")
    expect(vex.locator("dialog[open]")).to_contain_text("Give: Ammo")
