"""What a GM meets on starting a campaign, and on coming back to one."""


async def test_the_picker_offers_a_spreadsheet_from_this_folder(console, tmp_path):
    (tmp_path / "our party.csv").write_text("Name,HP\nTick,22\n")
    async with console() as gm:
        await gm.press(*"Salt", "enter", "enter", "down", "enter")
        assert gm.screen.prompt.value == 'sheets load "our party.csv"'
        await gm.press("enter")
        assert gm.get("Tick hp") == 22


async def test_reopening_tells_the_story_so_far(console, gm):
    gm.play("character Vex player=yes hp=3/9\nsession The bridge\nnote The toll is unpaid")
    gm.play("\n".join(["roll 1d6"] * 30))
    async with console(gm.path) as reopened:
        assert "Session 1: The bridge" in reopened.painted
        assert "The toll is unpaid" in reopened.painted
