"""What a GM meets on starting a campaign, and on coming back to one."""


async def test_the_picker_offers_a_spreadsheet_from_this_folder(console, tmp_path):
    (tmp_path / "our party.csv").write_text("Name,HP\nTick,22\n")
    async with console() as gm:
        await gm.press(*"Salt", "enter", "enter", "down", "enter")
        assert gm.play.campaign.journal.last.typed == 'sheets load "our party.csv"'
        assert gm.get("Tick hp") == 22


async def test_a_spreadsheet_that_is_refused_leaves_its_line_in_the_prompt(console, tmp_path):
    (tmp_path / "party.csv").write_text("Name,HP\nTick,lots\n")
    async with console() as gm:
        await gm.press(*"Salt", "enter", "enter", "down", "enter")
        assert (gm.entries, gm.play.prompt.value) == (1, "sheets load party.csv")
        assert "✗" in gm.play.log_view.text


async def test_reopening_tells_the_story_so_far(console, gm):
    gm.play("character Vex player=yes hp=3/9\nsession The bridge\nnote The toll is unpaid")
    gm.play("\n".join(["roll 1d6"] * 30))
    async with console(gm.path) as reopened:
        assert "Session 1: The bridge" in reopened.painted
        assert "The toll is unpaid" in reopened.painted


async def test_coming_back_fits_a_long_session_and_what_is_open_on_one_screen(console, gm):
    gm.play("\n".join(f"character Hero{n} player=yes hp=9" for n in range(9)))
    gm.play("session The bridge\nquest Toll: Pay the troll\nclock Flood 4\ncharacter Troll")
    gm.play("\n".join(f"note Crossing {n} {'is a long one, ' * 8}" for n in range(40)))
    gm.play("end session")
    async with console(gm.path, size=(80, 24)) as reopened:
        for text in ("The bridge", "Crossing 39", "Met: Troll", "Quests: Toll", "Flood (0/4)"):
            assert text in reopened.painted
        assert "more below" not in reopened.painted
        await reopened.press("escape")
        assert "Hero5" in reopened.painted


async def test_the_story_so_far_leaves_the_log_at_the_first_line(console, demo):
    async with console(demo.path, size=(140, 40)) as gm:
        assert "Last played" in gm.painted
        await gm.enter("hurt Vex 1")
        assert "Last played" not in gm.painted and "Quests:" not in gm.painted
