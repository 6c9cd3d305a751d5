import asyncio
import re

import pytest
from rich.cells import cell_len
from textual import events

from tests.support import rolls_of, tracker
from tracker.campaign import Campaign
from tracker.tui.play import PlayScreen


async def test_the_demo_opens_in_mid_fight(console, demo):
    async with console(demo.path) as gm:
        for text in (
            "▶ 15 Ora",
            "23/30",
            "Flight 4r",
            "●●●●○│○",
            "Round 2",
            "ND 2 (EMP 3r)",
            "└ Wardens",
            "Coming up",
            "Last played",
        ):
            assert text in gm.painted


async def test_keys_leave_a_half_typed_line_alone(console, demo):
    async with console(demo.path) as gm:
        await gm.press(*"hurt Ch", "ctrl+n")
        assert gm.get("turn") == "Raider-*"
        await gm.press("ctrl+z")
        assert gm.get("turn") == "Ora"
        await gm.press("ctrl+y", "enter")
        assert "✗   AMOUNT is missing" in gm.painted
        for key in ("f1", "f2", "f3", "f4", "f5", "ctrl+f", "ctrl+p"):
            await gm.press(key)
            assert gm.screen is not gm.play
            await gm.press("escape")
        await gm.press("tab", "3", "enter")
        assert (gm.get("turn"), gm.get("Chief hp")) == ("Raider-*", 23)
        await gm.press("ctrl+q")
        assert gm.app.return_code == 0


async def test_a_usual_cast_takes_a_dozen_keys_and_shows_its_odds(console, demo):
    demo.play("next\n" * 4)
    async with console(demo.path) as gm:
        await gm.press("c", "space", "tab", "tab", "tab", "down", "tab")
        assert gm.play.prompt.value == "c Vex plasma-blast target=Raider-2 "
        assert "56% success · Vex nanounits 36 → 22" in gm.play.prompt_area.preview.text
        await gm.press("enter")
        assert gm.play.campaign.journal.last.steps[0].verb == "cast"


async def test_history_survives_a_restart_and_gives_the_draft_back(console, demo):
    async with console(demo.path) as gm:
        await gm.enter("hurt Vex 1\nget Vex hp")
    async with console(demo.path) as gm:
        await gm.press("x", "up", "up")
        assert gm.play.prompt.value == "hurt Vex 1"
        await gm.press("down", "down")
        assert gm.play.prompt.value == "x"


async def test_dice_ask_prompts_for_each_roll(console, demo):
    demo("rules set dice=ask")
    async with console(demo.path) as gm:
        before = gm.entries
        await gm.enter("blast target=Chief")
        assert gm.play.prompt_area.preview.text.startswith("Concentration for Vex: 1d20+6")
        await gm.press("2", "1", "enter", "ctrl+n")
        assert "cannot show 21" in gm.painted
        assert gm.play.prompt.value == "21"
        await gm.enter("12\nt25")
        assert (gm.entries, gm.play.prompt_area.preview.text) == (before, "Damage for Vex: 5d6")
        await gm.press("enter")
        rolls = rolls_of(gm.play.campaign.journal, gm.play.campaign.journal.last.steps[0])
        assert [[typed for _, _, typed in roll.faces] for roll in rolls] == [
            [True],
            [],
            [False] * 5,
        ]
        await gm.enter("roll 2d6")
        await gm.press("escape")
        assert (gm.entries, gm.play.prompt.value) == (before + 1, "roll 2d6")


@pytest.mark.parametrize(
    ("line", "warning"),
    [("end scene", "loses Lance"), ("undo 3", "3 entries"), ("drop 55", "Vex hp 23 → 30")],
)
async def test_a_loss_takes_a_second_enter(console, demo, line, warning):
    demo("unimprint Mira Lance")
    async with console(demo.path) as gm:
        before = gm.entries
        await gm.type(line)
        await gm.press("enter")
        assert warning in gm.painted
        await gm.press("escape", "enter")
        assert gm.entries == before
        await gm.press("enter")
        assert gm.entries == before + 1


async def test_an_alert_stays_across_a_restart_until_it_is_cleared(console, party):
    party("end fight")
    async with console(party.path) as gm:
        await gm.enter("timer Fuse 1s\nwait 1s\n" + "note On we go\n" * 8)
    async with console(party.path) as gm:
        assert "Fuse fires" in gm.play.board.notices.text
        await gm.press("escape")
        assert "Needs you" not in gm.painted


async def test_twelve_fighters_fit_at_80_by_24(console, gm):
    names = [f"Fighter{letter}" for letter in "ABCDEFGHIJK"] + ["竜騎士"]
    for name in names:
        gm.play(f"character {name} hp=30 nanounits=9/9\neffect {name} Hasted 3r")
    gm.play(f"deploy spy Eyes owner=FighterA\nfight {' '.join(names)}")
    async with console(gm.path) as seat:
        rows = [row for row in seat.painted.splitlines() if "30/30" in row]
        assert len(rows) == 12
        assert len({cell_len(row[: row.index("30/30")]) for row in rows}) == 1
        assert "ND" not in seat.play.board.banner.text


@pytest.mark.parametrize("size", [(80, 24), (140, 40), (30, 8)])
async def test_markup_and_escapes_are_plain_text_on_every_screen(console, gm, size):
    name = "[cursed] [/b]"
    gm.play(
        f'character "{name}" hp=9 lore=[/i]\nmark [/u]\nfight "{name}"=1\neffect "{name}" [/e] 1r'
    )
    gm.play(f'hurt "{name}" 1\nnote \x1b[31m[/red]')
    async with console(gm.path, size) as seat:
        await seat.type(f'show "{name}"')
        for keys in ([], ["f2"], ["f3"], ["f4"], ["f4", "enter"], ["f3", "b"], ["ctrl+f"]):
            await seat.press(*keys)
            assert "\x1b" not in seat.painted
            assert size[0] < 80 or ("[/u]" if "b" in keys else name) in seat.painted
            await seat.press(*["escape"] * len(keys))


async def test_it_reads_without_colour(console, demo, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with console(demo.path) as gm:
        await gm.enter("hurt Vex 3")
        segments = [s for strip in gm.screen._compositor.render_strips() for s in strip]
        assert [s.text for s in segments if s.style and s.style.underline] == ["20/30"]


async def test_an_unexpected_error_leaves_the_console_and_the_campaign_whole(
    console, demo, home, monkeypatch
):
    async with console(demo.path, faults=1) as gm:
        with monkeypatch.context() as patch:
            patch.setattr("tracker.store.caches.insert", lambda *_: 1 / 0)
            await gm.type("hurt Vex 3")
            await gm.press("enter")
        assert "errors.log" in gm.play.log_view.text.replace("\n", "").replace(" ", "")
        assert "ZeroDivisionError" in (home / "errors.log").read_text()
        assert gm.get("Vex hp") == 23
        await gm.press("enter")
        assert gm.get("Vex hp") == 20
    demo.verify()


async def test_a_line_from_another_terminal_appears(console, demo):
    async with console(demo.path) as gm:
        tracker("do", demo.path, "hurt Vex 20")
        async with asyncio.timeout(30):
            while "3/30" not in gm.painted.replace("23/30", ""):
                await gm.pilot.pause(0.05)
        assert "Vex takes 20 damage" in gm.painted


async def test_the_mouse_picks_a_thing_or_an_entry(console, demo):
    async with console(demo.path, (140, 40)) as gm:
        await gm.pilot.click(gm.play.board.table_panel, offset=(6, 1))
        assert gm.play.board.subject(gm.play.campaign.table).name == "Vex"
        row = next(
            n for n, line in enumerate(gm.play.log_view.text.splitlines()) if line.startswith("#67")
        )
        await gm.pilot.click(gm.play.log_view, offset=(6, row + 1))
        assert gm.play.prompt.value == "amend 67 cast Ora static-burst target=Raider-1 dice=5"
        await gm.press(*["pageup"] * 20)
        assert gm.play.log_view.text.startswith("#1 ")


async def test_an_evening(console):
    async with console() as gm:
        await gm.type("Saltmarsh")
        await gm.press("enter", *"later", "enter")
        assert isinstance(gm.screen, PlayScreen)
        assert "character Vex hp=30" in gm.painted
        await gm.enter("""
            character Vex player=yes hp=23/30 level=5 bab=3 wis-mod=3 concentration=6 nanounits=41/64
            character Ora player=yes hp=14 field=burner ment=2 stress=2
            character Mira player=yes hp=22 quantum=4 intelligence=4 willpower=4/6
            character Doc player=yes hp=18 field=physic ment=1
            character Tock player=yes hp=20/35 armor=4/2 wound-threshold=7
            character Raider hp=9 count=8 offstage
            session The ambush
            fight Vex=18 Ora=15 Raider-*=12 Mira=9 Doc=7 Tock=3
            cast Vex plasma-blast target=Raider-1 dice=t19,t20,t17
            next
            cast Ora thermal-bloom target=Raider-2,Raider-3 dice=6
            next
            hurt Doc 1d8 dice=7
        """)
        assert "Raider-*" in gm.play.board.table_panel.text
        await gm.press(*["ctrl+n"] * 10)
        await gm.enter("hurt Raider-* 90")
        await gm.press("ctrl+z")
        await gm.press(*"amend 13 ", "tab")
        assert gm.play.prompt.value == "amend 13 hurt Doc 1d8 dice=7 "
        await gm.press("ctrl+u", *"amend 13 hurt Mira 1d8", "enter", "enter")
        assert [gm.get(f"{who} hp") for who in ("Doc", "Mira", "Raider-2")] == [18, 15, 8]
        assert gm.get("round") == 3
        await gm.enter("end fight\ndeploy fixer Fix owner=Tock\nengage Fix Tock\nwait 2mo")
        assert "Fix is disabled" in gm.play.board.notices.text
        await gm.enter("recall Fix\nwait rest\nend session\naudit Vex nanounits")
        assert "0 + 78 gained − 14 spent = 64" in gm.painted
    async with console() as gm:
        await gm.press("enter")
        assert gm.get("clock") == 60 * 86400 + 12


async def test_pasted_lines_each_take_an_enter(console, gm):
    async with console(gm.path) as seat:
        seat.app.post_message(
            events.Paste("\ncharacter A hp=1\r\n# a remark\rcharacter B hpp=2\ncharacter C")
        )
        await seat.settle()
        await seat.press("enter", "enter")
        assert (seat.entries, seat.play.prompt.value) == (1, "character B hpp=2")
        await seat.press(*["backspace"] * 3, "=", "2", "enter", "enter")
        assert (seat.entries, seat.get("B hp")) == (3, 2)


async def test_esc_clears_only_the_notices_that_were_in_view(console, demo):
    demo.play("timer Bell 1r\neffect Raider-*,Crew Shaken-and-stirred 1r\nwait 1r")
    async with console(demo.path) as gm:
        await gm.type("oops")
        await gm.press("enter", "escape")
        seen = set()
        while gm.play.board.notices.display:
            seen |= set(gm.play.board.notices.text.split())
            await gm.press("escape")
        assert seen >= {"Bell", "Vex:", "Ora:", "Mira:", "Raider-1:", "Raider-4:"}


async def test_a_big_mob_and_long_names_stay_readable(console, gm):
    gm.play(
        'character Goon hp=9 count=30\ncharacter "Captain of the North" hp=9\nfight Goon-*=2 Captain*=1\nhurt Goon-29 4'
    )
    async with console(gm.path) as seat:
        assert "#29 ▄ 5" in seat.painted
        assert "29 unhurt" in seat.painted
        assert "Captain of the North" in seat.play.board.table_panel.text


async def test_a_reply_too_tall_for_the_log_leads_with_what_changed(console, party):
    party("weapon Hoop-* club damage=1d4 attack=+3")
    async with console(party.path) as gm:
        await gm.enter("a Tock by=Hoop-* dice=" + ",".join(["19,2"] * 8))
        assert "Tock hp 120 → 104" in gm.painted


async def test_the_question_about_an_amendment_says_what_would_change(console, party):
    party.play("hurt Vex 3\nnext")
    async with console(party.path) as gm:
        await gm.type(f"amend {gm.entries - 1} hurt Ora 3")
        await gm.press("enter")
        assert gm.play.prompt_area.preview.text == "Go ahead? Vex hp 20 → 23 · Ora hp 14 → 11"


async def test_esc_clears_a_refused_line_before_it_clears_needs_you(console, party):
    async with console(party.path) as gm:
        await gm.enter("hurt Doc 18")
        await gm.type("hurt Zed 3")
        await gm.press("enter", "escape")
        assert (gm.play.prompt.value, gm.play.board.notices.display) == ("", True)
        await gm.press("up")
        assert gm.play.prompt.value == "hurt Zed 3"


async def test_a_wide_answer_borrows_the_whole_width_until_esc(console, party):
    async with console(party.path) as gm:
        await gm.enter("help")
        assert gm.play.log_view.outer_size.width == 80
        await gm.press("escape")
        assert "Coming up" in gm.painted


async def test_a_preview_that_is_cut_short_points_to_the_form(console, party):
    async with console(party.path) as gm:
        await gm.type("hurt Hoop-* 1")
        assert gm.play.prompt_area.preview.text.endswith("… ^F shows all")
        await gm.press("ctrl+f")
        assert "Hoop-8 hp 12 → 11" in gm.painted


async def test_dragging_in_the_log_selects_its_text_and_amends_nothing(console, party):
    party.play("note The door code is 4471")
    async with console(party.path) as gm:
        log = gm.play.log_view
        y = next(y for y, line in enumerate(log.lines) if "door code" in line.plain)
        x = log.lines[y].plain.index("door code")
        await gm.pilot.mouse_down(log, (x, y + 1))
        await gm.pilot.hover(log, (x + 8, y + 1))
        await gm.pilot.mouse_up(log, (x + 8, y + 1))
        await gm.settle()
        assert gm.screen.get_selected_text().startswith("door cod")
        assert gm.play.prompt.value == ""


@pytest.mark.parametrize("game", ["aberrant", "eclipse-phase", "gamma-world", "nanomancy", "plain"])
async def test_the_lines_that_an_empty_table_suggests_run_in_its_game(console, tmp_path, game):
    Campaign.create(path := tmp_path / "empty.campaign", game)
    async with console(path) as gm:
        lines = re.findall(r"(?m)^ ((?:character|weapon|fight|a) .*?)  ", gm.painted)
        assert len(lines) == 5
        before = gm.entries
        await gm.enter("\n".join(lines).replace("Vex=17", "Vex=99"))
        assert gm.entries == before + 5
