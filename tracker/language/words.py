"""Splitting a line into words."""

import re
from dataclasses import dataclass

from tracker.errors import Refused
from tracker.text import printable

MAX_LINE_LENGTH = 4000

_QUOTES = '"“”„«»'
_QUOTED = rf"(?>[{_QUOTES}](?:\\[{_QUOTES}]|[^{_QUOTES}])*[{_QUOTES}])"
# A comma carries a word on over the spaces after it, as in `Vex, Ora`.
_WORD = re.compile(rf"(?:{_QUOTED}|,\s*(?=[^\s#])|[^\s{_QUOTES}])+")
_KEYED = re.compile(rf"((?:{_QUOTED}|[^={_QUOTES}])+?)(?<![<>])=(.*)")
_ITEM = re.compile(rf"(?:{_QUOTED}|[^,{_QUOTES}])+")
_QUOTING = re.compile(rf"{_QUOTED}|[{_QUOTES}]")
_ESCAPED = re.compile(rf"\\[{_QUOTES}]")
_INVISIBLE = dict.fromkeys([0x200B, 0xFEFF])


@dataclass(frozen=True)
class Word:
    """One word as typed, quotes and all, and where it starts in the line."""

    raw: str
    start: int = 0

    @property
    def text(self) -> str:
        """Without its quotes. Inside them, a quote after a backslash is kept."""
        if self.raw.isalnum():
            return self.raw
        return _QUOTING.sub(lambda found: _ESCAPED.sub('"', found[0][1:-1]), self.raw).strip()

    @property
    def formula(self) -> str:
        """Like `text`, but with the quotes of a reference such as @"Old Tom".hp."""
        return self.text if self.quoted else re.sub(f"[{_QUOTES}]", '"', self.raw)

    @property
    def end(self) -> int:
        return self.start + len(self.raw)

    @property
    def quoted(self) -> bool:
        return self.raw[:1] in tuple(_QUOTES)

    @property
    def items(self) -> list["Word"]:
        return [Word(found[0], self.start + found.start()) for found in _ITEM.finditer(self.raw)]

    def pair(self) -> tuple["Word", "Word"] | None:
        """The two sides of `key=value`."""
        found = _KEYED.fullmatch(self.raw) if "=" in self.raw else None
        if found is None:
            return None
        return Word(found[1], self.start), Word(found[2], self.start + found.start(2))


def tidy(line: str) -> str:
    if len(line) > MAX_LINE_LENGTH:
        raise Refused(f"That line is over the limit of {MAX_LINE_LENGTH:,} characters.")
    return printable(line.translate(_INVISIBLE).strip())


def is_blank(line: str) -> bool:
    return line.translate(_INVISIBLE).strip()[:1] in ("", "#")


def split(
    line: str, *, entry_first: frozenset[str] = frozenset(), prose: bool = False
) -> list[Word]:
    """The words before any `# note`. In `prose` or after a verb in `entry_first`, `#41` is one."""
    words: list[Word] = []
    at = 0
    while at < len(line):
        if line[at].isspace():
            at += 1
            continue
        if line[at] == "#":
            names_entry = len(words) == 1 and words[0].raw.lower() in entry_first
            if not ((prose or names_entry) and line[at + 1 : at + 2].isdigit()):
                break
        found = _WORD.match(line, at)
        if found is None:
            raise Refused(f"The quote at {line[at : at + 20]} is never closed. Add the other one.")
        words.append(Word(found[0], at))
        at = found.end()
    return words


def note_of(line: str) -> str:
    """The `# note` at the end of a line. `#4` is taken as text, as it is in prose."""
    words = split(line, prose=True) if "#" in line else []
    return line[words[-1].end :].strip().removeprefix("#").strip() if words else ""


def join(words: list[Word]) -> Word:
    return Word(" ".join(word.raw for word in words), words[0].start)
