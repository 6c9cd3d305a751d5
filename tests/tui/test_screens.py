import asyncio


async def test_replay_steps_by_entry_turn_scene_and_session_and_writes_nothing(console, demo):
    async with console(demo.path) as gm:
        await gm.press("f3", "left", "left")
        replay = gm.screen
        assert "THE PAST #65 of 67" in gm.painted
        assert "Chief hp 34 → 26" in replay.changes.text
        for key, number in (
            ("T", 64),
            ("T", 61),
            ("t", 64),
            ("S", 43),
            ("E", 37),
            ("home", 1),
            ("e", 14),
            ("end", 67),
        ):
            await gm.press(key)
            assert replay.number == number, key
        await gm.pilot.click(replay.scrubber, offset=(40, 0))
        assert replay.number == 34
        assert replay.table.named("Raider-1") is None
        await gm.press("escape")
        assert gm.entries == 67


async def test_replay_plays_filters_and_compares(console, demo):
    async with console(demo.path, (140, 40)) as gm:
        await gm.press("f3", "slash")
        replay = gm.screen
        await gm.type("who=Vex kind=cast")
        await gm.press("enter")
        assert list(replay.log_view.numbers) == [31, 34, 45, 51, 65]
        await gm.press("p", "left", "left")
        assert "Vex nanounits 36 → 64" in replay.changes.text
        assert "36/64" in replay.other.text
        assert "64/64" in replay.table_panel.text
        await gm.pilot.press("plus", "plus", "plus")
        async with asyncio.timeout(30):
            while replay.player:
                await gm.pilot.pause(0.05)
        assert replay.number == 65


async def test_replay_enters_an_abandoned_branch_and_offers_amendment(console, demo):
    async with console(demo.path) as gm:
        await gm.press("f3", "a")
        assert gm.play.prompt.value.startswith("amend 67 cast Ora")
        await gm.press("f3", "b", "down", "enter")
        assert gm.screen.number == 45
        await gm.press("c", "enter")
        assert (gm.play.campaign.journal.last.typed, gm.get("round")) == ("restore 45", None)
        assert gm.play.prompt.value.startswith("amend 67")


async def test_the_audit_leads_from_the_table_to_the_moment(console, demo):
    async with console(demo.path) as gm:
        await gm.press("f4")
        assert "Audit of session 2" in gm.painted
        await gm.press("down", "enter")
        assert "Concentration 20 vs 15, Control 22 vs 18" in gm.painted
        assert "Vex nanounits: 60 + 4 gained − 28 spent = 36" in gm.painted
        assert "Balance 60 → 36" in gm.painted
        assert "plasma" in gm.screen.pictures.reasons.text.lower()
        await gm.press("d")
        assert "too few to say" in gm.painted
        await gm.press("d", "down", "enter")
        assert "THE PAST #51" in gm.painted
        await gm.press("escape", "slash", *"Ora st", "tab", "enter")
        assert gm.screen.report.accounts[0].totals["closing"] == 4


async def test_the_register_reads_on_as_it_is_scrolled(console, gm):
    with gm.campaign.all_or_nothing():
        gm.play("character Vex hp=999\n" + "hurt Vex 1\n" * 150)
    async with console(gm.path) as seat:
        await seat.type("audit Vex hp")
        await seat.press("f4")
        assert seat.screen.grid.row_count == 100
        await seat.press("ctrl+end")
        assert seat.screen.grid.row_count == 151


async def test_rules_are_edited_in_place_saved_and_loaded(console, gm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with console(gm.path) as seat:
        await seat.press("f5", "down", "enter", "x", "enter")
        assert "whole number" in seat.painted
        await seat.press("backspace", "3", "enter", "down", "c", "s", "enter", "r")
        assert seat.play.campaign.table.house_rules.values == {"nanotech.area.devoid.bonus": 3}
        assert "assumed" in seat.painted
        await seat.press("l", "enter", "slash", *"devoid", "enter")
        assert len(seat.play.campaign.table.house_rules.values) == 2
        assert len(seat.screen.rules) == 3


async def test_sheets_and_help_follow_the_prompt(console, demo):
    async with console(demo.path) as gm:
        await gm.type("use Mira Lance")
        await gm.press("f2")
        assert "Bill, in nova points" in gm.screen.page.content.plain
        await gm.press(*"ward")
        assert "guardian" in gm.screen.page.content.plain
        await gm.press("escape", "f1")
        assert "> use Mira Lance Bolt" in gm.screen.page.content.plain


def previewed(gm):
    """What a form shows under its line."""
    return " · ".join(gm.screen.result.content.plain.splitlines()[2:])


def field(gm, label):
    return next(each.widget for each in gm.screen.fields if each.label == label)


async def test_the_palette_opens_a_form_that_makes_an_ordinary_line(console, gm):
    async with console(gm.path) as seat:
        await seat.press("ctrl+p", *"character")
        await seat.press("enter")
        await seat.press(*"Old Tom", "tab", "tab", "tab", "space", "tab", "9", "enter")
        assert seat.play.campaign.journal.last.typed == 'character "Old Tom" offstage hp=9'


async def test_the_palette_opens_on_what_is_typed_all_evening(console, party):
    async with console(party.path, (140, 40)) as gm:
        await gm.press("ctrl+p")
        await gm.app.workers.wait_for_complete()
        await gm.press("down")
        assert "Attack from the sheet" in gm.painted


async def test_the_composer_shows_dc_cost_and_odds_as_it_changes(console, demo):
    async with console(demo.path) as gm:
        await gm.type("cast Vex scope=combat power=minor type=destruction")
        await gm.press("ctrl+f")
        assert previewed(gm).startswith("DC 15, 13 · 67% success · Vex nanounits 36 → 28")
        field(gm, "power").focus()
        await gm.press("space", "down", "enter")
        field(gm, "with").value = "fire"
        await gm.settle()
        assert previewed(gm).startswith("DC 15, 19 · 46% success · Vex nanounits 36 → 23")
        await gm.press("ctrl+s")
        assert (
            gm.play.campaign.journal.last.typed
            == "cast Vex scope=combat power=moderate type=destruction with=fire"
        )


async def test_the_workshop_keeps_a_live_bill(console, demo):
    async with console(demo.path) as gm:
        await gm.type("device Gun quantum=3")
        await gm.press("ctrl+f", "ctrl+s")
        await gm.press(*"Bolt", "tab", "4")
        assert "Gun with Bolt 4: 11 successes" in previewed(gm)
        assert "Bill, in successes" in gm.painted
        await gm.press("enter")
        await gm.press("escape")
        assert gm.get("Gun cost") == 11


async def test_the_picker_explains_a_bad_file_and_offers_the_demo(console, home):
    home.mkdir()
    (home / "Broken.campaign").write_text("oops")
    async with console() as gm:
        await gm.press("enter")
        assert "not a campaign" in " ".join(gm.painted.replace("│", " ").split())
        await gm.press("down", "enter")
        assert gm.get("turn") == "Ora"


async def test_screens_do_not_swap_or_run_what_was_not_asked_for(console, demo):
    async with console(demo.path) as gm:
        await gm.type("cast Mira plasma-blast")
        await gm.press("ctrl+f")
        assert gm.screen.line == "cast Mira plasma-blast"
        await gm.press("escape", "ctrl+u", *"end fight", "ctrl+f", "escape", "ctrl+u")
        await gm.press(*"audit Vex by-session", "f4", "escape", "escape")
        assert (gm.screen, gm.entries) == (gm.play, 67)
        await gm.press("f5", "down", "enter", "tab", "down", "down", "tab", "9", "enter")
        assert gm.play.campaign.table.house_rules.values == {"nanotech.area.devoid.bonus": 9}


async def test_the_picker_asks_for_the_game_of_a_new_campaign(console, home):
    async with console() as gm:
        assert "Try glass-crater" in gm.painted
        await gm.press(*"Dust", "enter")
        assert "eclipse-phase" in gm.painted
        assert not list(home.glob("*.campaign"))
        await gm.press(*"pla", "enter")
        assert gm.play.campaign.table.house_rules.game == "plain"


async def test_help_the_palette_and_the_rules_hold_only_the_campaigns_game(console, party):
    async with console(party.path, (140, 40)) as gm:
        await gm.press("f1")
        assert "attack" in gm.screen.page.content.plain
        assert "deploy" not in gm.screen.page.content.plain
        await gm.press("escape", "f5")
        assert gm.screen.rules
        assert not any(rule.key.startswith("nanotech") for rule in gm.screen.rules)
        await gm.press("escape", "ctrl+p", *"deploy")
        assert "swarm" not in gm.painted
        await gm.press("escape", *"ca")
        assert "cast" not in gm.play.prompt_area.keys.text


async def test_the_audit_and_the_rules_follow_the_size_of_the_terminal(console, demo):
    async with console(demo.path) as gm:
        await gm.type("audit Vex nanounits")
        await gm.press("f4")
        narrow = gm.screen.pictures.balances.text
        await gm.pilot.resize_terminal(140, 40)
        await gm.settle()
        assert len(gm.screen.pictures.balances.text) > len(narrow)
        await gm.press("escape", "f5")
        await gm.pilot.resize_terminal(80, 24)
        await gm.settle()
        assert gm.screen.rules[1].key in gm.painted
        assert gm.screen.grid.max_scroll_x == 0


async def test_a_form_marks_only_the_field_that_has_the_focus(console, party):
    async with console(party.path) as gm:
        await gm.type("hurt")
        await gm.press("ctrl+f", "tab")
        assert [row.children[1] for row in gm.screen.query(".current")] == [gm.app.focused]


async def test_replay_names_the_key_for_the_rest_of_a_tall_entry(console, party):
    party.play("weapon Hoop-* club damage=1d4 attack=+3\na Tock by=Hoop-*")
    async with console(party.path) as gm:
        await gm.press("f3")
        assert "more below (j)" in gm.painted
        await gm.press("left")
        assert "more below" not in gm.painted
