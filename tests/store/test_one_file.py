"""The campaign's file alone is the campaign, whatever is done to it or beside it."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from tests.support import GM, Piped, tracker
from tracker import files
from tracker.campaign import Campaign
from tracker.errors import Refused
from tracker.installed import CATALOG
from tracker.reports import json_lines
from tracker.store import database, verifying
from tracker.store.header import file_uri

posix = pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file move")


def test_a_plain_copy_after_a_kill_holds_every_acknowledged_entry(bank, tmp_path):
    with Piped(bank) as watcher, Piped(bank) as gm:
        assert watcher("get B gold")["value"] == 0
        assert all(gm("transfer A B gold 1")["ok"] for _ in range(30))
    with GM(shutil.copyfile(bank, tmp_path / "stick.campaign")) as copy:
        assert (copy.get("B gold"), copy.verify().entries) == (30, 34)


@posix
@pytest.mark.parametrize("fate", ["renamed", "deleted", "replaced"])
def test_a_script_stops_and_saves_a_copy_when_its_file_goes(bank, closed, fate):
    with Piped(bank) as gm:
        gm("transfer A B gold 7")
        if fate == "renamed":
            bank.rename(bank.with_stem("moved"))
        elif fate == "deleted":
            bank.unlink()
        else:
            closed.replace(bank)
        reply = gm("transfer A B gold 1")
        assert (reply["ok"], fate in reply["text"]) == (False, True)
        assert gm.process.wait(60) == 1
        assert "bank-saved.campaign" in gm.process.stderr.read()
    assert tracker("do", "bank-saved", "get B gold").stdout == "B gold: 7\n"
    assert "5 entries" in tracker("verify", "bank-saved").stdout


@posix
def test_play_goes_on_when_the_file_gets_its_name_back(gm):
    gm("character Vex hp=9")
    moved = gm.path.rename(gm.path.with_stem("moved"))
    gm.refuses("hurt Vex 1", "renamed or deleted")
    moved.rename(gm.path)
    gm("hurt Vex 2")
    gm.reopen()
    assert gm.get("Vex hp") == 7


@posix
def test_a_file_deleted_in_the_middle_of_a_script_is_not_written_to(gm):
    with pytest.raises(Refused, match="renamed or deleted"), gm.campaign.all_or_nothing():
        gm("character Vex")
        gm.path.unlink()


def is_locked(path):
    probe = (
        "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    )
    done = subprocess.run([sys.executable, "-c", probe, path], capture_output=True)
    return b"database is locked" in done.stderr


@posix
def test_nothing_that_names_the_open_file_cancels_its_lock(gm, tmp_path):
    link, hard = tmp_path / "link.toml", tmp_path / "hard.toml"
    link.symlink_to(gm.path)
    hard.hardlink_to(gm.path)
    with gm.campaign.all_or_nothing():
        gm("note Held")
        for name in (gm.path, link, hard):
            gm.refuses(f'rules load "{name}"', "own file")
        gm.refuses(f'rules save "{link}" overwrite', "own file")
        Campaign(gm.path).close()
        gm.verify()
        assert is_locked(gm.path)
    assert not is_locked(gm.path)
    gm.campaign.close()
    assert files.read_bytes(link).startswith(b"SQLite")


def test_a_long_script_does_not_lock_readers_out(bank):
    with GM(bank) as script, script.campaign.all_or_nothing():
        script.journal.database.rows("PRAGMA cache_size=10")
        script.play("transfer A B gold 1\n" * 500)
        with Campaign(bank, lock_timeout=0) as reader:
            assert reader.execute("get B gold").value == 0


def test_lines_are_taken_in_the_middle_of_an_export_and_a_verify(bank):
    with GM(bank) as gm, Campaign(bank, lock_timeout=0) as console:
        with gm.campaign.all_or_nothing():
            gm.play("transfer A B gold 1\n" * 800)
        lines = json_lines.export(gm.journal)
        next(lines), next(lines)
        assert console.execute("note Beside the export").ok
        assert '"end": 804' in list(lines)[-1]
        taken = []
        checked = verifying.verify(
            bank, CATALOG, lambda *_: taken.append(console.execute("note Beside it").ok)
        )
        assert (checked.entries, taken) == (805, [True])


def test_a_copy_lets_writers_in_and_still_finishes(demo, tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_FIRST_COPY_PAGES", 1)
    taken = []

    class Interrupted(sqlite3.Connection):
        def backup(self, target, *, pages, progress):
            def between_steps(*status):
                taken.append(console.execute("note Between steps").ok)
                progress(*status)

            super().backup(target, pages=pages, progress=between_steps)

    with (
        Campaign(demo.path, lock_timeout=0) as console,
        closing(database.Database(demo.path)) as source,
    ):
        source.connection = sqlite3.connect(demo.path, factory=Interrupted)
        source.copy_to(tmp_path / "copy.campaign")
    assert len(taken) > 2 and all(taken)
    assert verifying.verify(tmp_path / "copy.campaign", CATALOG).entries >= 67


@pytest.mark.parametrize("without_caches", [False, True])
def test_a_read_only_view_follows_the_writer(gm, without_caches):
    gm("character Vex hp=9")
    if without_caches:
        gm.journal.database.rows("UPDATE cache_schema SET version='old'")
    gm.path.chmod(0o444)
    with GM(gm.path) as view:
        assert view.get("Vex hp") == 9
        gm("hurt Vex 2")
        assert view.journal.catch_up()
        assert view.get("Vex hp") == 7
        view.refuses("hurt Vex 1", "read-only")


def test_commits_are_synced(gm):
    gm("note Synced")
    settings = ("journal_mode", "synchronous", "fullfsync")
    assert [gm.journal.database.value(f"PRAGMA {name}") for name in settings] == ["delete", 3, 1]


def test_a_windows_share_is_not_taken_for_a_host():
    assert (
        file_uri(PureWindowsPath(r"\\nas\games\a b.campaign"))
        == "file:////nas/games/a%20b.campaign"
    )
    assert file_uri(PureWindowsPath(r"C:\a.campaign")) == "file:///C:/a.campaign"
