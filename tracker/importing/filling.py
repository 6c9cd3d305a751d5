"""Making or updating one character from what a row says."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from tracker.engine.deciding.decision import Decision
from tracker.engine.events.pools import Heading
from tracker.engine.events.things import (
    Armed,
    CharacterCreated,
    Described,
    Disarmed,
    TemplateCreated,
    TraitsGiven,
)
from tracker.engine.sheets.as_lines import WrittenSheet, written
from tracker.engine.sheets.items import open_item
from tracker.engine.sheets.traits import BadSetting, assign_all
from tracker.engine.state.base import GM_ONLY
from tracker.engine.state.prepared import Template
from tracker.engine.state.things import Character
from tracker.engine.state.values import read_number
from tracker.engine.state.weapons import Weapon
from tracker.engine.stats import pools
from tracker.engine.stats.book_notation import as_printed
from tracker.engine.stats.formulas import check_readable
from tracker.errors import Code, Refused
from tracker.importing.rows import Row
from tracker.importing.troubles import Trouble, reason
from tracker.language.arguments.things import a_kind
from tracker.language.registry import built_in_registry
from tracker.language.words import in_quotes
from tracker.structs import replace
from tracker.text import canonical, quote

_DICE = re.compile(r"[dD][\d%]")


def _left_of(balance: int, old_maximum: int, maximum: int) -> int:
    """A higher maximum adds the difference, unless that would raise someone who has fallen."""
    gained = max(maximum - old_maximum, 0) if balance > 0 or not old_maximum else 0
    return min(balance + gained, maximum)


class Filler:
    """Applies rows to the table. Each cell that the rules refuse is noted in `troubles`.

    still_spent: pools that were given a maximum and left below it, as the reply names them.
    not_moved: those already on the table whose `offstage` cell differs, and is not applied.
    """

    def __init__(
        self, decision: Decision, names_at: int, *, templates: bool, offstage: bool
    ) -> None:
        self._decision, self._names_at = decision, names_at
        self._kind = Template if templates else Character
        self._offstage = offstage
        self.troubles: list[Trouble] = []
        self.still_spent: list[str] = []
        self.not_moved: list[str] = []

    @contextmanager
    def _reading(self, row: Row, place: int) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            if refusal.code in (Code.LIMIT, Code.DICE):
                raise
            self.troubles.append(Trouble(row.number, place, reason(refusal)))

    def find_or_make(self, row: Row) -> Character | None:
        decision, column = self._decision, row.settings.get("offstage")
        offstage = column == "yes" if column else self._offstage
        with self._reading(row, self._names_at):
            known = decision.inputs.find(decision, row.name)
            if isinstance(known, Character) and type(known) is self._kind:
                if column is not None and offstage != known.offstage:
                    self.not_moved.append(known.name)
                return known
            if known:
                advice = "Rename one of them"
                if isinstance(known, Template):
                    advice = "To update it, add: templates"
                raise Refused(f"{known.name} is {a_kind(known)} already. {advice}")
            if self._kind is Template:
                return decision.create(Template, TemplateCreated(row.name))
            stem, _, number = row.name.rpartition("-")
            mob = stem if number.isdecimal() and row.settings.get("player") != "yes" else ""
            return decision.create(Character, CharacterCreated(row.name, mob, offstage))
        return None

    def fill(self, who: Character, row: Row) -> bool:
        """Apply whatever in the row differs from the sheet. Gives whether anything changed."""
        decision = self._decision
        before = len(decision.changes)
        is_new = who.id not in decision.before.states
        now = WrittenSheet() if is_new else written(decision, who)
        with self._reading(row, self._names_at):
            settings = self._settings(who, row)
            if not is_new:
                said = {"player": "no", "hidden": "no", **now.settings}
                said["owner"] = decision.name_of(who.owner) if who.owner else ""
                settings = {key: text for key, text in settings.items() if said.get(key) != text}
            if settings or is_new:
                self._assign(who, row, settings)
        if texts := {key: text for key, text in row.texts.items() if now.settings.get(key) != text}:
            decision.emit(who, TraitsGiven({**texts}))
        for key, (place, text) in row.secrets.items():
            if now.secrets.get(key) != text or key in settings:
                with self._reading(row, place):
                    self._set_secret(who, key, text, has_cover=key in row.settings)
        for name, (place, text) in row.pools.items():
            if now.pools.get(name) != text:
                with self._reading(row, place):
                    self._run("pool", who, name, text)
        for name, (place, text) in row.items.items():
            with self._reading(row, place):
                self._stock(who, name, read_number(text, name, least=0))
        for place, weapon, options in row.weapons.values():
            with self._reading(row, place):
                self._arm(who, weapon, options)
        for name, (place, text) in row.powers.items():
            if now.powers.get(name) != text:
                with self._reading(row, place):
                    self._run("power", who, name, text)
        if row.unread and row.description != who.description.secret:
            decision.emit(who, Described(row.description, secret=True))
        if row.public_text and row.public_text != who.description.text:
            with self._reading(row, self._names_at):
                self._run_line(
                    f"describe {quote(who.name)}: {in_quotes(row.public_text)} secret=no"
                )
        return len(decision.changes) > before and decision.fresh(who) != who

    def _assign(self, who: Character, row: Row, settings: dict[str, str]) -> None:
        """Apply the settings, less each one that is refused. Text of the GM's own is no trouble."""
        settings = dict(settings)
        while True:
            try:
                with self._decision.undone_if_refused():
                    assign_all(self._decision, who, [*settings.items()], keys_checked=True)
                return
            except BadSetting as refusal:
                key, why = refusal.key, reason(refusal)
                if refusal.code in (Code.LIMIT, Code.DICE) or key not in settings:
                    raise
                text = settings.pop(key)
                if key in row.optional:
                    row.unread.append((key, row.settings.pop(key, text)))
                    row.doubts[key] = why
                else:
                    place = row.places.get(key, self._names_at)
                    self.troubles.append(Trouble(row.number, place, why))

    def _settings(self, who: Character, row: Row) -> dict[str, str]:
        """The row's settings. A pool of which it gives only the maximum keeps what was spent."""
        ruleset, settings = self._decision.ruleset, dict(row.settings)
        settings.pop("offstage", None)
        if settings.get("player") == "no" and not who.is_player:
            del settings["player"]
        # One of the GM's own pools is not known as a pool by its column, if no cell has a slash.
        own = (n for n in who.pools if n not in ruleset.pool_types and not who.pools[n].trait)
        bare = (name for name in own if settings.get(name, "").isdecimal())
        sizes = {name: read_number(settings[name], name) for name in bare} | row.sizes
        for name in ruleset.pool_types:
            text, most = settings.get(name, ""), settings.get(f"{name}.max")
            if most and "/" not in text:
                del settings[f"{name}.max"]
                settings[name] = f"{text or most}/{most}"
                row.places.setdefault(name, row.places[f"{name}.max"])
                sizes.pop(name, None)
                if not text and most.isdecimal():
                    sizes[name] = read_number(most, f"{name}.max")
        for name, size in sizes.items():
            pool, kind = who.pools.get(name), ruleset.pool_type(name)
            # In a pool that starts empty, or can pass its maximum, one number is the balance.
            is_balance = (kind.on_demand or kind.overflows) and name in row.sizes
            if pool and pool.max is not None and not is_balance:
                left = size if isinstance(who, Template) else _left_of(pool.value, pool.max, size)
                settings[name] = f"{left}/{size}"
                if left < size:
                    self.still_spent.append(f"{who.name} {name} {settings[name]}")
        has_hp = "hp" in who.pools and not isinstance(who, Template)
        if has_hp and "hp" not in sizes and _DICE.search(settings.get("hp", "").partition("(")[0]):
            # They were rolled when the character was made.
            del settings["hp"]
        return settings

    def _set_secret(self, who: Character, key: str, text: str, *, has_cover: bool) -> None:
        """With `has_cover`, another column gave the value that players go on seeing."""
        decision, who = self._decision, self._decision.fresh(who)
        if who.is_counter(key):
            self._run("pool", who, key, f"{quote(text)} secret")
            return
        if key not in who.secret_traits:
            seen = (who.traits[key],) if has_cover and key in who.traits else ()
            decision.emit(who, TraitsGiven({}, {key: seen}))
        with decision.caused_by(GM_ONLY):
            assign_all(decision, who, [(key, text)], keys_checked=True)

    def _stock(self, who: Character, item: str, count: int) -> None:
        decision = self._decision
        is_new = decision.fresh(who).number(item) is None
        held = open_item(decision, who, item).balance(item)
        if is_new and count:
            pools.post(decision, who, item, count, Heading.OPENING, "opened")
        elif count != held:
            pools.correct(decision, who, item, count)

    def _arm(self, who: Character, read: Weapon, rest: str) -> None:
        """Make or update a weapon. An update keeps whatever the cell does not mention."""
        decision, name, key = self._decision, read.name, canonical(read.name)
        if read.damage:
            blank = Weapon(name, "")
            given = {
                field: value
                for field in Weapon.__struct_fields__
                if (value := getattr(read, field)) != getattr(blank, field)
            }
            new = as_printed(replace(who.weapons.get(key) or blank, **given))
            check_readable(new.damage)
            if new != who.weapons.get(key):
                decision.emit(who, Armed(key, new))
        if canonical(rest).removesuffix(" damage") in decision.ruleset.damage_kinds:
            rest = f"kind={rest.split()[0]}"
        if rest:
            self._run("weapon", who, name, rest)
        if "secret" in rest.lower().split() and key not in who.secret_weapons:
            # Taken off first, so that players are left with no earlier version of it.
            weapon = decision.fresh(who).weapons[key]
            decision.emit(who, Disarmed(key, secret=False))
            decision.emit(who, Armed(key, weapon, secret=True))

    def _run(self, verb: str, who: Character, name: str, rest: str) -> None:
        """A cell in the words of the pool, weapon or power command is read by that command."""
        self._run_line(f"{verb} {quote(who.name)} {quote(name)} {rest}")

    def _run_line(self, line: str) -> None:
        decision = self._decision
        # The built-in verbs, since the GM may have a macro called `describe` or `power`.
        binding = built_in_registry(decision).resolve(line, decision)
        if binding.dice or "force" in binding.flags:
            raise Refused("A cell cannot hold force or dice=")
        secret = decision.secret
        decision.secret |= "secret" in binding.flags
        arguments, keywords = binding.read(decision)
        binding.command.run(decision, *arguments, **keywords)
        decision.secret = secret
