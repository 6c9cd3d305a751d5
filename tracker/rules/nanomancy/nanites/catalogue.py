"""Which nanomantic effects there are: those built in, and the GM's own."""

from collections.abc import Iterable, Mapping
from typing import Any

from tracker import api
from tracker.api import Decision, Refused, Table, Thing
from tracker.rules.nanomancy.nanites.cast_in_progress import PREFIX, title_of
from tracker.rules.nanomancy.nanites.effects import EFFECTS
from tracker.rules.nanomancy.nanites.gifts import field_of

_ANY_EFFECT_READS = ("stress-per-action", "most-actions", "bands-per-action", "dc-less-per-nd")


def known_effects(table: Table) -> Mapping[str, str]:
    house = (key.split(".")[2] for key in table.house_rules.values if key.startswith(PREFIX))
    return dict.fromkeys([*EFFECTS, "scrap-shield", *house], "")


class NanomanticEffect(api.Choice):
    def __init__(self) -> None:
        super().__init__("effect", known_effects)
        self.about = "its title in lower case, such as thermal-bloom"

    def suggest(self, table: Table, earlier: Mapping[str, Any]) -> Iterable[api.Suggestion]:
        who = earlier.get("who")
        own = field_of(who) if isinstance(who, Thing) else ""
        found = []
        for name in known_effects(table) if own or not who else ():
            field, dc, band = (table.rule(f"{PREFIX}{name}.{k}") for k in ("field", "dc", "range"))
            if field and (dc is not None or name == "nullify"):
                terms = [f"DC {dc}" if dc else "", str(band), "" if field == own else "penalty die"]
                found.append((field != own, api.Suggestion(name, ", ".join(filter(None, terms)))))
        return [suggestion for _, suggestion in sorted(found, key=lambda pair: pair[0])]


def on_house_rule(decision: Decision, rules: api.HouseRules, event: api.HouseRuleSet) -> None:
    """Refuse a key that would be accepted and then never read."""
    if not event.key.startswith(PREFIX) or event.key in decision.ruleset.rulebook.fixed:
        return
    name, key = event.key.removeprefix(PREFIX).split(".")
    if name in EFFECTS and key not in _ANY_EFFECT_READS:
        raise Refused(f"{title_of(name)} has no {key} to change. See: rules {PREFIX}{name}")
    known = known_effects(decision.before)
    if name not in known:
        if name in api.claimed_words(decision.before, "cast"):
            raise Refused(f"Another system has an effect called {name}. Choose another name.")
        decision.check_spelling("effect", name, known)
