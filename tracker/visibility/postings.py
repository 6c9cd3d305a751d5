"""A posting to a pool that the viewer may see: how much of its story they get."""

from tracker.core.events.pools import Heading
from tracker.core.events.story import DiceRolled
from tracker.core.reply import Line, LineKind
from tracker.core.state import DICE
from tracker.history.reads import named_ids
from tracker.language.words import note_of
from tracker.record import Record
from tracker.store.caches import MAXIMUM
from tracker.store.entries import Step
from tracker.store.ledger import LedgerRow
from tracker.visibility.policy import Policy, is_format_1
from tracker.visibility.wording import ids_in, line_view, shown_lines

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
_CASTING = (Heading.RESULT, Heading.WASTED)
_HOLDERS_OWN = (*_CASTING, Heading.SPENT, Heading.TRANSFER, Heading.BLED)
"""Under these headings a reason tells what the holder did, and not what was done to them."""


class PostingView(Record):
    """roll: the dice behind it. note: the GM's `# note` on its line."""

    heading: str
    reason: str
    roll: str
    note: str


def heading_and_reason(policy: Policy, row: LedgerRow, *, in_force: bool = True) -> tuple[str, str]:
    """A stored reason is a string, so players get it only if all that it could name is open."""
    if policy.is_gm:
        return row.heading, row.reason
    if row.secret or not in_force:
        return MAXIMUM if row.heading == MAXIMUM else SECRET, SECRET
    plain = _PLAIN_REASONS.get(row.heading, row.heading)
    if row.heading == Heading.RECOVERED and not row.cause:
        # There are long runs of these, and this saves reading each one's step.
        return row.heading, plain
    step, at = policy.journal.step(row.position), row.position
    if _is_reason_safe(policy, row, step):
        return row.heading, row.reason
    if row.cause:
        cause = policy.thing(row.cause) if policy.sees(row.cause, at) else None
        return row.heading, f"{plain} from {policy.name(cause)}" if cause else plain
    if row.heading not in _HOLDERS_OWN and {*named_ids(step.names.values())} == {row.holder}:
        # The headline would only say the posting again.
        return row.heading, plain
    headline = shown_lines(policy, step, at)[0] if _names_holder(step, row) else None
    return row.heading, headline.text if headline else plain


def posting_view(policy: Policy, row: LedgerRow, *, in_force: bool = True) -> PostingView:
    heading, reason = heading_and_reason(policy, row, in_force=in_force)
    if policy.is_gm:
        note = note_of(policy.journal.step(row.position).line)
        return PostingView(heading, reason, _every_roll(policy, row), note)
    is_open = row.rolls and in_force and not row.secret
    return PostingView(heading, reason, _shown_rolls(policy, row) if is_open else "", "")


def _names_holder(step: Step, row: LedgerRow) -> bool:
    return row.holder in named_ids(step.names.values())


def _has_same_cause(line: Line, row: LedgerRow) -> bool:
    return line.cause == row.cause or (not row.cause and line.cause == row.holder)


def _is_reason_safe(policy: Policy, row: LedgerRow, step: Step) -> bool:
    if is_format_1(step) and not (row.heading in _CASTING and _names_holder(step, row)):
        return False
    lines = [e for e in step.reply if e.kind is not LineKind.CHANGE and _has_same_cause(e, row)]
    if any(line.private for line in lines):
        return False
    involved = {row.holder, row.cause or row.holder, *named_ids(step.names.values())}
    involved.update(id for line in lines for id in ids_in(line.words))
    if not all(policy.sees(id, row.position) and not policy.alias(id) for id in involved):
        return False
    # What a foe did is told with his weapons' and traits' names, which are his figures.
    is_own_doing = row.heading in _HOLDERS_OWN and policy.is_players(row.cause or row.holder)
    return is_own_doing or all(map(policy.is_players, involved))


def _every_roll(policy: Policy, row: LedgerRow) -> str:
    first = row.roll - min(row.rolls, MOST_ROLLS)
    rolled = policy.journal.streams.between(DICE, first, row.roll) if row.rolls else []
    return ", ".join(
        f"{event.roll.purpose} {event.roll.total}" + ("" if event.dc is None else f" vs {event.dc}")
        for event in rolled
        if isinstance(event, DiceRolled)
    )


def _shown_rolls(policy: Policy, row: LedgerRow) -> str:
    """Only a reply's lines say whose numbers are in a roll."""
    step = policy.journal.step(row.position)
    if not line_view(policy, step.reply[0], row.position):
        return ""
    lines = (e for e in step.reply if e.kind is LineKind.ROLL and e.after is None)
    views = (line_view(policy, e, row.position) for e in lines if _has_same_cause(e, row))
    return ", ".join([view.text for view in views if view][-MOST_ROLLS:])
