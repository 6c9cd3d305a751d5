"""Reading one cell: a blank, yes or no, a number in any country's style, a date or a weapon."""

import re
import unicodedata

from tracker.engine.state.values import TRUTH
from tracker.engine.state.weapons import Weapon
from tracker.errors import Refused
from tracker.text import canonical

SIGNS = {0x2212: "-", 0x2013: "-", 0x2019: "'"}
_BLANKS = frozenset(("", "-", "--", "–", "—", "−", "n/a", "n.a.", "na", "none", "null", "nan"))
_MARKS = {
    **TRUTH,
    **dict.fromkeys(("x", "y", "1", "✓", "✔", "☑", "✅", "pc", "player"), True),
    **dict.fromkeys(("n", "0", "☐", "npc", "gm", "dm"), False),
    # What spreadsheets in other languages write for TRUE and FALSE.
    **dict.fromkeys(("wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "ja", "oui"), True),
    **dict.fromkeys(("falsch", "faux", "falso", "onwaar", "nein", "non", "nee"), False),
}
# What a Player column says of someone whom no player has.
_NO_PERSON = re.compile(
    r"\b(?:npcs?|gm|dm|gmpc|dmpc|game ?master|dungeon ?master|referee|storyteller|keeper|narrator"
    r"|enem(?:y|ies)|foes?|hostiles?|monsters?|creatures?|villains?|boss(?:es)?|minions?"
    r"|mooks?|mobs?|nobody"
    r"|opponents?|adversar(?:y|ies)|antagonists?|bad ?guys?|all(?:y|ies)|friend(?:ly)?|neutral"
    r"|hirelings?|henchm[ae]n|companions?|pets?|summon(?:s|ed)?|non[- ]?player|not|no|no ?one"
    r"|none|unknown|unassigned|unclaimed|vacant|open|tb[adc]|me|self|ai|cpu|computer)\b"
)
_ERROR = re.compile(r"#(?:REF!|DIV/0!|VALUE!|NAME\?|N/A|NUM!|NULL!|SPILL!|ERROR!|#+)|Err:\d+")
_KEPT_AS_TEXT = re.compile(r'="(.*)"')
_NUMERIC = re.compile(r"[-+]? ?\d[\d.,' ]*(?:[eE][-+]?\d\d?)?", re.A)
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*")
_MONTH = "(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\\.?"
_DATE = re.compile(
    rf"\d\d?(?:[-/]|\. ?){_MONTH}(?:[-/ ]\d+)?|{_MONTH}[-/]\d+"
    r"|\d{1,4}([-/.])\d\d?\1\d{2,4}(?:[ T]\d\d?:.*)?",
    re.I,
)
_DICE = r"\d*d[\d%][\w+\-*/@.% ]*?"
_WEAPON = re.compile(
    rf"(?:(?P<attack>[-+] ?\d+)(?: to hit)?(?: ?[,;/:] ?| )\(?)?(?P<damage>{_DICE})\)?"
    r"(?:,? (?P<rest>[^\W\d].*))?",
    re.I,
)

_BOOK_NOTATION = re.compile(
    r"\d/[-+]\d|\d (?:melee|ranged) ?\(?\d*d|\d[/,] ?(?:[x×*]\d|\d+-\d)| plus "
)
LONGEST_READ = 400
"""A longer cell is no number and no weapon."""


def bare(cell: str) -> str:
    """A cell without the leading apostrophe that marks it as text."""
    return cell.removeprefix("'")


def is_blank(cell: str) -> bool:
    return len(cell) < 5 and cell.lower() in _BLANKS


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def yes_or_no(cell: str) -> bool | None:
    return _MARKS.get(canonical(cell).rstrip("\ufe0f"))


def names_a_person(cell: str) -> bool:
    """Whether a cell under Player could be someone's name, unlike `Enemy` or `?`."""
    return any(map(str.isalpha, cell)) and not _NO_PERSON.search(canonical(cell))


def plain(cell: str, *, commas: bool) -> str:
    """A cell as it would be typed in a line. After an apostrophe, it is taken as it stands.

    With `commas`, a comma in a number can only be marking thousands.
    """
    if cell.isascii() and cell.isdigit():
        return cell
    if cell.startswith("'"):
        return cell[1:]
    if len(cell) > LONGEST_READ:
        return cell
    if kept := _KEPT_AS_TEXT.fullmatch(cell):
        cell = kept[1]
    if _ERROR.fullmatch(cell):
        raise Refused(f"{cell} is a spreadsheet's error. Mend it, or empty the cell")
    usual = unicodedata.normalize("NFKC", cell).translate(SIGNS)
    usual = re.sub(r"^\(([-+]\d+)\)$", r"\1", usual)
    sides = [side.strip() for side in usual.replace("⁄", "/").split("/")]
    if len(sides) <= 2 and all(map(_NUMERIC.fullmatch, sides)) and not is_date(usual):
        return "/".join(_number(side, commas) for side in sides)
    return cell


def _number(text: str, commas: bool) -> str:
    sign, digits = (text[0], text[1:].strip()) if text[0] in "+-" else ("", text)
    if grouped := _GROUPED.fullmatch(digits):
        mark, whole = grouped[1], digits.replace(grouped[1], "")
        if digits.count(mark) == 1 and (mark == "." or (mark == "," and not commas)):
            fraction = digits.rstrip("0").rstrip(mark)
            exact = fraction if len(fraction) < len(digits) else f"'{digits}"
            raise Refused(f"{text} could be read two ways. Write {sign}{whole}, or {sign}{exact}")
        return sign + whole
    # A whole number that is shown with decimals, such as 16.00 or 1,200.0.
    if (found := re.fullmatch(r"(.+)[.,]0+", digits)) and re.fullmatch(
        rf"\d+|{_GROUPED.pattern}", found[1]
    ):
        return sign + re.sub(r"\D", "", found[1])
    if re.fullmatch(r"\d+(?:[.,]\d+)?[eE]\+\d\d?", digits):
        number = float(digits.replace(",", "."))
        return f"{sign}{number:.0f}" if number.is_integer() and number < 1000 else text
    return sign + digits if digits.isdigit() else text


def weapon_options(cell: str, name: str, *, bare_dice: bool = False) -> tuple[Weapon, str] | None:
    """The weapon and any more words of `+7 2d10 ranged`. None if it is not written so.

    A cell in the words of the weapon command is all in the second of those.
    """
    if "damage=" in cell:
        return Weapon(name, ""), cell
    cell = cell.translate(SIGNS)
    if "d" not in cell.lower() or len(cell) > LONGEST_READ or _BOOK_NOTATION.search(cell):
        return None
    found = _WEAPON.fullmatch(cell)
    if not found or not (found["attack"] or bare_dice):
        return None
    attack = f"{int(found['attack'].replace(' ', '')):+}" if found["attack"] else None
    return Weapon(name, found["damage"].replace(" ", "").lower(), attack), found["rest"] or ""
