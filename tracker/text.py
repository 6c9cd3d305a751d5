"""How names are compared, and how the user's words are shown."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import lru_cache

WINDOWS_DEVICE = r"con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]|conin\$|conout\$"
"""A pattern for the names that Windows allows no file to have, in any case."""

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_VISIBLE = {
    **{code: 0x2400 + code for code in range(0x20)},
    **dict.fromkeys([*range(0x7F, 0xA0), *range(0xD800, 0xE000)], 0xFFFD),
    # Direction overrides can make a line read as something that it is not.
    **dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)], 0xFFFD),
    **dict.fromkeys([0x09, 0x2028, 0x2029], 0x20),
}


@lru_cache(maxsize=16384)
def canonical(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    plain = " ".join(name.replace("’", "'").replace("‘", "'").replace("‑", "-").split())
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", plain).casefold())


def folded(text: str) -> str:
    """The words of a text, without case, accents or punctuation, each between spaces."""
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return " " + " ".join(re.findall(r"[^\W_]+", text.casefold())) + " "


def real_date(time: int) -> str:
    """A Unix time as the local date and time, as against the game's clock."""
    return datetime.fromtimestamp(time).strftime("%Y-%m-%d %H:%M")


@lru_cache(maxsize=16384)
def slug(name: str) -> str:
    """A title as one word: Quantum Bolt is quantum-bolt."""
    return canonical(name).replace(" ", "-").replace("/", "-")


def printable(text: str) -> str:
    """One line of text, with control characters turned into visible signs."""
    return text if text.isprintable() else text.translate(_VISIBLE)


def never_a_formula(cell: str) -> str:
    """A CSV cell, with an apostrophe before it if a spreadsheet would run it as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell


def quote(name: str) -> str:
    """The name as it must be typed."""
    needs_quotes = re.search(r'^#|^$|[\s,="]', name)
    return '"' + name.replace('"', '\\"') + '"' if needs_quotes else name


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known word that is most like this one, if any is alike enough."""
    spellings = {canonical(name): name for name in known}
    found = get_close_matches(canonical(word), spellings, n=1, cutoff=cutoff)
    return spellings[found[0]] if found else None


def slip_for(word: str, known: Iterable[str]) -> str | None:
    """The known word that one wrong, missing, extra or swapped letter turns into this one."""

    def one_slip(a: str, b: str) -> bool:
        same = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), None)
        if same is None:
            return abs(len(a) - len(b)) <= 1
        a, b = a[same:], b[same:]
        return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]

    def bare(name: str) -> str:
        return canonical(name).replace("-", "").replace("_", "")

    typed = bare(word)
    for name in known:
        meant = bare(name)
        # Short words such as mp and hp are one letter apart without being slips.
        short = max(len(typed), len(meant)) < 4
        if (
            (sorted(typed) == sorted(meant) or typed[:-1] == meant)
            if short
            else one_slip(typed, meant)
        ):
            return name
    return None


def listing(names: Iterable[str], most: int = 12) -> str:
    """The names with commas between, ending in `and 3 more` if there are over `most`."""
    names = list(names)
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def shortened(text: str, most: int) -> str:
    """At most that many characters, of which the last is … if any are cut."""
    return text if len(text) <= most else f"{text[: most - 1]}…"


def fits_pattern(name: str, pattern: str) -> bool:
    """Whether a canonical name fits a pattern such as `raider-*`. Only the * is special."""
    return fnmatchcase(name, pattern.replace("[", "[[]").replace("?", "[?]"))


def first_word(line: str) -> str:
    return next(iter(line.split(maxsplit=1)), "")


def counted(number: int, noun: str, plural: str = "") -> str:
    """Such as `1 face` or `1,200 faces`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def mentions(text: str, names: Iterable[str]) -> str:
    """The first of the names that stands in the text as a word of its own, or in the plural."""
    plain = canonical(text)
    for name in names:
        for found in re.finditer(re.escape(canonical(name)) + "s?", plain):
            # Scripts without case have no spaces either, so only a cased letter or a digit runs on.
            neighbours = plain[: found.start()][-1:] + plain[found.end() :][:1]
            if not any(each.isdigit() or each.islower() for each in neighbours):
                return name
    return ""
