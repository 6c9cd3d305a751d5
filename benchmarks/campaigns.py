"""Realistic campaigns of a given size: every system, with undos and thousands of removed NPCs."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random

from tracker.campaign import Campaign

# With the Start place, this puts 50 things on the table.
SETUP = """
set Start nano=rich nd=3
character Vex player=yes hp=30 level=5 wis-mod=3 bab=3 concentration=9 attunement=yes nanounits=64/64
character Ora player=yes hp=14 field=burner ment=2
character Doc player=yes hp=18 field=physic ment=2
character Kin player=yes hp=20 field=kinetic ment=2
character Mira player=yes hp=22 quantum=4 intelligence=4 engineering=3 dexterity=3 bolt=2 beam=2 willpower=6
character Townsfolk hp=8 count=36
group Crew Vex Ora Doc Kin Mira
pool Crew scrip 100
hive Nest owner=Vex
deploy spy Eyes hive=Nest
deploy disassembler Eaters hive=Nest
gadget Lance maker=Mira quantum=2
fit Lance power Bolt 2 level=2
fit Lance battery 8
finish Lance
stabilize Lance
imprint Mira Lance
device Ray maker=Mira quantum=2 extra-months=1200
fit Ray power Beam 2 uses=3 effect=2
fit Ray attribute dexterity 2 effect=2
finish Ray
timer Patrol 4h repeat
place Camp
"""

_DEEDS = {
    "Vex": ["cast Vex plasma-blast target={foe}", "cast Vex force-field", "hurt {foe} 1d8+2"],
    "Ora": ["cast Ora thermal-bloom target={foe}", "cast Ora static-burst target={foe}"],
    "Doc": ["cast Doc knit-together target=Vex", "cast Doc exsanguinate target={foe}"],
    "Kin": ["cast Kin hold target={foe}", "cast Kin crush target={foe}"],
    "Mira": ["use Mira Lance Bolt", "use Mira Ray Beam", "test Eyes perceive"],
    "Foe-*": ["hurt {friend} 1d6", "roll 1d20+4 by={foe} dc=14", "effect {friend} Prone 1r"],
}


def _fight(random: Random) -> Iterator[str]:
    yield from ("character Foe hp=14 count=4", "scene A skirmish", "engage Eaters Foe-1")
    yield f"fight {' '.join(f'{who}={20 - place}' for place, who in enumerate(_DEEDS))}"
    for _ in range(3):
        for deeds in _DEEDS.values():
            names = {"foe": f"Foe-{random.randint(1, 4)}", "friend": random.choice([*_DEEDS][:5])}
            yield random.choice(deeds).format(**names)
            if random.random() < 0.1:
                yield from ("undo", random.choice(deeds).format(**names))
            yield "next"
    yield from (
        "end fight",
        "disengage Eaters",
        "remove Foe-*",
        "heal Crew 30",
        "gain Crew scrip 2d6",
    )
    yield from ("adjust Ora,Doc,Kin stress 0", "clear Vex Bleeding", "spend Vex scrip 3 secret")
    yield from ("wait 3h through", "recharge Mira Lance 2", "note The road goes on")


def _lines(random: Random) -> Iterator[str]:
    for session in count(1):
        yield f"session Week {session}"
        for _ in range(5):
            yield from _fight(random)
        yield from ("wait 2d through", "end session")


def stored_events(campaign: Campaign) -> int:
    return int(campaign.journal.database.value("SELECT max(rowid) FROM stored_events"))


def build(path: Path, events: int) -> None:
    """Play until the file holds that many events, the journal's own included."""
    Campaign.create(path)
    with Campaign(path, random=Random(1), backs_up=False) as campaign, campaign.all_or_nothing():
        for line in SETUP.strip().splitlines():
            assert campaign.execute(line).ok, line
        for line in _lines(Random(2)):
            # As at a real table, a few lines are refused, such as a cast that cannot be paid for.
            campaign.execute(line)
            if line.startswith("note") and stored_events(campaign) >= events:
                break
