"""What a session's recap says. Unless it is for the GM, secrets never get this far."""

from dataclasses import dataclass, field

from tracker.core.durations import clock_face
from tracker.core.reply import Line, LineKind, joined
from tracker.reports.accounts import Account, Question, accounts
from tracker.reports.audit import luck_grid, summary_grid
from tracker.reports.grids import Grid
from tracker.reports.luck import luck
from tracker.reports.register import balances_of, latest_rows
from tracker.reports.secrecy import Secrecy
from tracker.reports.spans import latest_session, span_of
from tracker.store.entries import Step, position
from tracker.store.journal import Journal
from tracker.text import mentions

MOST_CHARTS = 12
_BOOKKEEPING = ("rules", "alias", "unalias", "set", "group", "place")


@dataclass(frozen=True)
class Moment:
    number: int
    verb: str
    time: str
    headline: str
    details: list[str]


@dataclass(frozen=True)
class Scene:
    title: str
    moments: list[Moment] = field(default_factory=list)


@dataclass(frozen=True)
class Recap:
    """`charts` holds an account with its balance after each change."""

    title: str
    scenes: list[Scene]
    balances: Grid
    charts: list[tuple[Account, list[int]]]
    dice: Grid
    digest: str


def recap(journal: Journal, name: str, session: int | None, *, for_gm: bool) -> Recap:
    span = span_of(journal, latest_session(journal) if session is None else session)
    question = Question(players=not for_gm)
    steps = {
        at: journal.step(at)
        for at in journal.lineage.steps_from(max(span.start[0], position(1, 0)), span.end[0])
    }
    hidden = Secrecy(journal, span).hidden_names(
        id for step in steps.values() for id in step.versions
    )

    def visible(step: Step) -> list[Line]:
        if for_gm:
            return joined([*step.reply, Line(f"Typed: {step.line}", LineKind.ASIDE)])
        lines = [line for line in step.reply if not (line.private or mentions(line.text, hidden))]
        if step.secret or step.reply[0] not in lines or step.verb.split()[0] in _BOOKKEEPING:
            return []
        return joined(line for line in lines if line.kind is not LineKind.ASIDE)

    title, scenes = f"{name}: {span.title}", [Scene("")]
    for at, step in steps.items():
        lines = visible(step)
        if lines and step.verb == "session" and span.session:
            title = f"{name}. {lines[0].text}" if at == span.start[0] else title
        elif lines and step.verb == "scene":
            scenes.append(Scene(lines[0].text.removeprefix("Scene: ")))
            lines[0] = Line("The scene begins")
            lines = lines if any(line.kind is not LineKind.ASIDE for line in lines[1:]) else []
        if lines and not (step.verb == "session" and span.session):
            time = clock_face(
                journal.database.value("SELECT clock FROM log WHERE position=?", [at])
            )
            headline = lines[0].text + (" (secret)" if step.secret else "")
            details = [line.text for line in lines[1:]]
            scenes[-1].moments.append(Moment(step.number, step.verb, time, headline, details))

    found = [
        each
        for each in accounts(journal, question, span)
        if (each.gained or each.spent) and (for_gm or journal.table.is_players(each.holder))
    ]
    # Players' pools come first, then whatever moved most.
    ranked = sorted(found, key=lambda a: (not a.holder.traits.get("player"), -a.spent.total()))
    charts = []
    for each in ranked[: MOST_CHARTS * 3]:
        rows = latest_rows(journal, each, span, question, 200)
        charts += [(each, balances_of(rows))] if len(rows) > 1 else []
    return Recap(
        title,
        [scene for scene in scenes if scene.title or scene.moments],
        summary_grid(found).trimmed,
        charts[:MOST_CHARTS],
        luck_grid(luck(journal, span, players=not for_gm)),
        journal.digest,
    )
