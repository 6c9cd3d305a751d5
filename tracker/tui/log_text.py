"""Laying out the log's entries and remarks as rows of styled text."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import groupby

from textual.content import Content

from tracker.engine.replies.phrases import Listed, Summary, Verdict, Words, as_sentence
from tracker.engine.replies.reply import Line, LineKind, joined
from tracker.history.log_reader import LogItem
from tracker.structs import Frozen
from tracker.tui.brief import has_minor_words, in_brief
from tracker.tui.styled_text import (
    ACCENT,
    ALERT,
    BAD,
    CHOSEN,
    GOOD,
    PRIMARY,
    QUIET,
    STRONG,
    fitted,
    flowed,
    row,
    styled,
    wrapped,
)

_STYLES = {
    LineKind.CHANGE: PRIMARY,
    LineKind.ALERT: ALERT,
    LineKind.RULING: ALERT,
    LineKind.ASIDE: QUIET,
}
_MOST_LINES = 300
_COLUMN_GAP = re.compile(r"(?<=\S) {2,}(?=\S)")
_LEAST_GAPS_IN_A_GRID = 3
_SEE_ALL = "F3 has it all"


def _coloured(line: Line, style: str) -> Content:
    """A line in a style, with each success and failure in its own colour."""
    if isinstance(line.words, str) or line.after is not None:
        return styled(line.text, style)
    return _coloured_words(line.words, style)


def _coloured_words(words: Words, style: str) -> Content:
    pieces = []
    for is_plain, run in groupby(words, lambda w: not isinstance(w, Verdict | Summary | Listed)):
        if is_plain:
            pieces.append(styled(as_sentence(tuple(run)), style))
            continue
        for piece in run:
            if isinstance(piece, Verdict):
                pieces.append(styled(piece.text, f"bold {GOOD}" if piece.passed else BAD))
            elif isinstance(piece, Summary):
                pieces.append(_coloured_words(piece.words, style))
            elif isinstance(piece, Listed):
                items = (_coloured_words(item, style) for item in piece.items)
                pieces.append(styled(piece.separator, style).join(items))
    return row(*pieces)


def _stands_apart(line: Line) -> bool:
    is_own_row = line.kind is LineKind.ADVICE or has_minor_words(line)
    return line.needs_attention or line.after is not None or is_own_row


def _styled_line(line: Line) -> Content:
    return _coloured(line, _STYLES.get(line.kind, ""))


def _capped(lines: list[Line]) -> list[Line]:
    rest = Line(f"{len(lines) - _MOST_LINES:,} more lines are in tracker log", LineKind.ADVICE)
    return lines if len(lines) <= _MOST_LINES else [*lines[:_MOST_LINES], rest]


class LogText(Frozen):
    """Lays text out for a view of this size, whose `margin` holds the entries' numbers."""

    width: int
    height: int
    margin: int

    def entry(
        self, entry: LogItem, newly_assumed: Collection[str], cursor: int | None
    ) -> list[Content]:
        """An entry's rows. `newly_assumed` has the assumed rules that are new to this session."""
        first, *rest = entry.reply
        gone, chosen = entry.is_struck_out, entry.number == cursor
        assumed = [line for line in rest if line.assumed]
        tags = {
            entry.standing: True,
            "secret": entry.secret,
            "overruled": entry.overruled,
            "assumed": assumed and not (chosen or newly_assumed),
        }
        title = row(
            styled(first.text, "dim strike") if gone else _coloured(first, STRONG),
            *(styled(f"({tag})", QUIET) for tag, holds in tags.items() if tag and holds),
            styled(f"‹ {entry.line}", QUIET) if cursor is not None or " #" in entry.line else "",
            gap=" ",
        )
        number = styled(f"#{entry.number}", CHOSEN if chosen else ACCENT)
        head = wrapped(title, self.width, self.margin, number)
        if chosen:
            return head + self._body(_capped(rest), len(head), self._run_on)
        if gone:
            return head
        body = self._brief_body([line for line in rest if not line.assumed], len(head))
        return (
            head
            + body
            + [self._assumed(line, newly_assumed) for line in assumed[:1] if newly_assumed]
        )

    def remark(self, lines: Sequence[Line], style: str) -> list[Content]:
        first, *rest = joined(lines)
        lead = styled("✗" if style == BAD else "»", style)
        head = wrapped(styled(first.text, style), self.width, self.margin, lead)
        return head + self._body(rest, len(head), self._one_by_one)

    def _brief_body(self, lines: list[Line], above: int) -> list[Content]:
        body = self._run_on(_capped(in_brief(lines, is_too_tall=False)))
        if above + len(body) <= self.height:
            return body
        brief = in_brief(lines, is_too_tall=True)
        body = self._body(_capped(brief), above, lambda some: self._run_on(some, cuts=True))
        is_less = len(brief) < len(lines) or any(map(has_minor_words, lines))
        return body + [self._one_row(styled(_SEE_ALL, QUIET))] * is_less

    def _assumed(self, line: Line, keys: Collection[str]) -> Content:
        """The assumed numbers on one row. If they do not fit, it names the first new one."""
        text = styled(line.text, QUIET)
        if text.cell_length > self.width - self.margin:
            first, more = next(key for key in line.assumed if key in keys), len(line.assumed) - 1
            text = styled(f"Assumed: {first}{f' +{more} (F3)' if more else ''}", QUIET)
        return self._one_row(text)

    def _body(
        self, lines: list[Line], above: int, lay_out: Callable[[list[Line]], list[Content]]
    ) -> list[Content]:
        """If it is too tall, the balances that moved come before the working."""
        body = lay_out(lines)
        changes = [line for line in lines if line.kind is LineKind.CHANGE]
        if changes and above + len(body) > self.height:
            working = [line for line in lines if line.kind is not LineKind.CHANGE]
            body = lay_out(changes) + lay_out(working)
        return body

    def _run_on(self, lines: list[Line], *, cuts: bool = False) -> list[Content]:
        """Join lines into rows. Each alert, moment of a wait and attacker starts a new row.

        With `cuts`, a line that has minor words gets a single row.
        """
        several = len({line.cause for line in lines} - {""}) > 1
        laid: list[Content] = []
        for (apart, _), run in groupby(lines, lambda it: (_stands_apart(it), several and it.cause)):
            if not apart:
                for text in flowed(map(_styled_line, run), self.width - self.margin, " · "):
                    laid += self._hanging(text)
                continue
            for line in run:
                text = _styled_line(line)
                laid += (
                    [self._one_row(text)] if cuts and has_minor_words(line) else self._hanging(text)
                )
        return laid

    def _one_by_one(self, lines: list[Line]) -> list[Content]:
        """Columns make no sense wrapped, so a grid's row is cut short, and a pair closes up."""
        laid: list[Content] = []
        for line in lines:
            closed_up, gaps = _COLUMN_GAP.subn("  ", line.text)
            text = _styled_line(line)
            if gaps >= _LEAST_GAPS_IN_A_GRID:
                laid.append(self._one_row(text))
            elif gaps and text.cell_length > self.width - self.margin:
                laid += self._hanging(styled(closed_up, _STYLES.get(line.kind, "")))
            else:
                laid += self._hanging(text)
        return laid

    def _one_row(self, text: Content) -> Content:
        return row(" " * self.margin, fitted(text, self.width - self.margin).rstrip())

    def _hanging(self, text: Content) -> list[Content]:
        """Wrapped, with the later rows indented so that each line's start stands out."""
        if text.cell_length <= self.width - self.margin:
            return wrapped(text, self.width, self.margin)
        first, *rest = wrapped(text, self.width - 2, self.margin)
        return [first, *(styled("  ") + each for each in rest)]
