"""The installed program in a real pseudo-terminal."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress

from tests.support import GM, TRACKER
from tests.terminal import Terminal
from tracker.store import backups


def test_a_fight_in_a_terminal(demo):
    with (
        Terminal(TRACKER, "play", demo.path) as terminal,
        Terminal(TRACKER, "watch", demo.path) as players,
    ):
        terminal.send("", until="Coming up")
        players.send("", until="23/30")
        terminal.send("hurt Vex 2d6 dice=3,4\r", until="16/30")
        players.send("", until="16/30")
        terminal.send("\x0e", until="to act")
        terminal.send("\x1a", until="Undid #69")
        assert (terminal.quit(), players.quit()) == (0, 0)
    assert (demo.get("Vex hp"), demo.get("turn")) == (16, "Ora")


def test_the_file_holds_the_evening_after_its_windows_are_closed(closed, tmp_path):
    with (
        Terminal(TRACKER, "watch", closed) as players,
        Terminal(TRACKER, "play", closed) as terminal,
    ):
        players.send("", until="23/30")
        terminal.send("", until="Coming up")
        terminal.send("hurt Vex 7\r", until="16/30")
        for window in (terminal, players):
            window.close_window()
            assert window.process.wait(60) != -signal.SIGALRM
    with GM(shutil.copyfile(closed, tmp_path / "stick.campaign")) as copy:
        assert (copy.get("Vex hp"), copy.verify().entries) == (16, 68)


def test_a_terminal_that_goes_without_a_signal_ends_the_console_with_a_rescue(closed):
    deaf = (
        "import signal; signal.signal(signal.SIGHUP, signal.SIG_IGN);"
        "from tracker.__main__ import main; main()"
    )
    with Terminal(sys.executable, "-c", deaf, "play", closed) as terminal:
        terminal.send("", until="Coming up")
        terminal.send("hurt Vex 7\r", until="16/30")
        closed.unlink()
        terminal.close_window()
        assert terminal.process.wait(60) == 128 + signal.SIGTERM
    with GM(backups.newest_good(closed).path) as rescued:
        assert rescued.get("Vex hp") == 16


def test_a_write_that_fails_before_the_signal_comes_does_not_hang_the_program(closed):
    flooding = (
        "import signal; signal.signal(signal.SIGHUP, signal.SIG_IGN);"
        "from tracker.tui.watch import WatchApp;"
        "WatchApp.key_x = lambda app: [app._driver.write('flood' * 2000) for _ in range(200)];"
        "from tracker.__main__ import main; main()"
    )
    with Terminal(sys.executable, "-c", flooding, "watch", closed) as terminal:
        terminal.send("", until="23/30")
        terminal.send("x", until="flood")
        terminal.close_window()
        with suppress(subprocess.TimeoutExpired):
            terminal.process.wait(0.5)
        terminal.process.terminate()
        assert terminal.process.wait(20) != -signal.SIGALRM


def test_a_console_that_crashes_exits_1(closed):
    crashing = (
        "from tracker.tui.play import PlayScreen; PlayScreen.on_mount = lambda _: 1 / 0;"
        "from tracker.__main__ import main; main()"
    )
    with Terminal(sys.executable, "-c", crashing, "play", closed) as terminal:
        terminal.send("", until="division by zero")
        assert terminal.process.wait(60) == 1


def test_the_demo_opens():
    # CI points this at a program installed from the wheel as well.
    with Terminal(os.environ.get("TRACKER_UNDER_TEST", TRACKER), "demo") as terminal:
        terminal.send("", until="Glass Crater")
        assert terminal.quit() == 0


def test_a_long_job_shows_progress_on_a_terminal(gm, tmp_path):
    script = tmp_path / "long.txt"
    script.write_text("roll 1d6\n" * 200_000)
    with Terminal(TRACKER, "run", gm.path, script) as terminal:
        terminal.send("", until=" of 200,000 (")


def test_a_burst_of_keys_is_taken_in_order(demo):
    with Terminal(TRACKER, "play", demo.path) as terminal:
        terminal.send("", until="Coming up")
        terminal.send("hurt Vex 15\x7f2\rhur\tOr\t3\r\x0e\x1bOR/cast\r", until="THE PAST #67")
        assert terminal.quit() == 0
    demo.journal.catch_up()
    assert [demo.journal.entry(n).typed for n in (68, 69, 70)] == [
        "hurt Vex 12",
        "hurt Ora 3",
        "next",
    ]
    assert demo.journal.last.number == 70
