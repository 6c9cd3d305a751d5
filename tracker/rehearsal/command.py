"""The `rehearse` command. It only makes a plan, which the caller then plays."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from random import SystemRandom
from typing import Annotated

from tracker.commands.preparation.templates import Member
from tracker.dice.notation import parse
from tracker.dice.source import stand_in_dice
from tracker.dice.totals import bounds
from tracker.engine.deciding.decision import SCRATCH_ENTRY, Decision
from tracker.engine.deciding.table import Table
from tracker.engine.state.prepared import Encounter, Prepared, Template
from tracker.engine.state.things import Actor, Character, Thing
from tracker.errors import Code, OverLimit, Refused
from tracker.language.arguments.basic import Earlier, Number, Suggestion
from tracker.language.arguments.things import One, Several, names_of
from tracker.language.declarations.commands import Mode, command
from tracker.language.declarations.wordings import Wording
from tracker.language.registry import game_of, has_game
from tracker.language.words import Word, join, split
from tracker.rehearsal.fighters import belongs_to, is_beaten, omissions
from tracker.rehearsal.plan import RehearsalPlan
from tracker.rehearsal.scratch_table import ScratchTable
from tracker.rehearsal.tactics import tactic_of
from tracker.structs import Frozen, field
from tracker.text import counted, listing, quote

MOST_RUNS, MOST_FIGHTERS = 100_000, 200


class Foes(Frozen):
    """Those who exist, with their word for `fight`, or the templates and how many of each."""

    fighters: Sequence[Actor] = ()
    word: str = ""
    counts: dict[str, str] = field(default_factory=dict)


class FoesType(Several):
    label = "ENCOUNTER|TEMPLATE=N|WHO"
    about = "the foes; leave them out to play on from the present fight"
    takes_numbers = False

    def read(self, word: Word, decision: Decision) -> list[Foes]:
        if len(items := word.items) > 1:
            return [foes for item in items for foes in self.read(item, decision)]
        word = join(split(word), "=")
        named = decision.inputs.find(decision, word.text)
        if isinstance(named, Encounter):
            return [Foes(counts=named.members)]
        if word.pair() or isinstance(named, Template):
            template, how_many = Member().read(word, decision)
            return [Foes(counts={template.id: how_many})]
        try:
            return [Foes(super().read(word, decision), quote(word.text))]
        except Refused as refusal:
            if refusal.code is not Code.UNKNOWN:
                raise
            known = (*decision.things(Prepared), *decision.things(Actor))
            raise Refused.unknown("foe called", word.text, (each.name for each in known)) from None

    def continues(self, before: Word, word: Word) -> bool:
        # `Hoop 3`, as `spawn` has it, is `Hoop=3`.
        return word.raw.isdecimal() and not before.pair() and len(split(before)) == 1

    def takes_pair(self, key: Word) -> bool:
        return True

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        yield from One(Prepared).suggest(table, earlier)
        yield from super().suggest(table, earlier)


@command(
    "rehearse",
    "rehearse Raider-* with=Vex,Ora runs=20",
    mode=Mode.LOOK,
    applies=has_game,
    wordings=[
        Wording(
            "rehearse, simulate, sim, playtest",
            marks={"foes": "against, vs"},
            spare="fight, combat, battle, encounter",
        )
    ],
    tasks="simulate, balance, difficulty, encounter, deadly, tactic",
    replaceable=True,
)
def rehearse(
    decision: Decision,
    *foes: Annotated[list[Foes], FoesType(Actor)],
    with_: Annotated[list[Actor] | None, "the side whose chances you want, if not Party"] = None,
    runs: Annotated[int, Number(1, MOST_RUNS), "how many fights, if not 1,000"] = 1000,
    seed: Annotated[int | None, Number(0), "gives the same answer again"] = None,
) -> None:
    """Play a fight many times on a scratch table, for the chance to win and what it costs.

    Nothing is written. With no foes named, it plays on from the present fight. Each fighter makes
    their best attack on a random foe, unless they have a tactic, whose lines are as in a macro:
    set Vex tactic="cast $who plasma-blast target=$target". $ally is the most hurt on their side.
    """
    game_of(decision)
    table = decision.unnoted()
    named = with_ or Several(Actor).read(Word("Party"), decision)
    against = [each for word in foes for each in word]
    scratch = ScratchTable(table, stand_in_dice(), SCRATCH_ENTRY)
    theirs = [who for each in against for who in each.fighters]
    ours, absent = _our_side(table, named, theirs) if against else _those_fighting(table, named)
    if not against:
        fighting = dict.fromkeys(id for slot in table.fight.order for id in slot.members)
        theirs = [who for id in fighting if (who := table.state(id)) not in ours]
    counts = [(table.state(id), n) for each in against for id, n in each.counts.items()]
    _check_sides(table, ours, theirs, counts)
    made = (f"{how_many} × {template.name}" for template, how_many in counts)
    sides = f"{names_of(ours)} against {listing(filter(None, (names_of(theirs), *made)))}"
    if not against and (active := table.fight.active):
        # The table does not record whether they have acted yet in this turn.
        sides += f", from the start of {table.slot_name(active)}'s turn"
    entrants = _prepare(scratch, ours, against) if against else ()
    templates = list({template.id: template for template, _ in counts}.values())
    decision.reply.answer(f"{sides}: {counted(runs, 'run')}")
    decision.reply.value = RehearsalPlan(
        scratch.table,
        scratch.entry,
        ours=tuple(each.id for each in ours),
        foes=tuple(each.id for each in theirs),
        templates=tuple(each.name for each in templates),
        entrants=entrants,
        sides=sides,
        left_out=(
            *(line.text for line in decision.reply.lines),
            *([f"Given no turn: {names_of(absent)}"] if absent else ()),
            *omissions(table, [*ours, *theirs, *templates]),
        ),
        runs=runs,
        seed=SystemRandom().randrange(100_000) if seed is None else seed,
    )


def _our_side(
    table: Table, named: list[Actor], theirs: list[Actor]
) -> tuple[list[Actor], list[Actor]]:
    """Those named, with the belongings beside them that can fight; and their other belongings."""
    ours, absent = list(named), list[Actor]()
    for each in _belongings(table, named):
        is_free = not (each.offstage or each.carried or is_beaten(table, each))
        is_near = any(each.place == owner.place for owner in named)
        can_fight = isinstance(each, Character) or tactic_of(each) or each.weapons
        if each not in theirs:
            (ours if is_free and is_near and can_fight else absent).append(each)
    return ours, absent


def _those_fighting(table: Table, named: list[Actor]) -> tuple[list[Actor], list[Actor]]:
    """Those named and their belongings who are in the present fight, and those who are not."""
    if not table.fight.running:
        raise Refused.missing(
            "No fight is on, so name the foes: an encounter, TEMPLATE=N, or those on the table."
        )
    side = [*named, *_belongings(table, named)]
    if not (ours := [each for each in side if table.fight.slots_of(each.id)]):
        raise Refused(f"Nobody of {names_of(named)} is in the fight. Name a side: with=WHO")
    return ours, [each for each in side if each not in ours]


def _belongings(table: Table, owners: list[Actor]) -> Iterator[Actor]:
    ids = {each.id for each in owners}
    return (e for e in table.things(Actor) if e.id not in ids and belongs_to(table, e, ids))


def _check_sides(
    table: Table, ours: list[Actor], theirs: list[Actor], counts: list[tuple[Thing, str]]
) -> None:
    fighters = len(ours) + len(theirs) + sum(bounds(parse(n))[1] for _, n in counts)
    if fighters > MOST_FIGHTERS:
        raise OverLimit(f"A rehearsal has at most {MOST_FIGHTERS} fighters, not {fighters:,}.")
    if both := [each for each in theirs if each in ours]:
        raise Refused(f"{names_of(both)} cannot be on both sides. Name the other side: with=WHO")
    if twice := [each for place, each in enumerate(theirs) if each in theirs[:place]]:
        raise Refused(f"{twice[0].name} is named twice.")
    if not (theirs or counts):
        raise Refused("Everyone in the fight is on one side. Name a smaller one: with=WHO")
    for side in (ours, *([] if counts else [theirs])):
        if all(is_beaten(table, each) for each in side):
            raise Refused(f"There is no fight to play, as {names_of(side)} cannot act.")


def _prepare(scratch: ScratchTable, ours: list[Actor], against: list[Foes]) -> tuple[str, str]:
    """Get the table ready for a new fight, and give each side's words for `fight`."""
    if scratch.table.fight.running:
        scratch.play("end fight")
    here, words = scratch.table.here, []
    for each in (*ours, *(who for foes in against for who in foes.fighters)):
        if scratch.table.fresh(each).place != here.id and not each.carried:
            scratch.play(f"set {quote(each.name)} place={quote(here.name)}")
    for foes in against:
        if foes.counts:
            names = (f"rehearsal-{number}" for number in count(1))
            name = next(each for each in names if not scratch.table.named(each))
            members = (f"{quote(scratch.table.name_of(id))}={n}" for id, n in foes.counts.items())
            scratch.play(f"encounter {name} {' '.join(members)}")
        words.append(foes.word or name)
    return " ".join(quote(each.name) for each in ours), " ".join(words)
