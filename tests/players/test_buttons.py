"""A player's buttons, which come from the commands' declarations."""

import pytest

from tests.players.player import Player, choice
from tests.serving import TABLE
from tests.support import GM
from tracker import campaign_files
from tracker.players.form_screens import OPTIONS, USUAL

GAMES = {
    "gamma-world": ("Vex", "give Vex xp 90000", {"Attack", "Cast", "Check", "Prepare", "Raise"}),
    "eclipse-phase": ("Sable", "give Sable rez 2", {"Attack", "Engage", "Program", "Recall"}),
    "aberrant": ("Mira", "give Mira xp 4", {"Attack", "Use", "Recharge", "Raise"}),
    "nanomancy": ("Ilse", "fight end", {"Attack", "Cast", "Loot"}),
}


@pytest.fixture
def vex(plain):
    plain.play(TABLE)
    return Player(plain, "Vex")


@pytest.fixture
def example(tmp_path):
    def opened(name):
        campaign_files.play_example(name, tmp_path / "example.campaign")
        found.append(GM(tmp_path / "example.campaign"))
        return Player(found[0], GAMES[name][0])

    found = []
    yield opened
    found[0].campaign.close()


def lines_under(pages, id, values, *, with_options):
    """Each line that tapping leads to, and for the first screen with a line, each option too.

    Of a screen's targets it takes the first and the last.
    """
    step = pages.form(id, values | {OPTIONS: "open"} if with_options else values)
    assert step.choices or step.blanks or step.line, step
    if step.blanks:
        typed = {b.key: step.values[b.key] or (b.choices or [["1"]])[0][0] for b in step.blanks}
        step = pages.form(id, step.values | typed)
    if not step.asks:
        yield step.line
    is_aim = any(each.line for each in step.choices)
    choices = [step.choices[0], step.choices[-1]] if is_aim else step.choices
    for place, each in enumerate(choices):
        values = {key: value for key, value in each.values.items() if key != OPTIONS}
        more = lines_under(pages, id, values, with_options=with_options and not place)
        yield from [each.line] if each.line else more
    for option in step.options if with_options else ():
        for value in [value for value, _ in option.choices[:3]] + ["x"] * (option.takes == "flag"):
            values = {key: value for key, value in step.values.items() if key != OPTIONS}
            yield next(lines_under(pages, id, values | {option.key: value}, with_options=False))


@pytest.mark.parametrize("game", GAMES)
def test_no_button_is_refused_or_pays_for_nothing(example, game):
    player, (_, more, expected) = example(game), GAMES[game]
    gm = player.gm
    gm(more)
    pages = gm.campaign.players.pages()
    first = pages.form(player.id, {})
    verbs = first.choices + first.more
    assert {each.label for each in verbs} >= expected
    starts = [e.values for v in verbs for e in pages.form(player.id, v.values).doers or [v]]
    lines = [e for start in starts for e in lines_under(pages, player.id, start, with_options=True)]
    assert len(lines) > 40
    for line in dict.fromkeys(lines):
        answer = player(line)
        assert answer.ok, f"{line}: {answer.text}"
        if answer.pending and not (reply := gm.campaign.execute("approve")).ok:
            # Only the GM has the foe's sheet, on which a rule may stand in the way.
            assert "force overrules" in reply.text and "dodge" in line, reply.text
            gm("deny")
            continue
        told = " ".join(each.text for each in gm.journal.step(gm.journal.last.head).reply)
        assert "changes nothing" not in told, line
        gm("undo")


def test_only_what_applies_now_has_a_button(plain, vex):
    assert not {"Reload", "Loot", "Resist", "Reroll"} & {*vex.buttons()}
    plain.play("""
        spend Vex ammo 6
        give Raider-1 scrip 3
        hurt Raider-1 9
        effect Vex Burning save=will:10
        check Vex will dc=30
    """)
    assert {*vex.buttons()} & {"Attack", "Reload", "Resist"} == {"Reload", "Resist"}
    assert vex.buttons("Loot") == ["Raider-1"]
    assert vex.buttons("Spend") == ["Luck"]


def test_the_less_usual_verbs_are_kept_apart(vex):
    step = vex.step()
    assert [each.label for each in step.choices] == ["Attack", "Spend", "Roll", "Check"]
    assert {"Give", "Buy"} <= {each.label for each in step.more}


@pytest.mark.parametrize("game", GAMES)
def test_the_usual_verbs_can_be_asked_for_alone(example, game):
    player = example(game)
    player.gm(GAMES[game][1])
    alone = player.step(**{USUAL: "only"})
    assert (alone.choices, alone.more) == (player.step().choices, [])


def test_an_attack_is_its_weapon_and_then_its_target(plain, vex):
    plain("weapon Vex Knife damage=1d4")
    assert vex.buttons("Attack") == ["Rifle", "Knife"]
    step = vex.step("Attack", "Knife", bonus="2")
    assert choice(step, "Chief").line == "attack Chief with=Knife by=Vex bonus=2"
    assert not step.several and not {"Vex", "Zork"} & {each.label for each in step.choices}


def test_only_what_a_line_needs_is_a_blank(plain, vex):
    plain("give Vex scrip 5")
    assert [each.key for each in vex.step("Roll").blanks] == ["dice"]
    step = vex.step("Buy", item="rope", price="2")
    assert step.asks == "pay"
    step = vex.step("Buy", item="rope", price="2", pay="scrip")
    assert step.line == "buy Vex rope price=2 pay=scrip"


def test_what_she_owns_can_be_the_doer(vex):
    assert vex.step("Spend", "Drone", "Cells").line == "spend Drone cells 1"


def test_a_bad_entry_keeps_the_form_and_says_why(vex):
    step = vex.step("Spend", "Ammo", amount="9")
    assert (step.line, step.values["amount"]) == ("", "9")
    assert "has 6 ammo" in step.note and [each.key for each in step.blanks] == ["amount"]


def test_a_cast_asks_for_what_it_cannot_do_without(example):
    vex = example("gamma-world")
    assert vex.step("Cast", "Attribute increase", "Vex").asks == "ability"
    assert "No target" not in vex.buttons("Cast", "Plasma blast")
    assert not vex.step("Cast", "Plasma blast").several
    area = vex.step("Cast", "Plasma blast", **{"with": "area"})
    assert area.several
    both = vex.step("Cast", "Plasma blast", target="Hoop-4,Hoop-5", **{"with": "area"})
    assert both.line == "cast Vex plasma-blast target=Hoop-4,Hoop-5 with=area"


def test_eclipse_phase_offers_no_dc_and_only_the_pools_that_can_pay(example):
    step = example("eclipse-phase").step("Check", "Cog", **{OPTIONS: "open"})
    options = {each.key: each for each in step.options}
    assert "dc" not in options
    assert [value for value, _ in options["pool"].choices] == ["insight", "flex"]


def test_a_change_names_its_roll_and_waits_for_a_line_that_is_still_to_come(example):
    sable = example("eclipse-phase")
    entry = sable.runs("check Sable infosec dice=91").entry
    assert sable.buttons("Flip") == ["Insight", "Flex"]
    step = sable.step("Flip", "Insight")
    assert step.line == f"flip insight {entry} who=Sable" and "Sable checks infosec" in step.note
    sable.waits("attack Warden")
    assert "Flip" not in sable.buttons()
    assert "not been rolled yet" in sable.refused("flip insight")


def test_a_gadget_attacks_through_its_user_and_healing_never_attacks(example):
    mira = example("aberrant")
    assert not mira.step("Attack").doers
    assert "No target" not in mira.buttons("Use", "Lance", "Bolt")
    mira.gm.play("hurt Anvil 3\nrules set players=free")
    hp, step = mira.gm.get("Anvil hp"), mira.step("Use", "Medkit", "Healing")
    mira.runs((choice(step, "Anvil").line if step.choices else step.line) + " dice=t2")
    assert mira.gm.get("Anvil hp") >= hp


def test_a_swarm_specialist_runs_her_own_swarms(example):
    sable = example("eclipse-phase")
    sable.runs(sable.step("Recall", "Eyes").line)
    sable.gm.play("fight end\nwait 2m")
    sable.runs(sable.step("Deploy", "Eyes").line)
    sable.runs(sable.step("Program", "Eyes", orders="Watch the door, quietly").line + " dice=11")
    assert sable.gm.get("Eyes orders") == "Watch the door, quietly"
    sable.waits(sable.step("Deploy", "Scout", name="Hounds").line)
    sable.gm("approve")
    assert sable.gm.table.named("Hounds").owner == sable.id


@pytest.mark.parametrize(
    "line",
    [
        "buy Mira rope price=1 pay=scrip",
        "sell Mira scrip price=99 pay=gold",
        "raise Mira wits",
        "spend Mira taint 1",
        "spend Mira strength 1",
        "use Mira Lance Bolt cost=0",
        "stabilize Lance",
    ],
)
def test_a_price_a_stat_or_a_count_of_harm_waits_even_when_players_are_free(example, line):
    mira = example("aberrant")
    mira.gm.play("give Mira scrip 5\ngive Mira xp 30\nset Mira taint=2\nrules set players=free")
    mira.waits(line)
