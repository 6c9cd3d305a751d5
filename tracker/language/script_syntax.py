"""Reading the lines that a macro, trigger, timer or effect holds, and putting arguments in them."""

import operator
import re
from collections import deque
from collections.abc import Iterator, Mapping
from functools import lru_cache

from tracker.engine.stats.effect_terms import LINE_KEYS
from tracker.errors import OverLimit, Refused
from tracker.language.words import (
    MASK,
    MAX_LINE_LENGTH,
    PLAYERS_MASK,
    Word,
    in_quotes,
    join,
    partition,
    split,
    trimmed,
)
from tracker.structs import Frozen
from tracker.text import canonical

MAX_STATEMENTS = 100
MAX_CONDITIONS = 10

PARAMETER = r"[^\W\d_]\w*"
COMPARISONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "==": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
GENERAL_OUTCOMES = ("success", "failure", "hit", "miss", "critical", "botch")
"""What `if` may ask of a check in any game. A game adds the names of its own outcomes."""

_SLOT = re.compile(rf"\$(?:({PARAMETER})|\{{({PARAMETER})\}})")
_LITERAL = re.compile(r"\$(!?)'((?:[^']|'')++)'")
_MASKS = re.compile(f"{MASK}+|{PLAYERS_MASK}+")
_OUTCOME = re.compile(r"[^\W\d_][\w-]*")
_BRACE = re.compile(r'"[^"]*"|([{}])')
_PLAYERS_MARK = "$!"
_KEYWORD = re.compile(r"(?:if|else)(?![^\s:])", re.I)
# A sign in a name, in a label or in dice such as 5d10cs>=7 compares nothing.
_SIGN = re.compile(r'"[^"]*"|\[[^\]]*\]|\d(?:cs|ro|rr|xo|[ex])[<>]?=?\d|([<>!=]=|[<>=])')

Arguments = Mapping[str, Word]


class Fillable(Frozen):
    """Text with `$name` in it. Each slot is a name, and where it starts and ends."""

    source: Word
    slots: tuple[tuple[str, int, int], ...]

    def filled(self, arguments: Arguments) -> Word:
        pieces: list[Word] = []
        at = 0
        for name, start, end in self.slots:
            if name not in arguments:
                raise _no_parameter(name, arguments)
            pieces += (self.source.part(at, start), arguments[name])
            at = end
        if sum(len(piece.raw) for piece in pieces) > MAX_LINE_LENGTH:
            raise OverLimit(f"With its arguments, a line is over {MAX_LINE_LENGTH:,} characters.")
        return join([Word(""), *pieces, self.source.part(at)], "")


class Comparison(Frozen):
    left: Fillable
    sign: str
    right: Fillable


class Statement(Frozen):
    """A line or a block, which runs if all its `conditions` hold: outcomes, or comparisons.

    otherwise: it follows `else`, so it runs only if nothing has since the first `if`.
    """

    body: "Fillable | Script"
    conditions: tuple[str | Comparison, ...] = ()
    otherwise: bool = False

    @property
    def lines(self) -> list[Fillable]:
        return [self.body] if isinstance(self.body, Fillable) else lines_in(self.body)


Script = tuple[Statement, ...]


def lines_in(script: Script) -> list[Fillable]:
    """Every line, whatever it depends on."""
    return [line for statement in script for line in statement.lines]


def conditions_in(script: Script) -> Iterator[str | Comparison]:
    for statement in script:
        yield from statement.conditions
        if not isinstance(statement.body, Fillable):
            yield from conditions_in(statement.body)


def argument(word: Word) -> Word:
    """A typed word as an argument: without its quotes, and all text but the commas of a list."""
    items = [masked for item in word.items if (masked := _all_masked(item)).raw]
    if not items:
        raise Refused.missing("An argument cannot be empty.")
    return join(items, ",")


def as_players_words(word: Word) -> str:
    """How a stored line spells an argument that is a player's own words."""
    return ",".join(_PLAYERS_MARK + in_quotes(item.text) for item in word.items)


def _all_masked(item: Word) -> Word:
    if item.shape.startswith(f'{_PLAYERS_MARK}"'):
        return Word.literal(item.part(len(_PLAYERS_MARK)).text, PLAYERS_MASK)
    bare = item.unquoted
    return Word(bare.raw, 0, "".join(each if each == PLAYERS_MASK else MASK for each in bare.shape))


def stored_lines(word: Word) -> str:
    """The lines in a word such as `do="…"`, as text in which any argument is still only text.

    An argument is written `$'…'`, or `$!'…'` if it is a player's own words.
    """
    bare = word.unquoted

    def literal(found: re.Match[str]) -> str:
        text = bare.raw[found.start() : found.end()]
        start = "$!'" if found[0][0] == PLAYERS_MASK else "$'"
        return start + text.replace("'", "''") + "'"

    return _MASKS.sub(literal, bare.shape) if bare.masked else bare.raw


@lru_cache(maxsize=1024)
def read_script(text: str) -> Script:
    pieces: deque[Word] = deque()
    rest: Word | None = _with_literals(text)
    while rest:
        piece, rest = partition(rest, ";")
        if (piece := trimmed(piece)).raw:
            pieces.append(piece)
    script = _block(pieces, depth=0)
    if len(lines_in(script)) > MAX_STATEMENTS:
        raise OverLimit(f"A definition holds at most {MAX_STATEMENTS} lines.")
    return script


def _block(pieces: deque[Word], depth: int) -> Script:
    """Take statements from the front of the pieces, up to the } that closes the block."""
    if depth > MAX_CONDITIONS:
        raise OverLimit(f"Braces go at most {MAX_CONDITIONS} deep.")
    statements: list[Statement] = []
    while pieces and not pieces[0].shape.startswith("}"):
        statements.append(_statement(pieces, statements[-1] if statements else None, depth))
    if bool(pieces) != bool(depth):
        raise Refused.missing("The braces do not match. Write: if hit: { LINE; LINE }")
    if pieces and (rest := trimmed(pieces.popleft().part(1))).raw:
        pieces.appendleft(rest)
    if not statements:
        raise Refused.missing("There is no line to run. Write one, such as: hurt $who 1")
    return tuple(statements)


def _closing_brace(line: Word) -> int | None:
    """Where the first } is that closes no { of the line's own, such as one in its dice."""
    depth = 0
    for found in _BRACE.finditer(line.shape):
        depth += {"{": 1, "}": -1}.get(found[1], 0)
        if depth < 0:
            return found.start()
    return None


def parameters_in(text: str) -> set[str]:
    return {canonical(each[1] or each[2]) for each in _SLOT.finditer(_with_literals(text).shape)}


def without_note(text: str) -> str:
    """The text of some lines, up to any `# note` after the last."""
    source = _with_literals(text)
    note = source.raw[trimmed(source).end :]
    return (text[: -len(note)] if note and text.endswith(note) else text).strip()


def last_line_of(lines: Word) -> Word:
    """Of lines that are still being typed, the last one without its `if` or `else`."""
    while True:
        is_guarded = _KEYWORD.match(lines.shape.lstrip())
        rest = partition(lines, ";")[1] or (partition(lines, ":")[1] if is_guarded else None)
        if rest is None and lines.shape.lstrip().startswith("{"):
            rest = lines.part(lines.shape.index("{") + 1)
        if rest is None:
            return lines
        lines = rest


def _with_literals(text: str) -> Word:
    """The text, with what is inside each `$'…'` masked."""
    words: list[Word] = []
    at = 0
    for found in _LITERAL.finditer(text):
        literal = Word.literal(found[2].replace("''", "'"), PLAYERS_MASK if found[1] else MASK)
        words += (Word(text[at : found.start()]), literal)
        at = found.end()
    return join([*words, Word(text[at:])], "")


def _statement(pieces: deque[Word], previous: Statement | None, depth: int) -> Statement:
    line = pieces.popleft()
    conditions: list[str | Comparison] = []
    otherwise = False
    while found := _KEYWORD.match(line.shape):
        line = trimmed(line.part(found.end()))
        if found[0].lower() == "else":
            if otherwise or conditions or not (previous and previous.conditions):
                raise Refused(
                    "else comes straight after an if's line or braces: if …: LINE; else: LINE"
                )
            otherwise = True
            if _KEYWORD.match(line.shape):
                continue
        head, rest = partition(line, ":")
        if rest is None or (found[0].lower() == "else" and head.raw):
            raise Refused.missing("A colon is missing. Write: if success: LINE; else: LINE")
        if found[0].lower() == "if":
            conditions.append(_condition(trimmed(head)))
        if len(conditions) > MAX_CONDITIONS:
            raise OverLimit(f"A line has at most {MAX_CONDITIONS} conditions.")
        line = trimmed(rest)
    if line.shape.startswith("{") and (conditions or otherwise):
        if (first := trimmed(line.part(1))).raw:
            pieces.appendleft(first)
        return Statement(_block(pieces, depth + 1), tuple(conditions), otherwise)
    if depth and (end := _closing_brace(line)) is not None:
        pieces.appendleft(line.part(end))
        line = trimmed(line.part(0, end))
    if not line.raw:
        raise Refused.missing("A line is missing after the colon. Write: if success: LINE")
    return Statement(_fillable(line), tuple(conditions), otherwise)


def _condition(test: Word) -> str | Comparison:
    if _OUTCOME.fullmatch(test.keyword):
        return test.keyword
    signs = [found for found in _SIGN.finditer(test.shape) if found[1]]
    if len(signs) == 1:
        left, right = trimmed(test.part(0, signs[0].start())), trimmed(test.part(signs[0].end()))
        if left.raw and right.raw:
            return Comparison(_fillable(left), signs[0][1], _fillable(right))
    raise Refused(
        f'Cannot read "if {test.raw[:40]}". Write if success, if failure,'
        " or one comparison, such as if @$who.hp <= 5."
    )


def _fillable(text: Word) -> Fillable:
    # In an effect's own lines, $who is its bearer.
    bearers = [(word.start - text.start, word.end - text.start) for word in effect_lines(text)]
    slots = ((canonical(each[1] or each[2]), *each.span()) for each in _SLOT.finditer(text.shape))
    return Fillable(
        text,
        tuple(
            (name, start, end)
            for name, start, end in slots
            if not (name == "who" and any(first <= start < last for first, last in bearers))
        ),
    )


def effect_lines(line: Word) -> Iterator[Word]:
    """The values of `turn-start=` and its like in a line."""
    for word in split(line, prose=True):
        if (pair := word.pair()) and canonical(pair[0].text) in LINE_KEYS:
            yield pair[1]


def _no_parameter(name: str, arguments: Arguments) -> Refused:
    if not arguments:
        return Refused(f"${name} stands for nothing here. A macro names its parameters first.")
    if start := next((each for each in arguments if name.startswith(each)), None):
        rest = name.removeprefix(start)
        return Refused(f"No parameter ${name}. For ${start} and then {rest}: ${{{start}}}{rest}")
    return Refused.unknown("parameter", f"${name}", (f"${each}" for each in arguments))
