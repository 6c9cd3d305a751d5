"""The design's invariants, over random lines in every example campaign."""

import shutil
from itertools import count
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.lines import PLAYS, plays_of, random_line
from tests.shown import watch
from tests.support import GM, rolls_of, sql
from tracker import campaign_files
from tracker.campaign import Campaign, preview
from tracker.commands.sheets.sheet import sheet
from tracker.dice.source import DiceSource, from_faces
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.sheets.fields import fields
from tracker.engine.sheets.overview import coming_up
from tracker.engine.state.things import Character, Thing
from tracker.language.registry import registry_of
from tracker.reports.audit import audit
from tracker.reports.pool_totals import Question
from tracker.text import quote
from tracker.tui.roster import Roster
from tracker.visibility.policy import TABLE, Policy
from tracker.visibility.table import table_view

# The demo is played as `busy`, with no game, and as `armed`, with one.
CAMPAIGNS = ["busy", "armed", *sorted(campaign_files.examples().keys() - {campaign_files.DEMO})]
MOST_PERIODS_IN_A_WAIT = 40

seeds = st.integers(0, 2**32)
_copies = count()


@pytest.fixture(scope="module")
def campaigns(busy_file, armed_file, tmp_path_factory):
    files, folder = {"busy": busy_file, "armed": armed_file}, tmp_path_factory.mktemp("examples")
    for name in CAMPAIGNS[len(files) :]:
        files[name] = folder / f"{name}.campaign"
        campaign_files.play_example(name, files[name])
    return files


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


def check_a_round(gm, random):
    """Everyone who stays gets exactly their turns, and one who leaves and joins gets no more.

    The turns are counted by an effect's lines, which know nothing of how the order is kept.
    """
    turns = {"Solo": 1, "Twice": 2, "Pack-1": 1, "Pack-2": 1, "Pack-3": 1}
    all_of_them = "Solo,Twice,Stray,Pack-*"

    def place():
        return random.choice([-3, 0, 5, 5, 12, 12.5, 40])

    def started():
        # The line that ends a round also starts the first turn of the next.
        acting = gm.table.fight.active.members
        found = (gm.table.named(name) for name in (*turns, "Stray"))
        return {each.name: each.balance("starts") - (each.id in acting) for each in found}

    gm.play(f"""
        character Solo
        character Twice
        character Stray
        character Pack count=3
        pool {all_of_them} starts 0
        pool {all_of_them} ends 0
        {"join" if gm.table.fight.running else "fight"} Solo={place()} Twice Stray Pack-*={place()}
        join Twice={place()} extra
        effect {all_of_them} Counted turn-start="gain $who starts 1" turn-end="gain $who ends 1"
    """)
    round = gm.table.fight.round
    while gm.table.fight.round == round:
        gm("next")
    for round in (gm.table.fight.round, gm.table.fight.round + 1):
        before = started()
        while gm.table.fight.round == round:
            who = random.choice([*turns, "Pack-*", "Stray"])
            lines = [
                "next",
                "next",
                "delay",
                "ready to run",
                f"delay {who}",
                f"move {who} {place()}",
            ]
            lines += [f"now {who}", "now Solo", "now Twice", "now Pack-*", "leave Stray"]
            gm.campaign.execute(random.choice([*lines, f"join Stray={place()}"]))
        taken = {name: number - before[name] for name, number in started().items()}
        # Out of the fight, the clock runs the line once more as the round ends.
        assert taken.pop("Stray") <= 1 + (not gm.table.fight.slot_of(gm.table.named("Stray").id))
        assert taken == turns
    gm(f"leave {all_of_them}")
    for name in turns:
        fighter = gm.table.named(name)
        assert 0 <= fighter.balance("ends") - fighter.balance("starts") <= turns[name]
    gm(f"remove {all_of_them}")


@pytest.mark.parametrize("seed", range(6))
def test_everyone_who_stays_in_a_fight_gets_exactly_their_turns(plain, seed):
    plain(f"rules set initiative={'each-round' if seed % 3 == 0 else 'once'}")
    with plain.campaign.all_or_nothing():
        check_a_round(plain, Random(seed))


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_the_invariants_hold_whatever_is_typed(campaigns, name, tmp_path):
    class Evening(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.gm = copy_of(campaigns[name], tmp_path)
            self.lived, self.shown = {}, {}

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

        @rule(seed=seeds)
        def change_a_roll(self, seed):
            random, table = Random(seed), self.gm.table
            registry, characters = registry_of(table), table.things(Character)
            who = random.choice([each for each in characters if table.is_players(each)] or [None])
            for verb in registry.roll_changes if who else ():
                stat = random.choice([*who.traits, "3"])
                self.attempt(f"check {quote(who.name)} {quote(stat)} dc=10")
                self.attempt(random_line(random, self.gm.table))
                self.attempt_and_take_back(random_line(random, self.gm.table, registry.verbs[verb]))

        @rule(seed=seeds)
        def invent_a_house_system(self, seed):
            random, name = Random(seed), f"Host{self.gm.journal.last.number}"
            for line in (
                f"character {name} hp=50",
                f"pool {name} zeal 0 max=9 regen=2/{random.choice(['1m', '1h'])}",
                'table Omen 2d4 2-4="Crows" 5+="Hares"',
                f"when Fervour {name} zeal >=5: hurt $who 1d4; if @hp < 45: draw Omen",
                "macro pray $who: gain $who zeal 1d6; roll 1d6 dc=4; if failure: heal $who 1",
            ):
                assert self.attempt(line), line
            # The same again with any lines at all, which may well be refused.
            for head in ("macro mystery $who", f"when Mystery {name} zeal >=3"):
                self.attempt(f"{head}: pray $who; {random_line(random, self.gm.table)}")
            for verb in ("pray", "mystery", "pray"):
                preview(self.gm.table, f"{verb} {name}")
                self.attempt_and_take_back(f"{verb} {name}")
            self.attempt(f"spend {name} zeal @zeal")

        @rule(seed=seeds)
        def fight_two_rounds(self, seed):
            if not self.gm.table.named("Solo") and not self.gm.table.named("Pack-1"):
                with self.gm.campaign.all_or_nothing():
                    check_a_round(self.gm, Random(seed))

        @rule(times=st.integers(1, 4), verb=st.sampled_from(["undo", "redo"]))
        def step(self, verb, times):
            self.attempt(f"{verb} {times}")

        @rule(first=st.sampled_from([1, 6, 45, 600, 3600, 90_000]), second=st.integers(1, 900_000))
        def split_a_wait(self, first, second):
            agenda = Agenda()
            agenda.update(self.gm.table)
            routines = (each for plan in agenda.plans.values() for each in plan.routines.values())
            for period in [routine.period for routine in routines if not routine.merges]:
                first, second = (n % (MOST_PERIODS_IN_A_WAIT * period) + 1 for n in (first, second))
            self.gm.random.seed(second)
            assert self.attempt(f"wait {first + second}s through")
            whole = dict(self.gm.table.states)
            assert self.attempt("undo")
            self.gm.random.seed(second)
            halfway = self.gm.table.now + first
            assert self.attempt(f"wait {first}s through")
            # A trigger's own rest may take the clock past the end of the first half.
            if self.gm.table.now == halfway:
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
                if self.shown.get(thing.id) != thing:
                    assert "effects" in fields(table, thing)
                    sheet(table, thing)
            self.shown = dict(table.states)
            assert all(each.when for each in coming_up(table, Agenda()))
            rows = Roster(table, None, 55, 10).view(0, 10).lines
            assert all(line.cell_length == 55 for line, _ in rows)

        @invariant()
        def a_fight_has_one_turn_in_progress(self):
            fight = self.gm.table.fight
            going_on = {slot.rank for slot in fight.order if slot.began and not slot.holding}
            assert going_on == ({fight.turn, *fight.interrupted} if fight.running else set())

        @invariant()
        def players_see_nothing_concealed(self):
            table, view = self.gm.table, table_view(Policy(self.gm.journal, TABLE))
            fighters = [fighter for turn in view.order for fighter in turn.fighters]
            for each in (*fighters, *view.party, *view.others):
                assert not table.is_concealed(table.state(each.id))
                assert each.is_players or not each.pools
            assert ("▶" in watch(self.gm)) == bool(fighters)

    # Seeds do not shrink to anything simpler, and trying takes minutes.
    quick = settings(max_examples=3, stateful_step_count=12, phases=[Phase.generate])
    run_state_machine_as_test(Evening, settings=quick)


def first_time_dice(rolls):
    """Lines get the faces that were rolled before any correction, and fail if they need others."""

    def roll(source, request):
        wanted = request.purpose, request.by, request.subject
        dice = {term.die for term in request.dice.dice_terms}
        own = [each for each in rolls if (each.purpose, each.by, each.subject) == wanted]
        first = next(each for each in own if dice & {die for die, _, _ in each.faces})
        rolls.remove(first)
        faces = list(first.faces)
        return from_faces(request, lambda die: faces.pop([face[0] for face in faces].index(die)))

    return patch.object(DiceSource, "roll_untyped", roll)


@settings(max_examples=15)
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
            with first_time_dice(rolls_of(mended.journal, step)):
                scripted(step.line)
        assert mended.table.states == scripted.table.states
        check_books(mended)


def test_random_lines_reach_every_verb_in_some_campaign(campaigns, tmp_path):
    """If this fails, the tests above have stopped exercising some commands."""
    # Some verbs need a state that only other lines bring about.
    stages = [
        "",
        "end fight\nrules set round=4s\ntimer Alarm 1s stop\nwait 1m",
        "character Solo\ncharacter Duo\nfight Solo=2 Duo=1\ndelay",
        "set Solo hp=-3/9\naway Ora",
        'table Weather 1d2 1-2="Clear"\ntemplate Hoop hp=3',
        "end fight\nset Vex bab=-30\ncast Vex flight dice=20,1",
    ]
    random, verbs, reached = Random(0), set(), set()
    Campaign.create(blank := tmp_path / "blank.campaign")
    for path in (*campaigns.values(), blank):
        with copy_of(path, tmp_path) as gm:
            commands = plays_of(registry_of(gm.table))
            verbs |= {command.verb for command in commands}
            for stage in stages:
                for line in stage.splitlines():
                    gm.campaign.execute(line)
                for command in (each for each in commands if each.verb not in reached):
                    lines = (random_line(random, gm.table, [command]) for _ in range(30))
                    if any(preview(gm.table, line).ok for line in lines):
                        reached.add(command.verb)
    # A preview reads no files.
    assert all(verb.endswith(" load") for verb in verbs - reached), verbs - reached
