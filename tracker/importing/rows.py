"""What a spreadsheet's row or a stat block says of one character."""

from collections.abc import Mapping

from tracker.engine.state.weapons import FULL_ATTACK, Weapon
from tracker.language.declarations.block_layouts import SheetDraft
from tracker.structs import Struct, field


class Row(Struct):
    """One character's sheet as it was read, before any of it is applied.

    settings: as `set` takes them. places: each setting's column, for refusals.
    pools, powers, items, secrets: by name, the column and what its cell says.
    weapons: by name, the column, what was read, and any options of the `weapon` command.
    sizes: the pools for which it gives only a maximum, and that maximum.
    texts: traits that are kept exactly as written.
    optional: the settings that are kept as text if the rules refuse them.
    unread: each label or heading, with the text under it that goes to the description.
    public_text: the description that players may read.
    doubts: why each setting that it seems to give was left off the sheet.
    """

    number: int
    name: str
    settings: dict[str, str] = field(default_factory=dict)
    places: dict[str, int] = field(default_factory=dict)
    sizes: dict[str, int] = field(default_factory=dict)
    pools: dict[str, tuple[int, str]] = field(default_factory=dict)
    powers: dict[str, tuple[int, str]] = field(default_factory=dict)
    items: dict[str, tuple[int, str]] = field(default_factory=dict)
    secrets: dict[str, tuple[int, str]] = field(default_factory=dict)
    weapons: dict[str, tuple[int, Weapon, str]] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    optional: set[str] = field(default_factory=set)
    unread: list[tuple[str, str]] = field(default_factory=list)
    public_text: str = ""
    doubts: dict[str, str] = field(default_factory=dict)

    def take(self, draft: SheetDraft, places: Mapping[str, int], weapons_at: int) -> None:
        """Add what a game's phrases have read. `places` has the column of each new setting."""
        self.settings |= draft.settings
        self.places = {**places, **self.places}
        if "hp" in places and draft.settings["hp"].isdecimal():
            self.sizes["hp"] = int(draft.settings["hp"])
        for name, weapon in draft.weapons.items():
            if weapon.damage:
                self.weapons.setdefault(name, (weapons_at, weapon, ""))
            else:
                self.unread.append(("No damage", f"{name} {weapon.written_attack}"))
        if FULL_ATTACK in places:
            armed = [
                name for name in draft.settings[FULL_ATTACK].split(",") if name in self.weapons
            ]
            self.settings[FULL_ATTACK] = ",".join(armed)
            if len(armed) < 2:
                del self.settings[FULL_ATTACK]

    @property
    def description(self) -> str:
        return " • ".join(f"{label}: {text}" if label else text for label, text in self.unread)
