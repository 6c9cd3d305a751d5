"""Cutting a loose line into tokens, with the English and the habits that all verbs share."""

import re
from functools import lru_cache
from typing import NamedTuple

from tracker.language.words import QUOTES, Word
from tracker.text import canonical

FILLER = frozenset({"the", "a", "an", "his", "her", "their", "its", "of", "please", ","})
BEING = frozenset({"is", "are", "gets", "get", "got"})
ASKING = frozenset({"is", "are", "was", "does", "do", "did", "has", "can", "will", "should"})
ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
"""Sheets often cut these to three letters."""
EVERYONE = frozenset({"everyone", "everybody", "all", "party", "players", "pcs"})
NEVER_A_NAME = frozenset(
    {"not", "no", "yes", "never", "none", "nobody", "nothing", "without", "except", "but", "if"}
    | {"and", "or", "then", "to", "from", "by", "with", "for", "on", "at", "in", "off", "out"}
    | {"half", "double", "twice", "again", "it", "him", "them", "he", "she", "they", "me", "now"}
    | {"can't", "cannot", "don't", "doesn't", "didn't", "won't", "maybe", "almost", "nearly"}
    | {"up", "down", "so", "we", "us", "my", "be", "as", "i", "you", "who", "one", "any", "own"}
    | FILLER
    | BEING
    | ASKING
    | EVERYONE
)
"""Words that change what a sentence means, so that none is the start of a name, or a new one."""

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_SPELLINGS = {word: str(number) for number, word in enumerate(_NUMBERS.split())}
_SPELLINGS |= {"fifteen": "15", "twenty": "20", "thirty": "30", "+=": "+", "-=": "-", "−": "-"}
_SPELLINGS |= {"->": ">", "=>": ">", "→": ">", "&": "and", "versus": "vs"}
_SPELLINGS |= {"plus": "+", "minus": "-"}
_IRREGULAR = {
    **{"took": "take", "taken": "take", "gave": "give", "given": "give", "shot": "shoot"},
    **{"spent": "spend", "paid": "pay", "found": "find", "lost": "lose", "got": "get"},
    **{"went": "go", "ate": "eat", "drank": "drink", "threw": "throw", "swung": "swing"},
    **{"made": "make", "dealt": "deal", "bought": "buy", "sold": "sell", "knives": "knife"},
}
_REWRITES = [
    (re.compile(pattern, re.I), replacement)
    for pattern, replacement in (
        # A chat bot's prefix, and the groups that Avrae keeps its verbs in.
        (r"^[!/](?:(?:i|init|g|game|cc|bag|modattr) +(?=\S))?", ""),
        (r"^cc +", ""),
        (r"@\{([^|{}]+)\|([^|{}]+)\}", r"\1.\2"),
        (r"\b(?:every(?:one|body)|each|all)(?: members?)? (?:in|of) (?=the |party)", ""),
        (r"\b(?:(?:whole|entire|each|every|all) )?party(?: members?)?\b", "party"),
        (r"(?<=\d) ?r(?:n?ds?)\b", "r"),
        (r"\b(is|are)n['’]t\b", r"\1 not"),
        (r"\b(is|are|has) now\b", r"\1"),
        (r"\bhit ?points?\b", "hp"),
        (r"\b(one|three|nine) (?=(?:half|quarters?|tenths)\b)", r"\1-"),
        (r"\ba (?=point of )", "1 "),
        (r"\b(?:experience(?: points?)?|exp)\b(?![-=])", "xp"),
        (r"(=\d+) (ft|feet|m)\b", r"\1\2"),
        (r"\b(dc|vs)(?=\d)", r"\1 "),
        (r"(?<![\w\]])(\d+)\[([a-z]+)\]", r"\1 \2"),
        (r"(?<![\w-])(\d+)(hp|xp|dmg)\b", r"\1 \2"),
        (r"\b(hp|xp)([-+]\d)", r"\1 \2"),
    )
]
_QUOTED = f"[{QUOTES}][^{QUOTES}]*[{QUOTES}]"
_DIE = r"\d*d(?:\d+|%|f\b)[\w!<>]*(?:\[\w+\])?"
_NAME = r"@?[^\W_](?:[\w*]|-(?![=>])|['’](?!s\b)(?=\w)|\.max\b)*|@-\w+"
_TOKEN = re.compile(
    rf"(?P<dice>{_DIE}(?: *[-+*/] *(?:{_DIE}|\d+\b|@[\w.-]+))*)(?![\w=-])"
    rf"|(?P<key>{_NAME})=(?P<value>(?:{_QUOTED}|[^\s{QUOTES}>])+)"
    rf"|(?P<word>{_QUOTED}|\d+(?:[/.:,]\d+)+|{_NAME})"
    r"(?P<owns>['’]s\b|(?<=s)['’]|[./](?=[^\W\d]))?"
    r"|(?P<dash>--?(?=[^\W\d])(?!d\d))"
    r"|[-+]=|[-=]>|\S",
    re.I,
)


class Token(NamedTuple):
    """One piece of a loose line, as a canonical `word` and as `typed`. A key has a `value`.

    owns: it is possessive, as in `Vex's` or `Vex.hp`. dash: a - or -- that is joined to a word.
    """

    word: str
    typed: str
    value: str = ""
    owns: bool = False
    dash: bool = False


def tokens_of(line: str) -> list[Token]:
    """The tokens of a line that has no `# note`. A closing full stop or question mark is none."""
    pieces = re.split(f"({_QUOTED})", line.strip().rstrip(".?"))
    for pattern, replacement in _REWRITES:
        pieces[::2] = [pattern.sub(replacement, piece) for piece in pieces[::2]]
    tokens = []
    for found in _TOKEN.finditer("".join(pieces)):
        typed = found["key"] or found["word"] or found[0]
        word = canonical(Word(typed).text).replace(" ", "" if found["dice"] else " ")
        if (
            typed == "-"
            and not found["dash"]
            and not re.match(r" *d?\d", found.string[found.end() :])
        ):
            # A dash between words is only punctuation, and takes nothing away.
            word = "–"
        word = "," if word == ":" else _SPELLINGS.get(typed.lower(), word)
        tokens.append(
            Token(word, typed, found["value"] or "", bool(found["owns"]), bool(found["dash"]))
        )
    return tokens


def is_question(line: str, tokens: list[Token]) -> bool:
    # `will` is a save as well.
    return "?" in line[-1:] or tokens[0].word in ASKING - {"will"}


@lru_cache(maxsize=4096)
def stems(word: str) -> frozenset[str]:
    """The word, and each that it may be an inflection of: `stabbed` gives `stab`."""
    found = {word, _IRREGULAR.get(word, word)}
    for ending, restored in (("s", ""), ("es", ""), ("ies", "y"), ("ied", "y")):
        if word.endswith(ending):
            found.add(word.removesuffix(ending) + restored)
    for ending in ("ed", "ing"):
        if word.endswith(ending):
            stem = word.removesuffix(ending)
            found |= {stem, f"{stem}e", stem[:-1] if stem[-1:] == stem[-2:-1] else stem}
    return frozenset(each for each in found if len(each) > 1 or each == word)
