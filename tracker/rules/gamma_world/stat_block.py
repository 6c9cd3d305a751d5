"""The stat blocks of d20 Modern, a paragraph, and of d20 3.5, a line for each entry."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from tracker import api
from tracker.api import Refused
from tracker.rules.gamma_world.nanotech.abilities import ABILITIES
from tracker.rules.gamma_world.sheet import SIZES
from tracker.rules.gamma_world.stat_block_attacks import read_attack, read_damages, read_full_attack
from tracker.rules.gamma_world.stat_block_qualities import read_qualities

_SIZE_AND_TYPE = (
    rf"(?:\b[LNC]?[GNE] )?(?:{'|'.join(SIZES)})"
    r"(?:[- ]sized?)?\s(?:(?:magical|monstrous|mutant)\s)?"
    r"(?:aberration|animal|beast|construct|dragon"
    r"|elemental|fey|giant|humanoid|ooze|outsider|plant|robot|shapechanger|undead|vermin)"
    r"(?:\s?\([^()]{0,200}\))?"
)
_NONE = r"(?:[-—]+|none|n/a)(?!\w)"
_WORDS = r"\S"
_AN_ATTACK = r"(?!or |and |touch)[\w+][\w +'-]{0,35} [-+]\d"
_LIST = r"(?!to )\S"
_ONLY_WITH_COLON = "(?!)"
_HIT_DIE = r"(?:1/\d ?|\d{0,4})d\d{1,3}(?: ?[-+] ?\d{1,4}(?![\dd]))?"
_HIGHEST_MODIFIER = 7

# Entries that no rule reads. They are listed so that each ends the entry before it.
_UNUSED_NUMBERS = (
    "spd, speed",
    "fs, space, space/reach, face/reach, fs/reach, face and reach",
    "reach",
    "xp",
    "sr",
    "cmb",
    "cmd",
)
_UNUSED_WORDS = (
    "sa, special attacks, special attacks/actions",
    "al, alignment, allegiances",
    "feats",
    "senses",
    "environment, climate/terrain",
    "organization",
    "treasure",
    "advancement",
    "level adjustment",
    "possessions",
    "languages",
)


def _score(key: str, draft: api.SheetDraft, text: str) -> str:
    """A number that a creature may lack altogether, as a robot lacks Con."""
    if lacking := re.match(_NONE, text, re.I):
        draft.settings.setdefault(key, "none")
        return text[lacking.end() :]
    return re.sub(r"^ ?\([-+]\d+\)", "", draft.take_number(key, text))


def _hit_points(draft: api.SheetDraft, text: str) -> str:
    rest = draft.take_number("hp", text)
    dice = re.match(rf" ?\((?:\d+ HD; )?({_HIT_DIE})\)", rest)
    return _hit_dice(draft, dice[1]) + rest[dice.end() :] if dice else rest


def _hit_dice(draft: api.SheetDraft, text: str) -> str:
    """Such as `4d8+8 (26 hp)` or `3d8+3 plus 1d10`. With no total, each copy rolls its own."""
    found = re.match(
        rf"\(?(?P<dice>{_HIT_DIE}(?:(?: plus | and |, | ?\+ ?){_HIT_DIE}"
        r"(?: ?\+ ?\d+(?![\dd]))?)*)\)?"
        r"(?P<aside>[^()]{0,40}?)"
        r"(?: ?\((?:hp )?(?P<hp>\d[\d,]{0,6})(?: ?hp| hit points)?\)|$|(?=;))",
        text,
        re.I,
    )
    if not found or (found["aside"].strip() and not found["hp"] and "hp" not in draft.settings):
        if "hp" in draft.settings:
            return text
        raise Refused(f'Hit dice are written as 2d8+2 or 2d8+2 (11 hp), not "{text[:40]}"')
    dice = re.sub(r" plus | and |, ", "+", found["dice"].lower()).replace(" ", "")
    draft.settings.setdefault("hit-dice", dice)
    draft.settings.setdefault("hp", found["hp"].replace(",", "") if found["hp"] else dice)
    return found["aside"] + text[found.end() :]


def _challenge_rating(draft: api.SheetDraft, text: str) -> str:
    if fraction := re.match(r"1/\d\d?(?!\d)|0?\.\d+", text):
        draft.settings.setdefault("cr", fraction[0])
        return text[fraction.end() :]
    return text if re.match(_NONE, text, re.I) else draft.take_number("cr", text)


def _initiative(draft: api.SheetDraft, text: str) -> str:
    return draft.take_number("initiative", text, signed=True)


def _base_attack(draft: api.SheetDraft, text: str) -> str:
    found = re.match(r"[-+]?\d{1,3}(?:/\+\d{1,3})+", text)
    if not found:
        return draft.take_number("bab", text)
    draft.settings.setdefault("bab", found[0])
    return text[found.end() :]


def _grapple(draft: api.SheetDraft, text: str) -> str:
    return text if re.match(_NONE, text, re.I) else draft.take_number("grapple", text)


def _base_attack_and_grapple(draft: api.SheetDraft, text: str) -> str:
    base, slash, grapple = text.partition("/")
    return draft.take_number("bab", base) + (_grapple(draft, grapple.strip()) if slash else "")


def _action_points(draft: api.SheetDraft, text: str) -> str:
    return text[1:] if re.match(r"0(?!\d)", text) else draft.take_number("action-points", text)


def _skills(draft: api.SheetDraft, text: str) -> str:
    unread = []
    for item in api.list_items(text):
        found = re.fullmatch(
            r"([a-z][a-z ]{1,24}(?:\([a-z ]+\))?) ?([-+]\d+)\*?( \(.*)?", item, re.I
        )
        key = api.slug(re.sub(r"[()]|^and ", " ", found[1])) if found else ""
        if found and len(key) <= 40:
            draft.take_number(key, found[2])
        if not found or len(key) > 40 or found[3]:
            unread.append(item)
    return ", ".join(unread)


def _doubts(columns: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, str, str]]:
    """Columns of ability modifiers under a score's name, and of speeds under a skill's."""
    numbers = {
        key: [int(found[0]) for cell in cells if (found := re.match(r"[-+]?\d{1,9}", cell))]
        for key, cells in columns.items()
        if key in (*ABILITIES, "climb", "swim")
    }
    scores = [number for key in ABILITIES for number in numbers.get(key, ())]
    for key, values in numbers.items():
        if key in ABILITIES:
            signed = sum(bool(re.match(r"[-+]\d", cell)) for cell in columns[key])
            if values and (signed * 4 >= len(values) or max(scores) <= _HIGHEST_MODIFIER):
                yield key, f"{key}-mod", "These look like modifiers, and not scores"
        elif any(re.search(r"\d ?(?:ft|feet|m\b|')|^(?:yes|true)$", c, re.I) for c in columns[key]):
            yield key, "text", ""
        elif values and not any(cell[0] in "+-" for cell in columns[key]):
            if len(values) > 1 and set(values) == {0, 1}:
                yield key, "text", "These look like yes and no, and not a skill"
            elif max(values) >= 15 and not any(value % 5 for value in values):
                yield key, "text", "These look like speeds, and not a skill"


LAYOUT = api.BlockLayout(
    entries=(
        api.BlockEntry("cr", "cr", _challenge_rating, opens=True),
        api.BlockEntry("challenge rating, challenge", "cr", _challenge_rating),
        api.BlockEntry("size/type, size and type", starts=_WORDS, opens=True),
        api.BlockEntry("hp, hit points", "hp", _hit_points, opens=True),
        api.BlockEntry(
            "hd, hit dice, hit die, hp dice", "hp", _hit_dice, r"[(\d/ ]{0,6}d\d", opens=True
        ),
        api.BlockEntry(
            "mas, massive damage threshold",
            "massive-threshold",
            partial(_score, "massive-threshold"),
        ),
        api.BlockEntry("init, initiative", "initiative", _initiative, opens=True),
        api.BlockEntry(
            "defense, defence, def, ac, armor class, armour class", "defense", starts=r"\d"
        ),
        api.BlockEntry("touch, touch ac", "touch", starts=r"\d"),
        api.BlockEntry(
            "flat-footed, flatfooted, flat footed, flat-footed ac", "flat-footed", starts=r"\d"
        ),
        api.BlockEntry(
            "base attack/grapple, base atk/grapple, bab/grapple, bab/grap",
            "",
            _base_attack_and_grapple,
        ),
        api.BlockEntry("bab, base atk, base attack, base attack bonus", "bab", _base_attack),
        api.BlockEntry("grap, grp, grapple", "grapple", _grapple),
        api.BlockEntry("atk, attack, attack bonus, to hit", "", read_attack, _WORDS),
        api.BlockEntry("full atk, full attack, attacks", "", read_full_attack, _WORDS),
        api.BlockEntry("melee", "", read_full_attack, _AN_ATTACK),
        api.BlockEntry("ranged", "", partial(read_attack, ranged=True), _AN_ATTACK),
        api.BlockEntry("damage, dmg, damage dice", "", read_damages, r"[a-z ]{0,30}\d+d\d"),
        api.BlockEntry("sq, special qualities, qualities", "", read_qualities, _WORDS),
        api.BlockEntry("dr", "dr", partial(read_qualities, label="dr"), r"\d"),
        api.BlockEntry(
            "damage reduction", "dr", partial(read_qualities, label="dr"), _ONLY_WITH_COLON
        ),
        api.BlockEntry(
            "immune, immunities", "immune", partial(read_qualities, label="immune"), _LIST
        ),
        api.BlockEntry("resist, resistances", "", partial(read_qualities, label="resist"), _LIST),
        api.BlockEntry("weaknesses, vulnerabilities", "", read_qualities, _WORDS),
        api.BlockEntry("sv, saves, saving throws", "", lambda _, text: text, "fort"),
        api.BlockEntry("abilities, ability scores", "", lambda _, text: text, "str"),
        api.BlockEntry("fort, fortitude", "fortitude"),
        api.BlockEntry("ref, reflex", "reflex"),
        api.BlockEntry("will", "will"),
        api.BlockEntry("ap, action points", "action-points", _action_points),
        api.BlockEntry("rep, reputation", "reputation"),
        api.BlockEntry("ap/rep"),
        *(
            api.BlockEntry(f"{key}, {name}", key, partial(_score, key))
            for key, name in ABILITIES.items()
        ),
        api.BlockEntry("skills, skills and feats", "", _skills, r"[\w\s()]{2,35}[-+]\d"),
        *(api.BlockEntry(labels) for labels in _UNUSED_NUMBERS),
        *(api.BlockEntry(labels, starts=_WORDS) for labels in _UNUSED_WORDS),
    ),
    subtitle=_SIZE_AND_TYPE,
    doubts=_doubts,
)
