"""Playing lines in a test, in the words that a GM would type."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tracker.campaign import Campaign
from tracker.engine.state.base import DICE, RULES
from tracker.engine.state.singletons import HouseRules
from tracker.installed import CATALOG
from tracker.store import caches, verifying

ROOT = Path(__file__).parent.parent
TRACKER = shutil.which("tracker", path=Path(sys.executable).parent)

REGISTRY = CATALOG.ruleset(HouseRules(id=RULES))
"""The commands of a campaign that has chosen no game."""

WORKSHOP = """
gadget Cloak maker=Mira quantum=1
device Probe maker=Mira quantum=2
device Coil maker=Mira quantum=3
deploy guardian Pickets
deploy engineer Masons
deploy spy Mites
recall Mites
disengage Wardens
work Coil
wait 1d through dice=1,2,2,2,2,2,2
heal Wardens 25
engage Wardens Eaters
cast Vex flight scope=combat dice=20,20
cast Ora regenerative-cloud target=Vex actions=3 result=success force
spend Ora stress 6
cast Ora hold target=Raider-3 result=success force
gain Vex nanounits 30
pool Ora force-field 3
"""


ARMOURY = """
weapon Vex,Ora,Mira,Raider-* rifle attack=+4 damage=1d8 ranged
pool Vex luck 3
effect Vex Burning 3r turn-start="hurt $who 1" save=reflex:15
check Vex will dc=10
"""


class GM:
    def __init__(self, path, catalog=CATALOG):
        self.path = Path(path)
        self.random, self.catalog = Random(1), catalog
        self.campaign = Campaign(self.path, random=self.random, catalog=self.catalog)

    @classmethod
    def new(cls, path, game=""):
        Campaign.create(path, game)
        return cls(path)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.campaign.close()

    @property
    def journal(self):
        return self.campaign.journal

    @property
    def table(self):
        return self.campaign.table

    def reopen(self, *, without_caches=False):
        self.campaign.close()
        if without_caches:
            sql(self.path, *(f"DROP TABLE {name}" for name in caches.TABLES))
        self.campaign = Campaign(self.path, random=self.random, catalog=self.catalog)

    def verify(self):
        return verifying.verify(self.path, self.catalog)

    def __call__(self, line):
        reply = self.campaign.execute(line)
        assert reply.ok, f"{line}: {reply.text}"
        return reply

    def get(self, what):
        return self(f"get {what}").value

    def refuses(self, line, saying=""):
        states, last = dict(self.table.states), self.journal.last.number
        reply = self.campaign.execute(line)
        assert not reply.ok, f"{line} was accepted: {reply.text}"
        assert saying in reply.text, line
        assert "\n" not in reply.text
        assert (self.table.states, self.journal.last.number) == (states, last)

    def play(self, script):
        """Each line may end in `-> JSON` for its value, `~ text` in its reply, or `!! refusal`."""
        for text in filter(None, map(str.strip, script.splitlines())):
            if " !!" in text:
                line, _, saying = text.partition(" !!")
                self.refuses(line, saying.strip())
            elif " -> " in text:
                line, _, value = text.partition(" -> ")
                wanted = json.loads(value)
                wanted = pytest.approx(wanted) if isinstance(wanted, float) else wanted
                reply = self(line)
                assert reply.value == wanted, f"{line}: {reply.text}"
            else:
                line, _, saying = text.partition(" ~ ")
                assert saying in self(line).text, line

    def topics(self):
        """The topics of the latest entry's events."""
        return [topic for _, _, topic, _ in self.journal.events_of(self.journal.last)]


def sql(path, *statements):
    with closing(sqlite3.connect(path)) as connection, connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]


def flip_a_bit(path, text):
    """Damage the first place where a closed campaign stores this text."""
    data = bytearray(path.read_bytes())
    data[data.index(text.encode())] ^= 1
    path.write_bytes(data)


class Piped:
    """The installed program, kept open and given one line at a time."""

    def __init__(self, path, catalog=CATALOG):
        command = [TRACKER, "run", path, "-", "--keep-going", "--json"]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen(command, encoding="utf-8", **pipes)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def __call__(self, line):
        self.process.stdin.write(f"{line}\n")
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline())


def tracker(*arguments, script=None, **options):
    """Run the installed program."""
    stdin = script.encode() if isinstance(script, str) else script
    command = [TRACKER, *map(str, arguments)]
    done = subprocess.run(command, input=stdin or b"", capture_output=True, timeout=120, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    assert "hit a fault" not in done.stderr
    return done


def rolls_of(journal, step):
    last = step.versions.get(DICE, 0)
    return [event.roll for event in journal.streams.between(DICE, last - step.rolls, last)]
