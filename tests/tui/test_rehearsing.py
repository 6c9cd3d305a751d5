import pytest

from tracker.rehearsal import run
from tracker.tui.rehearsed_run import RunScreen


@pytest.fixture
def duel(plain):
    plain.play("""
        character Vex hp=1 defense=11 player=yes initiative=+50
        character "[b]Rat" hp=1 defense=11
        weapon Vex,*Rat claw attack=+0 damage=1
    """)
    return plain


async def test_the_console_gives_the_shells_answer_and_writes_nothing(console, duel):
    line = "rehearse *Rat runs=40 seed=1"
    async with console(duel.path) as gm:
        before = gm.entries
        await gm.enter(line)
        assert all(each.text.strip() in gm.painted for each in duel(line).lines)
        assert "Vex against [b]Rat" in gm.painted
        assert (gm.entries, gm.play.runner.rehearsal.display) == (before, False)


async def test_lines_run_during_a_rehearsal_and_escape_keeps_its_figures(console, duel):
    async with console(duel.path) as gm:
        gm.play.runner.run("rehearse *Rat runs=100000")
        gm.play.prompt.put("hurt Vex 1")
        await gm.pilot.press("enter")
        assert gm.get("Vex hp") == 0
        assert "of 100,000" in gm.play.runner.rehearsal.text
        await gm.press("escape")
        assert not gm.play.runner.rehearsal.display
        assert "of 100,000 runs" in gm.painted
        assert "F9 replays" in gm.painted


async def test_one_key_replays_a_typical_run_and_then_the_worst(console, duel):
    async with console(duel.path) as gm:
        await gm.enter("rehearse *Rat runs=40 seed=1")
        await gm.press("f9", "end")
        assert isinstance(gm.screen, RunScreen)
        assert not gm.screen.table.named("Vex").down
        await gm.press("f9", "t")
        assert gm.screen.table.fight.turns == 2
        await gm.press("end")
        assert gm.screen.table.named("Vex").down
        await gm.press("escape")
        assert gm.screen is gm.play


async def test_a_fault_in_a_run_is_logged_and_the_console_stays_up(console, duel, monkeypatch):
    monkeypatch.setattr(run.ScratchTable, "play", lambda *_: 1 / 0)
    async with console(duel.path, faults=1) as gm:
        await gm.enter("rehearse *Rat")
        assert "ZeroDivisionError" in gm.painted
