"""What people type around dice notation: a repeat count, a target, advantage and a label."""

import re

from tracker.dice.notation import parse, plain_signs
from tracker.dice.totals import bounds
from tracker.dice.tree import MAX_DICE, Dice, DiceTerm
from tracker.errors import Refused
from tracker.structs import Frozen

MAX_REPEATS = 100

DIE = re.compile(r"(?<![a-wyz])d(?:\d|%|f\b)", re.I)
_BRACKETED = r"\[[^\[\]]*\]"
_WORD = re.compile(rf'(?:{_BRACKETED}|@"[^"]*"|\S)+')
_NOTATION_WORD = re.compile(
    r"[-+*/%!<>=@,−–×÷≤≥\d\[{})]|\((?![^\W\d]{2})|\(*(?:floor|ceil)\b|\(*round\("
    r"|\(*(?:d|df|[kdp][hl]|mi|ma|ro|rr|cs|cf|xo|[ekrx])(?![^\W\d]|'|-[a-z]{2})",
    re.I,
)
_QUOTED = re.compile(r'["“”„«»][^"“”„«»]*["“”„«»]')
_ENCLOSED = re.compile(rf"{_QUOTED.pattern}|\([^()]*\)")
_ARITHMETIC = re.compile(r"(?<!\S)(?:[-+−*×<>]=? ?\d|\d*d\d+\b|dc ?\d)\S*", re.I)
_SIGNS = {"plus": "+", "minus": "-", "times": "*", "divided by": "/"}
_SPELT_SIGN = re.compile(rf"({'|'.join(_SIGNS)}) +(?=d?\d)", re.I)
_SPELT_ARITHMETIC = re.compile(r"^(?:plus|minus) \S+|\b(?:plus|minus) d?\d\S*", re.I)
_REPEAT = re.compile(r"(\d{1,9}) ?x ?(?=.)", re.I | re.A)
_UNDER = re.compile(r"(.*?)(?<![a-z!])(?<![a-z!] )(<=?)([^<>]+)", re.I)
_LONE_D20 = re.compile(rf"{_BRACKETED}|((?<![\w\])])(?<![\d\])] )1? ?d ?20(?!\d))", re.I)


class Phrase(Frozen):
    """A whole typed roll. `under` is the highest total that succeeds, for a roll-under check."""

    dice: Dice
    label: str = ""
    times: int = 1
    under: int | None = None


def starts_with_dice(line: str) -> bool:
    notation = line[: label_start(line)]
    return bool(DIE.search(notation))


def label_start(text: str) -> int:
    """Where the notation ends and plain words begin, as at `to` in `1d20+5 to climb`."""
    words = (word for word in _WORD.finditer(text) if not _NOTATION_WORD.match(word[0]))
    return next((word.start() for word in words), len(text))


def split_label(text: str) -> tuple[str, str]:
    """The notation, and the words after it. Arithmetic among those words is refused."""
    start = label_start(text) or len(text)
    notation, label = text[:start].strip().rstrip(","), text[start:]
    if found := _ARITHMETIC.search(_QUOTED.sub("", label)):
        raise Refused(
            f'"{found[0]}" comes after the words, so it would not count. Put the words last,'
            ' as in 1d20+5 dc=15 to climb, or label parts, as in 2d6[fire]+3, or use "quotes".'
        )
    return notation, label[1:-1] if _ENCLOSED.fullmatch(label) else label


def _with_signs(text: str) -> str:
    """`3d6 plus 2` as `3d6 + 2`. Such a word that would be lost in the label is refused."""
    while (start := label_start(text)) and (found := _SPELT_SIGN.match(text, start)):
        text = f"{text[:start]}{_SIGNS[found[1].lower()]} {text[found.end() :]}"
    if start and (found := _SPELT_ARITHMETIC.search(_QUOTED.sub("", text[start:]))):
        raise Refused(
            f'"{found[0][:40]}" would not count. Put numbers before any words, as in'
            ' 1d20+2 to climb, or put the words in "quotes".'
        )
    return text


def read_phrase(text: str) -> Phrase:
    """Such as `6x 4d6dl1`, `1d100<=45` or `1d20+5 to climb`."""
    notation, label = split_label(_with_signs(text))
    notation, times = plain_signs(notation), 1
    if (found := _REPEAT.match(notation)) and DIE.search(notation):
        notation, times = notation[found.end() :], int(found[1])
    dice, under = _read_under(notation)
    if not 1 <= times <= MAX_REPEATS:
        raise Refused(f"A roll repeats from 1 to {MAX_REPEATS} times, as in 6x 4d6dl1.")
    if times * sum(dice_term.count for dice_term in dice.dice_terms) > MAX_DICE:
        raise Refused(f"{times}x {dice} is over the limit of {MAX_DICE:,} dice.")
    return Phrase(dice, label, times, under)


def _read_under(notation: str) -> tuple[Dice, int | None]:
    found = _UNDER.fullmatch(notation)
    if not found or found[1].count("[") != found[1].count("]"):
        return parse(notation), None
    dice, target = parse(found[1]), parse(found[3])
    if target.dice_terms:
        raise Refused("The number to roll under is fixed, as in 1d100<=45.")
    under = bounds(target)[0] - (found[2] == "<")
    term = dice.root
    several = isinstance(term, DiceTerm) and term.count > 1 and not term.keep
    if several and under < dice.dice_terms[0].faces[-1] and not dice.text.endswith(")"):
        raise Refused(
            f"Dice rollers disagree on what {notation} means. Write {dice}cs<={under} to count"
            f" successes, or ({dice})<={under} for the total."
        )
    return dice, under


def with_second_d20(dice: Dice, keep: str) -> Dice:
    """The roll with its d20 thrown twice. `keep` is kh or kl."""
    found = next((each for each in _LONE_D20.finditer(dice.text) if each[1]), None)
    if found is None:
        raise Refused(
            f"adv and dis need a single d20. To roll {dice} twice: {{{dice},{dice}}}{keep}1"
        )
    return parse(f"{dice.text[: found.start()]}2d20{keep}1{dice.text[found.end() :]}")
