"""What a column's heading means under a campaign's rules."""

import re
from collections.abc import Mapping
from enum import StrEnum

from tracker.engine.declarations.ruleset import Ruleset
from tracker.engine.state.things import Character
from tracker.importing.block_entries import EntryReader
from tracker.importing.spreadsheets.cells import bare
from tracker.language.declarations.block_layouts import BlockEntry
from tracker.structs import Frozen, replace
from tracker.text import canonical, slip_for, slug

NAME_HEADINGS = (
    *("name", "character-name", "char-name", "pc-name", "monster-name", "creature-name"),
    *("npc-name", "names", "character", "monster", "creature", "npc", "pc", "template"),
    *("characters", "monsters", "creatures", "enemy", "combatant", "hero", "who"),
    *("nom", "nombre", "nome"),
)
"""The headings of the column of names, likeliest first."""

# Usual headings, and the key that each stands for if the rules have that key.
_SPELLED_OUT = {
    **dict.fromkeys(("hit-points", "hitpoints", "hit-pts", "h-p", "health", "durability"), "hp"),
    **dict.fromkeys(("armor-class", "armour-class", "defence"), "defense"),
    **dict.fromkeys(("init", "initiative-bonus", "initiative-mod", "init-mod"), "initiative"),
    **dict.fromkeys(("init-bonus", "initiative-modifier"), "initiative"),
    **dict.fromkeys(("player-name", "played-by", "players"), "player"),
    **{"strength": "str", "dexterity": "dex", "constitution": "con", "intelligence": "int"},
    **{"wisdom": "wis", "charisma": "cha", "cognition": "cog", "intuition": "int"},
    **{"reflexes": "ref", "savvy": "sav", "somatics": "som", "willpower": "wil"},
    **{"lvl": "level", "armour": "armor", "dur": "hp"},
    **{"fort-save": "fortitude", "ref-save": "reflex", "reflex-save": "reflex"},
    **{"fortitude-save": "fortitude", "will-save": "will"},
}
_KINDS = ("weapon", "power", "pool", "item", "text", "secret")
_MARKED = re.compile(rf"(.+?)\s*\(({'|'.join(_KINDS)})\)", re.I)
_MAXIMUM = re.compile(r"(?:max|maximum)-(.+)|(.+)-(?:max|maximum)")
_CURRENT = re.compile(r"(?:current|cur|curr)-(.+)|(.+)-(?:current|cur|now|left)")
_DATED = re.compile(r"date|born|birth|day|since|seen|joined|created|time")
_FOR_THE_GM = re.compile(
    r"(?:^|-)(?:secrets?|private|spoilers?|hidden-\w+"
    r"|(?:gm|dm|game-?master|dungeon-master|referee|storyteller)(?:'s|s)?)(?:-|$)"
)
_LONGEST_KEY = 40
PUBLIC_DESCRIPTION = "public-description"


class Kind(StrEnum):
    """How a column's cells are read. The GM can give the last six in brackets after a heading."""

    LEFT_OUT = "ignore"
    KNOWN = "known"
    OWN = "own"
    WEAPON = "weapon"
    POWER = "power"
    POOL = "pool"
    ITEM = "item"
    TEXT = "text"
    SECRET = "secret"


class ColumnHeading(Frozen):
    """One column's heading.

    key: the setting that it gives, or empty if it has no letters or digits.
    is_balance: it says that its numbers are what is left of a pool, as in Current HP.
    entry: the part of the game's stat blocks whose phrases its cells may hold.
    is_chosen: the GM has said what it is, so there is no doubt of that.
    """

    text: str
    key: str
    kind: Kind
    is_balance: bool = False
    entry: BlockEntry | None = None
    is_chosen: bool = False

    @property
    def is_for_names(self) -> bool:
        return self.kind is Kind.OWN and (self.key in NAME_HEADINGS or self.key.endswith("-name"))

    @property
    def may_hold_dates(self) -> bool:
        is_dated = self.kind is Kind.OWN and bool(_DATED.search(self.key))
        return is_dated or self.kind in (Kind.TEXT, Kind.SECRET)


def _key_of(heading: str) -> str:
    return "-".join(re.findall(r"[^\W_]+(?:'\w+)?", canonical(heading)))


def _spaced(heading: str) -> str:
    """With spaces between the words of `hitDice` or `INITBONUS`."""
    endings = "bonus|mod|modifier|score|save|dice|points|class|rating|attack"
    return re.sub(rf"(?<=[a-z])(?=[A-Z])|(?i:(?<=[a-z])(?=(?:{endings})$))", " ", heading)


class Headings:
    """Reads headings. `chosen` has the meanings that the GM gave with `as=`, by heading."""

    def __init__(
        self, ruleset: Ruleset, entries: EntryReader, chosen: Mapping[str, str] = {}
    ) -> None:
        self._ruleset, self.entries = ruleset, entries
        self.chosen = {canonical(heading): meaning for heading, meaning in chosen.items()}
        self._names = {*ruleset.traits_of(Character), *ruleset.stats_of(Character)}
        # A character's Durability is its hp, though swarms have a pool of that name.
        pools = {name for name in ruleset.pool_types if _SPELLED_OUT.get(name) not in self._names}
        self._names |= {*pools, "offstage"}

    def is_known(self, key: str) -> bool:
        return key in self._names or bool(self._ruleset.stat_rule(Character, key))

    def meant_by(self, key: str) -> str | None:
        """The known word that a key of the GM's own may be a slip for."""
        return slip_for(key, sorted(self._names))

    def read(self, text: str) -> ColumnHeading:
        text = bare(text)
        return self.read_as(text, self.chosen.get(canonical(text), ""))

    def read_as(self, text: str, meaning: str) -> ColumnHeading:
        """A heading with another meaning: a kind of column, or what it might have been headed."""
        meaning = canonical(meaning)
        if meaning == Kind.LEFT_OUT:
            return ColumnHeading(text, "-", Kind.LEFT_OUT, is_chosen=True)
        if meaning in _KINDS:
            return ColumnHeading(text, _key_of(text)[:_LONGEST_KEY], Kind(meaning), is_chosen=True)
        heading = self._read(meaning or text)
        entry = None
        if heading.kind is Kind.KNOWN:
            entry = self.entries.giving(heading.key) or self.entries.labelled(heading.key)
        elif heading.kind is Kind.OWN:
            entry = self.entries.labelled(heading.key) or self.entries.labelled(
                _spaced(meaning or text)
            )
        shown = text if meaning else heading.text
        return replace(heading, text=shown, entry=entry, is_chosen=bool(meaning))

    def _read(self, text: str) -> ColumnHeading:
        if marked := _MARKED.fullmatch(text):
            key, kind = canonical(marked[1]), Kind(marked[2].lower())
            if kind is Kind.SECRET:
                key = self._known_key(key) or self._known_key(slug(key)) or key
            return ColumnHeading(marked[1], key, kind)
        # A stat such as @-rep would lose its @ as a key.
        if canonical(text) in self._names or (text[:1] == "@" and self.is_known(canonical(text))):
            return ColumnHeading(text, canonical(text), Kind.KNOWN)
        key = _key_of(text)
        if _FOR_THE_GM.search(key):
            return ColumnHeading(text, key[:_LONGEST_KEY], Kind.SECRET)
        if found := _MAXIMUM.fullmatch(key):
            pool = self._known_key(found[1] or found[2])
            if pool in self._ruleset.pool_types:
                return ColumnHeading(text, f"{pool}.max", Kind.KNOWN)
        if (found := _CURRENT.fullmatch(key)) and (pool := self._known_key(found[1] or found[2])):
            return ColumnHeading(text, pool, Kind.KNOWN, is_balance=True)
        # As in "Hit Points (HP)" or "Speed (ft)".
        plain = "-".join(re.findall(r"[^\W_]+", canonical(re.sub(r"[(\[].*", "", text))))
        is_unit = not re.search(r"[(\[].*(max|temp|mod|touch|flat)", text, re.I)
        spaced = _key_of(_spaced(text))
        if known := next(filter(None, map(self._known_key, (key, spaced, plain * is_unit))), ""):
            return ColumnHeading(text, known, Kind.KNOWN)
        return ColumnHeading(text, key[:_LONGEST_KEY], Kind.OWN)

    def _known_key(self, key: str) -> str:
        for meaning in (self._ruleset.full_name(key), _SPELLED_OUT.get(key, "")):
            if meaning and self.is_known(meaning):
                return meaning
        # As in "Dex Score" or "Strength Modifier".
        stem, _, ending = key.rpartition("-")
        score = _SPELLED_OUT.get(stem, stem)
        if ending in ("score", "mod", "modifier", "bonus") and self.is_known(f"{score}-mod"):
            return score if ending == "score" else f"{score}-mod"
        return ""

    def count_known(self, cells: list[str]) -> int:
        """How many different headings among these cells mean something."""
        read = (self.read(cell) for cell in cells if cell and len(cell) < 80 and not cell.isdigit())
        own = (Kind.OWN, Kind.SECRET)
        return len({h.key for h in read if h.kind not in own or h.entry or h.is_for_names})
