"""The reports that are a line in the console. Each imports its code late, for a quick launch."""

from typing import Annotated

from tracker.history.context import JournalContext
from tracker.history.get_and_show import NameThen
from tracker.language.arguments.basic import Label, Number
from tracker.language.arguments.pools_and_effects import PoolName
from tracker.language.declarations.commands import Mode, command
from tracker.language.declarations.wordings import Wording
from tracker.language.loose import takes
from tracker.reports.pool_totals import HEADINGS, Question
from tracker.visibility.policy import GM, TABLE, Policy

ROWS_IN_A_REPLY = 20

Holder = Annotated[str, NameThen()]
Session = Annotated[int | None, Number(least=1), "only this session"]


@command(
    "audit",
    "audit",
    "audit Vex nanounits",
    "audit Vex hp session=1 all",
    mode=Mode.JOURNAL,
    wordings=[
        Wording(
            "audit, history, log, ledger, where",
            needs="who",
            spare="show, me, for, did, do, go, usage, changes",
            takes={"who": takes.a_name},
            answers=True,
        ),
    ],
    tasks="where, went, spent, history",
)
def audit(
    context: JournalContext,
    who: Holder = "",
    pool: Annotated[str, PoolName()] = "",
    *,
    session: Session = None,
    scene: Annotated[int | None, Number(least=1), "only this scene; they count from 1"] = None,
    reason: Annotated[str, Label("wasted"), f"some text, or one of: {', '.join(HEADINGS)}"] = "",
    all: Annotated[bool, "with undone and amended rows"] = False,
    players: Annotated[bool, "as the players may see it"] = False,
    by_session: Annotated[bool, "a row for each session"] = False,
) -> None:
    """Where a number went. With no number, a summary; with no name, the latest session."""
    from tracker.reports import audit as reports

    question = Question(who, pool, session, scene, reason, all, players)
    found = reports.audit(context.journal, question, ROWS_IN_A_REPLY + 1)
    context.reply.value = found.value
    context.reply.answer(found.headline)
    if by_session:
        grid = reports.sessions_grid(context.journal, found.accounts, question)
    elif found.rows is None:
        grid = found.grid
    else:
        context.reply.advise(*found.totals)
        if len(found.rows) > ROWS_IN_A_REPLY:
            context.reply.advise(
                f"The latest {ROWS_IN_A_REPLY} rows; F4 and tracker audit show them all"
            )
        grid = reports.register_grid(found.rows[-ROWS_IN_A_REPLY:], found.calendar).without("date")
    context.reply.advise(*grid.trimmed.lines() if grid.rows else ())


@command(
    "luck",
    "luck",
    "luck Vex session=1",
    mode=Mode.JOURNAL,
    wordings=[Wording("luck", takes={"who": takes.a_name}, answers=True)],
)
def luck(
    context: JournalContext,
    who: Holder = "",
    *,
    session: Session = None,
    players: Annotated[bool, "only the players' open rolls"] = False,
) -> None:
    """Dice against expectation, typed and rolled apart. With no name, the latest session."""
    from tracker.reports.luck import luck as dice_luck

    span = Question(who, session=session).span(context.journal)
    grid = dice_luck(context.journal, span, who, players=players)
    context.reply.value = grid.records
    context.reply.answer(f"Dice in {span.title}{'' if grid.rows else ': none rolled'}")
    context.reply.advise(*grid.lines() if grid.rows else ())


@command(
    "recap",
    "recap",
    "recap 1 players",
    mode=Mode.JOURNAL,
    wordings=[
        Wording(
            "recap, story, summary, summarize, summarise, previously, what happened",
            spare="last, time, session, of, in, so, far",
            answers=True,
        )
    ],
    tasks="last time, last session, happened, story",
    replaceable=True,
)
def recap(
    context: JournalContext,
    session: Annotated[int | None, Number(least=1), "if not the last that had play"] = None,
    *,
    players: Annotated[bool, "as the players may hear it"] = False,
) -> None:
    """A session as a story: who was met, what was learnt, won, spent and finished, who died."""
    from tracker.reports.recap import brief_recap
    from tracker.reports.record_pages import session_page

    told = brief_recap(Policy(context.journal, TABLE if players else GM), session)
    lines = []
    for heading, rows in session_page(told).sections:
        lines += [f"— {heading} —"] * bool(heading)
        lines += (f"{row.label} {row.text}".strip() for row in rows)
    context.reply.value = {"session": told.session, "story": lines}
    title = told.title + " (for the players)" * players
    context.reply.answer(title if lines else f"{title}: nothing to tell yet")
    context.reply.advise(*lines)
