"""Pasting a stat block, giving columns their meanings, and loading a large file."""

import threading

import pytest
from textual import events

from tests.support import GM
from tracker.importing import loading
from tracker.tui.column_meanings import ColumnsScreen
from tracker.tui.loading_screen import LoadingScreen

HARE = """## Dust Hare "Lop"
**Hit Dice:** 1d8+1 (5 hp)
**Initiative:** +3
**Armor Class:** 14, touch 14
**Attack:** Kick +2 melee (1d4)
**Feats:** Run, #1 in its warren
"""
VOLE = "Tar Vole: CR 1; hp 7; Init +1; Defense 12; Atk +3 melee (1d6, bite)"


@pytest.fixture
def path(home, tmp_path):
    with GM.new(tmp_path / "a.campaign", game="gamma-world") as gm:
        return gm.path


async def paste(seat, text):
    seat.app.post_message(events.Paste(text))
    await seat.settle()


async def test_a_pasted_block_is_previewed_and_then_made(console, path):
    async with console(path, size=(140, 40)) as seat:
        await paste(seat, HARE)
        assert "hp 5, defense 14, initiative +3 · kick: +2, 1d4" in seat.painted
        await seat.press("enter")
        assert seat.get("\"Dust Hare 'Lop'\" description") == "Feats: Run, #1 in its warren"


async def test_each_pasted_block_takes_its_own_enter(console, path):
    async with console(path) as seat:
        await paste(seat, f"{VOLE}\n\n{HARE}")
        await seat.press("enter", "enter")
        assert seat.get('"Tar Vole" hp') == 7
        assert seat.entries == 3


async def test_pasted_commands_are_not_taken_for_a_block(console, path):
    async with console(path) as seat:
        await paste(seat, f"note {VOLE}\nroll 1d6")
        assert seat.play.prompt.value == f"note {VOLE}"


async def test_a_long_block_is_kept_to_its_last_word(console, path):
    async with console(path) as seat:
        await paste(seat, f"{VOLE}\n\n{'It digs. ' * 600}It fears only force")
        await seat.press("enter")
        assert seat.get('"Tar Vole" hp') == 7
        kept = seat.play.campaign.table.named("Tar Vole").description.secret
        assert kept.count("It digs.") == 600 and kept.endswith("It fears only force")


async def test_a_file_with_troubles_is_loaded_once_its_columns_have_meanings(console, path):
    (path.parent / "a.csv").write_text("Name,PV,AC,Dex\nMole,6,11,+2\nNewt,2,[b]?,-1\n")
    async with console(path) as seat:
        await seat.type("sheets load a.csv templates")
        await seat.press("enter")
        assert isinstance(seat.screen, ColumnsScreen)
        assert "[b]? · 11" in seat.painted
        await seat.press("down", "enter", "enter", "down", "down", "enter", "h", "p", "enter", "s")
        assert seat.screen is seat.play
        assert (seat.get("Mole hp"), seat.get("Mole dex-mod")) == (6, 2)
        assert not seat.play.campaign.table.named("Newt")


async def test_leaving_the_columns_loads_nothing_and_keeps_the_line(console, path):
    (path.parent / "a.csv").write_text("Name,HP\nMole,many\n")
    async with console(path) as seat:
        await seat.type("sheets load a.csv")
        await seat.press("enter")
        await seat.press("escape")
        assert (seat.entries, seat.play.prompt.value) == (1, "sheets load a.csv")


@pytest.mark.parametrize(("keys", "entries"), [((), 2), (("escape",), 1)])
async def test_a_large_file_shows_its_progress_and_can_be_stopped(
    console, path, monkeypatch, keys, entries
):
    rows = "".join(f"Mole {n},6,{'digs ' * 250}\n" for n in range(20))
    (path.parent / "a.csv").write_text(f"Name,HP,Notes\n{rows}")
    go_on, fill = threading.Event(), loading.Filler.fill
    async with console(path) as seat:
        monkeypatch.setattr(loading.Filler, "fill", lambda *given: go_on.wait(9) and fill(*given))
        seat.play.runner.run("sheets load a.csv templates")
        await seat.pilot.pause()
        assert isinstance(seat.screen, LoadingScreen)
        while not seat.screen.bar.percentage:
            await seat.pilot.pause(0.02)
        await seat.pilot.press(*keys)
        go_on.set()
        await seat.settle()
        assert (seat.screen, seat.entries) == (seat.play, entries)


async def test_the_columns_screen_says_when_skipping_rows_is_not_enough(console, path):
    (path.parent / "a.csv").write_text("Name,HP,Dex\nMole,6,+2\nNewt,2,-1\n")
    async with console(path) as seat:
        await seat.type("sheets load a.csv")
        await seat.press("enter")
        assert "not enough" not in seat.painted
        await seat.press("s")
        assert "skipping rows is not enough" in seat.painted
