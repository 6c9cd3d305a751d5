"""Splitting a line into words."""

import re

from tracker.errors import Refused
from tracker.structs import Frozen
from tracker.text import canonical, printable

MAX_LINE_LENGTH = 4000
MAX_BLOCK_LENGTH = 30_000
"""Of a `statblock` line, which holds a creature's whole entry in a book."""
MASK, PLAYERS_MASK = "\0", "\1"
MASKS = MASK + PLAYERS_MASK

QUOTES = '"“”„«»'
_QUOTED = rf"(?>[{QUOTES}](?:\\[{QUOTES}]|[^{QUOTES}])*[{QUOTES}])"
# A comma carries a word on over the spaces after it, as in `Vex, Ora`.
_WORD = re.compile(rf"(?:{_QUOTED}|,\s*(?=[^\s#])|[^\s{QUOTES}])+")
_KEYED = re.compile(rf"((?:{_QUOTED}|[^={QUOTES}])+?)(?<![<>])=(.*)")
_ITEM = re.compile(rf"(?:{_QUOTED}|[^,{QUOTES}])+")
_QUOTING = re.compile(rf"{_QUOTED}|[{QUOTES}]")
_ESCAPED = re.compile(rf"\\[{QUOTES}]")
_QUOTE = re.compile(f"[{QUOTES}]")
_PUNCTUATION = re.compile(rf"{_QUOTED}|(?<!\S)#(?!\d)|[:;]")
_ARGUMENT = re.compile(f"[{MASKS}]+(?:,[{MASKS}]+)*")
_SUM = re.compile(r"(?=[-+(@\d]|d\d).*[-+*/].*", re.I)
_INVISIBLE = dict.fromkeys([0x200B, 0xFEFF])


class Word(Frozen):
    """One word as typed, quotes and all, and where it starts in the line.

    masked: for a word that holds a macro's argument, `raw` with MASK in the place of each of the
    argument's characters. Syntax is looked for only in `shape`, so an argument stays text.
    A player's own words have PLAYERS_MASK instead: they may be a guess at a hidden name.
    """

    raw: str
    start: int = 0
    masked: str = ""

    @staticmethod
    def literal(text: str, mask: str = MASK) -> "Word":
        return Word(text, 0, mask * len(text))

    @property
    def has_players_words(self) -> bool:
        return PLAYERS_MASK in self.masked

    @property
    def gms_text(self) -> str:
        """`text`, with spaces in the place of a player's own words."""
        if not self.has_players_words:
            return self.text
        bare = self.unquoted
        pairs = zip(bare.raw, bare.shape, strict=True)
        return "".join(" " if mask == PLAYERS_MASK else char for char, mask in pairs)

    @property
    def shape(self) -> str:
        return self.masked or self.raw

    @property
    def keyword(self) -> str:
        """The verb, key or flag that it spells. An argument spells none."""
        return canonical(self.shape)

    @property
    def text(self) -> str:
        """Without its quotes. Inside them, a quote after a backslash is kept."""
        return self.raw if self.raw.isalnum() else self.unquoted.raw

    @property
    def unquoted(self) -> "Word":
        bare = _QUOTING.sub(lambda found: _ESCAPED.sub('"', found[0][1:-1]), self.shape)
        return self.reshaped(bare.strip())

    @property
    def formula(self) -> str:
        """Like `text`, but with the quotes of a reference such as @"Old Tom".hp."""
        word = self.unquoted if self.quoted else self.reshaped(_QUOTE.sub('"', self.shape))
        return _ARGUMENT.sub(word._operand, word.shape) if word.masked else word.raw

    def _operand(self, found: re.Match[str]) -> str:
        """An argument as one name after an @, or as one term of a sum."""
        text = self.raw[found.start() : found.end()].replace('"', "'")
        before, after = self.shape[: found.start()][-1:], self.shape[found.end() :][:1]
        if (before, after) == ("@", "."):
            return text if re.fullmatch(r"[\w'-]+", text) else f'"{text}"'
        is_beside_sign = before in ("+", "-", "*", "/") or after in ("*", "/")
        is_sum = before not in ("@", ".", '"') and _SUM.fullmatch(text)
        return f"({text})" if is_beside_sign and is_sum else text

    @property
    def end(self) -> int:
        return self.start + len(self.raw)

    @property
    def quoted(self) -> bool:
        return self.shape[:1] in tuple(QUOTES)

    @property
    def items(self) -> list["Word"]:
        if self.raw.isalnum():
            return [self]
        return [self.part(*found.span()) for found in _ITEM.finditer(self.shape)]

    def pair(self) -> tuple["Word", "Word"] | None:
        """The two sides of `key=value`."""
        found = _KEYED.fullmatch(self.shape) if "=" in self.shape else None
        return (self.part(*found.span(1)), self.part(*found.span(2))) if found else None

    def part(self, start: int, end: int | None = None) -> "Word":
        masked = self.masked[start:end]
        has_mask = MASK in masked or PLAYERS_MASK in masked
        return Word(self.raw[start:end], self.start + start, masked if has_mask else "")

    def reshaped(self, shape: str) -> "Word":
        """The same arguments, in other text that has the same masks."""
        if not self.masked:
            return Word(shape, self.start)
        kept = (char for char, mask in zip(self.raw, self.masked, strict=True) if mask in MASKS)
        raw = "".join(next(kept, char) if char in MASKS else char for char in shape)
        return Word(raw, self.start, shape)


def whole(line: str | Word) -> Word:
    """A whole line, with or without arguments in it, as one word."""
    return Word(line) if isinstance(line, str) else line


def tidy(line: str) -> str:
    """A typed line without invisible or control characters. Refuses one that is too long."""
    is_block = line[:10].lower() == "statblock "
    if len(line) > (most := MAX_BLOCK_LENGTH if is_block else MAX_LINE_LENGTH):
        advice = " Save the text in a file, and use sheets load." * is_block
        raise Refused(f"That line is over the limit of {most:,} characters.{advice}")
    return printable((line if line.isascii() else line.translate(_INVISIBLE)).strip())


def is_blank(line: str) -> bool:
    return line.translate(_INVISIBLE).strip()[:1] in ("", "#")


def split(
    line: str | Word, *, entry_first: frozenset[str] = frozenset(), prose: bool = False
) -> list[Word]:
    """The words before any `# note`. In `prose` or after a verb in `entry_first`, `#41` is one."""
    source = whole(line)
    words: list[Word] = []
    at, shape = 0, source.shape
    while at < len(shape):
        if shape[at].isspace():
            at += 1
            continue
        if shape[at] == "#":
            names_entry = len(words) == 1 and words[0].raw.lower() in entry_first
            if not ((prose or names_entry) and shape[at + 1 : at + 2].isdigit()):
                break
        found = _WORD.match(shape, at)
        if found is None:
            where = source.raw[at : at + 20]
            raise Refused(f"The quote at {where} is never closed. Add the other one.")
        words.append(source.part(at, found.end()))
        at = found.end()
    return words


def partition(line: Word, separator: str) -> tuple[Word, Word | None]:
    """The line up to the first separator outside quotes and any note, and what follows that."""
    for found in _PUNCTUATION.finditer(line.shape):
        if found[0] == separator:
            return line.part(0, found.start()), line.part(found.end())
        if found[0] == "#":
            break
    return line, None


def trimmed(line: Word) -> Word:
    """Without its note, or spaces at either end."""
    words = split(line, prose=True)
    return line.part(words[0].start - line.start, words[-1].end - line.start) if words else Word("")


def note_of(line: str) -> str:
    """The `# note` at the end of a line. `#4` is taken as text, as it is in prose."""
    words = split(line, prose=True) if "#" in line else []
    return line[words[-1].end :].strip().removeprefix("#").strip() if words else ""


def join(words: list[Word], separator: str = " ") -> Word:
    raw = separator.join(word.raw for word in words)
    has_mask = any(word.masked for word in words)
    masked = separator.join(word.shape for word in words) if has_mask else ""
    return Word(raw, words[0].start, masked)


def in_quotes(text: str) -> str:
    """The quoted word whose `text` this is."""
    # A backslash at the end would escape the closing quote, and a space there is dropped.
    return '"' + text.replace('"', '\\"') + " " * text.endswith("\\") + '"'
