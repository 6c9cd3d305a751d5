"""One entry as a sentence of a story, or as nothing if a story would pass over it."""

from collections import Counter
from collections.abc import Iterable

from tracker.engine.replies.reply import Grade
from tracker.structs import Frozen
from tracker.visibility.consequences import Consequences, Downfall
from tracker.visibility.entries import EntryView, Named

SHORTEST_WAIT_TOLD = 3600
MOST_NEWS = 4

_BOOKKEEPING = (
    *("character", "pool", "adjust", "rename", "remove", "fit", "flaw", "timer", "prepare"),
    *("next", "fight", "end fight", "session", "end session", "scene", "end scene"),
    *("reload", "temp", "clear", "delay", "ready", "now", "move", "join"),
    *("away", "back", "group", "weapon"),
)
_WAITS = ("wait", "wait until", "wait rest")
_ROLLS = ("check", "resist", "roll", "test")
_POSTINGS = ("gain", "spend", "heal", "transfer")
_MILESTONES = ("quest", "raise", "travel")
_ROUTINE = (*_ROLLS, *_POSTINGS, "attack", "hurt", "effect")

_FATES = {
    Downfall.KNOCKED_OUT: (
        "is knocked out",
        "are knocked out",
        "was knocked out",
        "were knocked out",
    ),
    Downfall.FELL: ("falls", "fall", "fell", "fell"),
    Downfall.DIED: ("dies", "die", "died", "died"),
}


class Happening(Frozen):
    """`working` is the arithmetic behind it. A fight tells those of most `weight`."""

    number: int
    time: str
    text: str
    working: tuple[str, ...] = ()
    is_note: bool = False
    weight: int = 0
    times: int = 1

    @property
    def told(self) -> str:
        return f"{self.text} (×{self.times})" if self.times > 1 else self.text

    def repeats(self, other: "Happening") -> bool:
        return (self.text, self.is_note) == (other.text, other.is_note)


def counted_names(things: Iterable[Named]) -> str:
    """Such as "Raider ×4, Chief and Sniper"."""
    things = list(things)
    counts = Counter(each.mob for each in things)
    found = (f"{t.mob} ×{counts[t.mob]}" if counts[t.mob] > 1 else t.name for t in things)
    names = list(dict.fromkeys(found))
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def fates_told(fates: Iterable[tuple[Named, Downfall]], *, past: bool = False) -> list[str]:
    """Such as "Raider ×2 fall" and "Chief dies"."""
    fates = list(fates)
    by_fate = {fate: [who for who, its in fates if its is fate] for fate in _FATES}
    return [
        f"{counted_names(who)} {_FATES[fate][2 * past + (len(who) > 1)]}"
        for fate, who in by_fate.items()
        if who
    ]


def happening(
    entry: EntryView, result: Consequences, time: str, passed: int, *, in_full: bool
) -> Happening | None:
    """`passed` is the game time that the entry took."""
    fates = [] if entry.verb == "kill" else fates_told(result.fates)
    # Who fell says more than the alerts of the blow that did it.
    news = [] if in_full or result.fates or entry.verb == "attack" else result.news[:MOST_NEWS]
    if in_full:
        headline = entry.headline.text if entry.headline else ""
    else:
        headline = _with_reason(entry, result.reason) if _is_told(entry, result, passed) else ""
    if not (text := ". ".join(filter(None, (headline, *news, *fates)))):
        return None
    working = [line.text for line in entry.lines] + [f"Typed: {entry.typed}"] * in_full
    return Happening(
        entry.number,
        time,
        text + " (secret)" * entry.secret,
        tuple(working),
        bool(entry.note),
        _weight(entry, result),
    )


def _is_told(entry: EntryView, result: Consequences, passed: int) -> bool:
    if not entry.headline or entry.verb in _BOOKKEEPING:
        return False
    if result.reason or entry.note:
        return True
    if entry.verb in _WAITS:
        return passed >= SHORTEST_WAIT_TOLD
    if entry.verb in _ROLLS:
        return bool(result.fates or result.news or result.hurts)
    if entry.verb == "give":
        # To hand a foe his purse is preparation.
        return any(each.is_players for each in entry.about)
    if entry.verb in _POSTINGS:
        return entry.moves_a_balance
    return entry.headline.kind != "advice"


def _with_reason(entry: EntryView, reason: str) -> str:
    headline = entry.headline.text if entry.headline else ""
    if reason and entry.verb in _ROLLS and entry.outcome and len(entry.about) < 2:
        who = "".join(f"{each.name}: " for each in entry.about)
        return f"{who}{reason} ({entry.outcome})"
    return headline if reason in headline else f"{headline} ({reason})"


def _weight(entry: EntryView, result: Consequences) -> int:
    """From what the viewer sees alone, so that the choice of moments gives nothing away."""
    outcome = entry.outcome
    is_extreme = outcome and (outcome.grade is Grade.DISASTER or outcome.name == "critical")
    is_aimed, is_success = len(entry.about) > 1, bool(outcome and outcome.passed)
    is_miss, is_unusual = bool(outcome and not outcome.passed), entry.verb not in _ROUTINE
    is_milestone = result.fates or result.clues or result.quests or entry.verb in _MILESTONES
    stands_out = 8 * bool(is_milestone) + 6 * bool(is_extreme) + 6 * bool(result.reason)
    return 1 + stands_out + 2 * is_success + is_aimed + is_unusual - 2 * is_miss
