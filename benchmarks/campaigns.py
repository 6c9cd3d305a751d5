"""Campaigns of a given size, played from typed lines, with undos and thousands of removed NPCs."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random

from benchmarks.timing import must
from tracker.campaign import Campaign

_GAME = """
game gamma-world
set Start nano=rich
character Vex player=yes hp=30 level=5 wis=16 bab=3 defense=14 fort=3 will=6 spot=5 concentration=9 attunement=yes nanounits=64/64
character Ora player=yes hp=24
character Doc player=yes hp=24
character Kin player=yes hp=24
character Mira player=yes hp=24
set Ora,Doc,Kin,Mira level=4 str=12 dex=14 con=12 bab=3 defense=15 fort=3 ref=3 will=2 spot=3
pool Ora ammo 12 max=12
group Crew Vex Ora Doc Kin Mira
weapon Crew axe attack=+6 damage=1d8+2 kind=slashing
weapon Ora rifle attack=+8 damage=2d6 kind=ballistic ranged uses=ammo
character Townsfolk hp=8 defense=10 count=36
weapon Townsfolk-* club attack=+1 damage=1d4
pool Crew scrip 100
condition Winded attack=-1 defense=-1
timer Patrol 4h repeat
place Camp
"""

# With the Start place, this brings the table to 50 things.
_OTHER_SYSTEMS = """
systems add nanomancy swarms gadgets devices
set Start nd=3
set Ora field=burner ment=2
set Doc field=physic ment=2
set Kin field=kinetic ment=2
set Mira quantum=4 intelligence=4 engineering=3 dexterity=3 bolt=2 beam=2 willpower=6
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
"""

_ANYONE = ["attack {foe} with=axe", "check {friend} spot dc=15", "effect {foe} Winded 2r"]
_DEEDS = {
    "Vex": ["cast Vex plasma-blast target={foe}", "cast Vex force-field", "attack {foe}"],
    "Ora": ["attack {foe} with=rifle", *_ANYONE],
    "Doc": ["heal {friend} 1d6", *_ANYONE],
    "Kin": ["hurt {foe} 1d8+2", *_ANYONE],
    "Mira": ["roll 1d20+4 by=Mira dc=14", *_ANYONE],
    "Foe-*": ["attack {friend}", "attack Crew", "effect {friend} Shaken 1r"],
}
_DEEDS_OF_OTHER_SYSTEMS = {
    "Ora": ["cast Ora thermal-bloom target={foe}", "cast Ora static-burst target={foe}"],
    "Doc": ["cast Doc knit-together target=Vex", "cast Doc exsanguinate target={foe}"],
    "Kin": ["cast Kin hold target={foe}", "cast Kin crush target={foe}"],
    "Mira": ["use Mira Lance Bolt", "use Mira Ray Beam", "test Eyes perceive"],
}


def _fight(random: Random, every_system: bool) -> Iterator[str]:
    yield "character Foe hp=14 defense=13 fort=1 ref=2 count=4"
    yield from ("weapon Foe-* spear attack=+2 damage=1d4", "scene A skirmish")
    if every_system:
        yield "engage Eaters Foe-1"
    yield f"fight {' '.join(f'{who}={20 - place}' for place, who in enumerate(_DEEDS))}"
    for _ in range(3):
        for who, deeds in _DEEDS.items():
            if every_system:
                deeds = [*deeds, *_DEEDS_OF_OTHER_SYSTEMS.get(who, ())]
            names = {"foe": f"Foe-{random.randint(1, 4)}", "friend": random.choice([*_DEEDS][:5])}
            yield random.choice(deeds).format(**names)
            if random.random() < 0.1:
                yield from ("undo", random.choice(deeds).format(**names))
            yield "next"
    yield "end fight"
    if every_system:
        yield from ("disengage Eaters", "adjust Ora,Doc,Kin stress 0", "recharge Mira Lance 2")
    yield from ("remove Foe-*", "heal Crew 30", "gain Crew scrip 2d6", "gain Ora ammo 3")
    yield from ("spend Vex scrip 3 secret", "wait 3h through", "note The road goes on")


def _lines(random: Random, every_system: bool) -> Iterator[str]:
    for session in count(1):
        yield f"session Week {session}"
        for _ in range(5):
            yield from _fight(random, every_system)
        yield from ("wait 2d through", "end session")


def stored_events(campaign: Campaign) -> int:
    return int(campaign.journal.database.value("SELECT max(rowid) FROM stored_events"))


def build(path: Path, events: int, every_system: bool = True) -> None:
    """Play Gamma World until the file holds that many events, the journal's own included."""
    Campaign.create(path)
    with Campaign(path, random=Random(1), backs_up=False) as campaign, campaign.all_or_nothing():
        must(campaign, *filter(None, (_GAME + _OTHER_SYSTEMS * every_system).splitlines()))
        played = refused = 0
        for line in _lines(Random(2), every_system):
            # As at a real table, a few lines are refused, such as a cast that cannot be paid for.
            played, refused = played + 1, refused + (not campaign.execute(line).ok)
            if line.startswith("note") and stored_events(campaign) >= events:
                break
        assert refused < played / 10, f"{refused} of {played} lines were refused"
