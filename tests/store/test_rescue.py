"""A file that is deleted, replaced or overwritten during play, under every face and way out."""

import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from tests.serving import TABLE, Phone, serve_process, served
from tests.support import GM, TRACKER, Piped, tracker
from tests.terminal import Terminal
from tracker.campaign import Campaign
from tracker.errors import Refused
from tracker.installed import CATALOG
from tracker.store import backups, replay, verifying

FATES = {
    "deleted": lambda older, path: path.unlink(),
    "replaced": lambda older, path: Path(shutil.copy(older, f"{older}.new")).replace(path),
    "overwritten": shutil.copyfile,
    "emptied": lambda older, path: path.write_bytes(b""),
}


@pytest.fixture
def path(plain):
    plain.play(TABLE)
    plain.campaign.close()
    return plain.path


@pytest.fixture
def lose(path, tmp_path):
    """Does away with the file, using a copy from before the test's own lines."""
    older = shutil.copy(path, tmp_path / "older.db")
    return lambda fate: FATES[fate](older, path)


def rescued_ammo(path):
    (backup,) = backups.listed(path)
    assert backup.kind == "rescued"
    with GM(backup.path) as saved:
        saved.verify()
        return saved.get("Vex ammo")


@pytest.mark.parametrize("fate", FATES)
def test_play_stops_at_a_lost_file_and_goes_on_once_it_is_restored(path, lose, fate):
    with GM(path) as gm:
        gm.play("spend Vex ammo 1\nspend Vex ammo 1\nundo\nspend Vex ammo 2")
        lose(fate)
        gm.refuses("spend Vex ammo 1", "so no line can be kept")
        assert rescued_ammo(path) == 3
        Campaign.restore(path, gm.campaign.rescue.backup)
        gm.play("spend Vex ammo 1\nget Vex ammo -> 2")
        gm.verify()


def test_what_other_programs_wrote_is_rescued_too_and_only_once(path, lose):
    with GM(path) as console, GM(path) as server:
        console("spend Vex ammo 1")
        server("spend Vex ammo 2")
        console.campaign.catch_up()
        lose("overwritten")
    assert rescued_ammo(path) == 3


def test_a_rivals_line_that_came_just_before_the_lock_is_rescued(path, lose, monkeypatch):
    with GM(path) as console:
        console("spend Vex ammo 1")
        hold_the_lock = console.journal.writing

        def beaten_to_it():
            with Campaign(path, backs_up=False) as rival:
                assert rival.execute("spend Vex ammo 2").ok
            return hold_the_lock()

        monkeypatch.setattr(console.journal, "writing", beaten_to_it)
        console("spend Vex ammo 1")
        lose("overwritten")
    assert rescued_ammo(path) == 2


def test_a_file_overwritten_during_a_script_is_not_written_to(path, lose, tmp_path):
    with GM(path) as gm:
        gm("spend Vex ammo 1")
        with pytest.raises(Refused, match="overwritten"), gm.campaign.all_or_nothing():
            gm("spend Vex ammo 4")
            lose("overwritten")
    assert path.read_bytes() == (tmp_path / "older.db").read_bytes()
    assert rescued_ammo(path) == 5


def test_a_file_that_is_replaced_by_a_whole_copy_is_played_on(path):
    with GM(path) as gm:
        gm("spend Vex ammo 1")
        FATES["replaced"](path, path)
        gm("spend Vex ammo 1")
        gm.reopen()
        assert (gm.get("Vex ammo"), backups.listed(path)) == (4, [])


@pytest.mark.parametrize(
    ("fate", "how"), [("deleted", "SIGHUP"), ("replaced", "SIGINT"), ("overwritten", "SIGTERM")]
)
def test_a_script_that_is_stopped_rescues_its_lines(path, lose, fate, how):
    with Piped(path) as script:
        assert script("spend Vex ammo 3")["ok"]
        lose(fate)
        script.process.send_signal(signal.Signals[how])
        assert script.process.wait(60) == 128 + signal.Signals[how]
        assert "tracker restore" in script.process.stderr.read()
    assert rescued_ammo(path) == 3


@pytest.mark.parametrize(
    ("fate", "how"), [("deleted", "SIGINT"), ("replaced", "SIGTERM"), ("overwritten", "SIGHUP")]
)
def test_a_server_that_is_stopped_rescues_what_it_acknowledged(path, lose, fate, how):
    with serve_process(path, "--port", "0") as (process, links):
        assert Phone(links["players"]["Vex"]).send("spend Vex ammo 3")["ok"]
        lose(fate)
        process.send_signal(signal.Signals[how])
        assert process.wait(60) == 0
        assert "tracker restore" in process.stderr.read()
    assert rescued_ammo(path) == 3


@pytest.mark.parametrize("fate", ["replaced", "overwritten"])
def test_the_server_takes_no_line_in_a_swapped_file(path, lose, fate):
    with served(path) as phones:
        assert all(phones["Vex"].send("spend Vex ammo 1")["ok"] for _ in range(3))
        lose(fate)
        assert (
            phones["Vex"].request("/line", {"line": "spend Vex ammo 2", "key": "k"}).status == 503
        )
        assert rescued_ammo(path) == 3
        assert tracker("restore", path, "newest").returncode == 0
        assert phones["Vex"].send("spend Vex ammo 2", "k")["ok"]
    with GM(path) as gm:
        assert gm.get("Vex ammo") == 1


def test_the_server_follows_a_restore_to_an_earlier_backup(path, lose, tmp_path):
    with served(path) as phones:
        phones["Vex"].send("spend Vex ammo 3")
        assert tracker("restore", path, tmp_path / "older.db").returncode == 0
        assert phones["Vex"].send("spend Vex ammo 5")["ok"]
    assert [backup.kind for backup in backups.listed(path)] == ["replaced"]


def test_the_players_keep_their_links_in_a_saved_copy(path, lose, tmp_path):
    with Campaign(path) as campaign:
        links = campaign.players.links()
        campaign.execute("spend Vex ammo 1")
        lose("overwritten")
        assert campaign.execute("next").displaced
        campaign.continue_in_copy(tmp_path / "saved.campaign")
        assert campaign.players.links() == links


@pytest.mark.parametrize(
    ("fate", "how", "is_asked"),
    [
        ("deleted", "close", False),
        ("overwritten", "close", True),
        ("replaced", "SIGTERM", False),
        ("overwritten", "quit", False),
    ],
)
def test_the_console_rescues_the_evening_on_every_way_out(path, lose, fate, how, is_asked):
    with Terminal(TRACKER, "play", path) as terminal:
        terminal.send("", until="6/6")
        terminal.send("spend Vex ammo 3\r", until="3/6")
        lose(fate)
        if is_asked:
            terminal.send("spend Vex ammo 1\r", until="Save a copy")
        if how == "close":
            terminal.close_window()
        elif how == "quit":
            terminal.quit()
        else:
            terminal.process.terminate()
            terminal.send("", until="\x1b[?1049l")
        assert terminal.process.wait(30) >= 0
    assert rescued_ammo(path) == 3


def test_what_a_killed_run_leaves_is_cleared_by_the_next(path, tmp_path):
    folder = tmp_path / "imported"
    command = [TRACKER, "import", folder / "new.campaign", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        process.stdin.write(b'{"kind": "tracker campaign", "format": 3}\n')
        process.stdin.flush()
        while process.poll() is None and not list(folder.glob("*-journal")):
            time.sleep(0.01)
        Campaign.create(folder / "first.campaign")
        assert list(folder.glob(".tracker-*"))
        process.kill()
    Campaign(folder / "first.campaign").close()
    assert [file.name for file in folder.iterdir()] == ["first.campaign"]


def test_verify_makes_no_file_that_a_kill_could_leave(bank, tmp_path, monkeypatch):
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setattr(replay, "_BATCH", 1)
    before, seen = set(tmp_path.rglob("*")), []
    verifying.verify(bank, CATALOG, lambda *_: seen.append(set(tmp_path.rglob("*"))))
    assert seen[-1] == before
