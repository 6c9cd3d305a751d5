"""A posting to a pool that the viewer may see: which heading, reason and rolls they get."""

from collections.abc import Mapping, Sequence
from itertools import dropwhile, takewhile

from tracker.engine.events.pools import Heading
from tracker.engine.events.story import DiceRolled
from tracker.engine.replies.phrases import Figure, Name, Words, ids_in
from tracker.engine.replies.reply import LineKind
from tracker.engine.state.base import DICE
from tracker.language.words import note_of
from tracker.store import ledger, log_index
from tracker.store.caches import MAXIMUM
from tracker.store.ledger import BriefRow, LedgerRow
from tracker.store.reasons import HOLDERS_OWN, has_same_cause, with_names
from tracker.structs import Record
from tracker.visibility.policy import Policy
from tracker.visibility.wording import line_view, shown_lines, text_for

SECRET = "secret"
"""The heading and the reason of a secret posting."""

MOST_ROLLS = 6

_PLAIN_REASONS: dict[str, str] = {
    Heading.OPENING: "opened",
    Heading.RECOVERED: "recovery",
    Heading.RESULT: "spent",
    Heading.WASTED: "spent",
    Heading.BLED: "bled off",
    Heading.CORRECTION: "set by the GM",
    MAXIMUM: "changed",
}
_RECOVERED = Heading.RECOVERED.value

_Row = LedgerRow | BriefRow


class PostingView(Record):
    """roll: the dice behind it. note: the GM's `# note` on its line."""

    heading: str
    reason: str
    roll: str
    note: str


def posting_view(policy: Policy, row: LedgerRow, *, in_force: bool = True) -> PostingView:
    heading, reason = heading_and_reason(policy, row, in_force=in_force)
    if policy.is_gm:
        note = note_of(policy.journal.step(row.position).line)
        return PostingView(heading, reason, _every_roll(policy, row), note)
    is_open = row.rolls and in_force and not row.secret
    return PostingView(heading, reason, _shown_rolls(policy, row) if is_open else "", "")


def headings_and_reasons(policy: Policy, rows: Sequence[BriefRow]) -> list[tuple[str, str]]:
    """As `heading_and_reason`, for thousands of postings that are in force."""
    if policy.is_gm:
        return [(row.heading, row.reason) for row in rows]
    foes = filter(policy.is_ordinary, {row.cause for row in rows})
    names = log_index.latest_names(policy.journal, foes)
    return [_for_players(policy, row, names) for row in rows]


def heading_and_reason(policy: Policy, row: LedgerRow, *, in_force: bool = True) -> tuple[str, str]:
    if policy.is_gm:
        return row.heading, row.reason
    return _for_players(policy, row if in_force else row._replace(secret=1), {})


def _for_players(policy: Policy, row: _Row, foes: Mapping[str, str]) -> tuple[str, str]:
    """`foes` has the names of causes that are known to be ordinary, to save looking each one up."""
    heading = row.heading
    if row.secret:
        return MAXIMUM if heading == MAXIMUM else SECRET, SECRET
    plain = _PLAIN_REASONS.get(heading, heading)
    if heading == _RECOVERED and not row.cause:
        return heading, plain
    if row.cause in foes:
        return heading, f"{plain} from {foes[row.cause]}"
    if (reason := _stored_reason(policy, row)) is not None:
        return heading, reason
    if row.cause:
        is_seen = policy.sees(row.cause, row.position)
        return heading, f"{plain} from {policy.name_of(row.cause)}" if is_seen else plain
    return heading, _headline(policy, row) or plain


def _stored_reason(policy: Policy, row: _Row) -> str | None:
    # What a foe did is told with his weapons' and traits' names, which are his figures.
    if not policy.is_players(row.cause or row.holder):
        return None
    words = ledger.reason_words(policy.journal, row)
    # A shortcut for long audits: the policy need not look up what was always in plain sight.
    if _was_always_open(policy, words):
        return row.reason
    if any(map(policy.alias, ids_in(words))):
        words = with_names(words, policy.journal.step(row.position))
    return text_for(policy, words, row.position)


def _was_always_open(policy: Policy, words: Words) -> bool:
    withheld = policy.ever_withheld
    for piece in words:
        if isinstance(piece, Name):
            is_open = piece.id not in withheld
        elif isinstance(piece, Figure):
            owners = piece.owners
            is_open = bool(owners) and withheld.isdisjoint(owners)
            is_open = is_open and all(map(policy.is_players, owners))
        else:
            is_open = isinstance(piece, str)
        if not is_open:
            return False
    return True


def _headline(policy: Policy, row: _Row) -> str:
    """Of a line that named the holder, unless it would only say the posting again."""
    step = policy.journal.step(row.position)
    named = set(step.named_ids)
    if row.holder not in named or (named == {row.holder} and row.heading not in HOLDERS_OWN):
        return ""
    headline = shown_lines(policy, step, row.position)[0]
    return headline.text if headline else ""


def _every_roll(policy: Policy, row: LedgerRow) -> str:
    first = row.roll - min(row.rolls, MOST_ROLLS)
    rolled = policy.journal.streams.between(DICE, first, row.roll) if row.rolls else []
    events = [event for event in rolled if isinstance(event, DiceRolled)]
    if any(event.roll.by == row.cause for event in events if row.cause):
        events = _of_last_blow(events, row)
    return ", ".join(
        f"{event.roll.purpose} {event.roll.total}" + ("" if event.dc is None else f" vs {event.dc}")
        for event in events
    )


def _of_last_blow(events: list[DiceRolled], row: LedgerRow) -> list[DiceRolled]:
    """When a mob attacks, the earlier rolls are those of its other members and their targets."""
    parties = ("", row.cause, row.holder)
    own = list(takewhile(lambda event: event.roll.by in parties, reversed(events)))[::-1]
    if len(own) == len(events):
        return events
    return list(dropwhile(lambda event: event.roll.by != row.cause, own)) or own


def _shown_rolls(policy: Policy, row: LedgerRow) -> str:
    """From the reply's lines, since a stored roll does not say whose figures are in it."""
    step = policy.journal.step(row.position)
    if not line_view(policy, step.reply[0], row.position):
        return ""
    lines = (e for e in step.reply if e.kind is LineKind.ROLL and e.after is None)
    own = (line for line in lines if has_same_cause(line, row.holder, row.cause))
    views = (line_view(policy, line, row.position) for line in own)
    return ", ".join([view.text for view in views if view][-MOST_ROLLS:])
