"""The design's invariants, over random lines from every rule system."""

import shutil
from itertools import count
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.lines import PLAYS, random_line
from tests.support import GM, sql
from tracker.campaign import preview
from tracker.core import views
from tracker.core.agenda import Agenda
from tracker.core.state import Thing
from tracker.reports.accounts import Question
from tracker.reports.audit import audit
from tracker.tui.roster import Roster
from tracker.tui.watch import public_lines

seeds = st.integers(0, 2**32)
_copies = count()


def copy_of(source, folder):
    return GM(shutil.copy(source, folder / f"{next(_copies)}.campaign"))


def check_books(gm):
    for thing in gm.table.things(Thing):
        for name, pool in thing.pools.items():
            report = audit(gm.journal, Question(thing.name, name))
            totals = report.accounts[0].totals
            assert totals["opening"] + totals["gained"] - totals["spent"] == pool.value
            balance = 0
            for row in report.rows:
                balance += row.change
                assert row.balance == balance
            assert balance == totals["closing"] == pool.value
    for session in range(1, gm.table.story.sessions + 1):
        for account in audit(gm.journal, Question(session=session, players=True)).accounts:
            assert account.other == 0


def test_the_invariants_hold_whatever_is_typed(busy_file, tmp_path):
    class Evening(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.gm = copy_of(busy_file, tmp_path)
            self.lived = {}

        def teardown(self):
            with self.gm:
                assert self.gm.verify().entries == self.gm.journal.last.number

        def attempt(self, line):
            gm = self.gm
            before, stored = (
                dict(gm.table.states),
                sql(gm.path, "SELECT count(*) FROM stored_events"),
            )
            reply = gm.campaign.execute(line)
            if not reply.ok:
                assert gm.table.states == before
                assert sql(gm.path, "SELECT count(*) FROM stored_events") == stored
            elif reply.entry:
                self.lived[reply.entry] = dict(gm.table.states)
            return reply.ok

        def attempt_and_take_back(self, line):
            before = dict(self.gm.table.states)
            if self.attempt(line):
                after = dict(self.gm.table.states)
                assert self.attempt("undo")
                assert self.gm.table.states == before, line
                assert self.attempt("redo")
                assert self.gm.table.states == after, line

        @rule(seed=seeds)
        def play(self, seed):
            random = Random(seed)
            for _ in range(12):
                line = random_line(random, self.gm.table)
                preview(self.gm.table, line)
                self.attempt_and_take_back(line)

        @rule(seed=seeds, verb=st.sampled_from(["drop", "amend", "insert", "restore"]))
        def correct(self, seed, verb):
            random = Random(seed)
            entry = self.gm.journal.last.number - random.randrange(12)
            line = random_line(random, self.gm.table) if verb in ("amend", "insert") else ""
            self.attempt_and_take_back(f"{verb} {entry} {line}")

        @rule(times=st.integers(1, 4), verb=st.sampled_from(["undo", "redo"]))
        def step(self, verb, times):
            self.attempt(f"{verb} {times}")

        @rule(first=st.sampled_from([1, 6, 45, 600, 3600, 90_000]), second=st.integers(1, 900_000))
        def split_a_wait(self, first, second):
            self.gm.random.seed(second)
            assert self.attempt(f"wait {first + second}s through")
            whole = dict(self.gm.table.states)
            assert self.attempt("undo")
            self.gm.random.seed(second)
            assert self.attempt(f"wait {first}s through")
            assert self.attempt(f"wait {second}s through")
            assert self.gm.table.states == whole

        @rule(without_caches=st.booleans())
        def reopen(self, without_caches):
            live = dict(self.gm.table.states)
            self.gm.reopen(without_caches=without_caches)
            assert self.gm.table.states == live
            for number in list(self.lived)[::5]:
                assert self.gm.journal.table_after(number).states == self.lived[number]

        @rule()
        def audit_every_pool(self):
            check_books(self.gm)

        @invariant()
        def everything_can_be_shown(self):
            table = self.gm.table
            for thing in table.things(Thing):
                assert "effects" in views.fields(table, thing)
                views.sheet(table, thing)
            assert all(each.when for each in views.coming_up(table, Agenda()))
            assert all(line.cell_length == 55 for line, _ in Roster(table, None, 55).lines(10, 13))
            assert public_lines(table, 80)

    run_state_machine_as_test(Evening, settings=settings(max_examples=20, stateful_step_count=20))


@settings(max_examples=30)
@given(seed=seeds)
def test_dropping_an_entry_is_playing_the_script_without_it(busy_file, tmp_path_factory, seed):
    random, folder = Random(seed), tmp_path_factory.mktemp("drop")
    # A line that is decided again follows a thing through a rename, which a script cannot.
    commands = [command for command in PLAYS if command.verb != "rename"]
    with copy_of(busy_file, folder) as mended, copy_of(busy_file, folder) as scripted:
        steps = []
        while len(steps) < 10:
            line = random_line(random, mended.table, commands)
            if "dice=" not in line and mended.campaign.execute(line).ok:
                steps.append(mended.journal.last.steps[0])
        dropped = next(
            s for s in random.sample(steps, 10) if mended.campaign.execute(f"drop {s.number}").ok
        )
        for step in steps:
            if step is dropped:
                scripted("note This keeps later entries at their numbers")
                continue
            used = mended.journal.rolls_of(
                mended.journal.step(mended.journal.in_force(step.number))
            )
            first_time = {face for roll in mended.journal.rolls_of(step) for face in roll.faces}
            assert {face for roll in used for face in roll.faces} <= first_time
            faces = ",".join(str(face) for roll in used for _, face, _ in roll.faces)
            scripted(f"{step.line} dice={faces}" if faces else step.line)
        assert mended.table.states == scripted.table.states
        check_books(mended)


def test_random_lines_reach_nearly_every_command(busy):
    """If this fails, the tests above have stopped exercising some commands."""
    random, missed = Random(0), []
    for command in PLAYS:
        lines = (random_line(random, busy.table, [command]) for _ in range(80))
        if not any(preview(busy.table, line).ok for line in lines):
            missed.append(command.verb)
    # These need a state that only other lines bring about.
    assert set(missed) <= {"fight", "wait rest", "rules load", "rules reset", "repair"}
