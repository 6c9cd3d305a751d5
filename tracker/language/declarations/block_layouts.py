"""How a game declares its printed stat blocks. A spreadsheet's cells hold the same phrases."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from tracker.engine.state.weapons import Weapon
from tracker.errors import Refused
from tracker.structs import Frozen, Struct, field

CLOSING_FLAG = re.compile(r"\s(secret|force|public)$", re.I)
_NUMBER = r"([-+]?) ?(\d{1,9})\*?(?! ?(?:d?\d|[-+/?]|or\b|to\b)|[.,]\d|\w)"


class SheetDraft(Struct):
    """What has been understood of one creature: settings as `set` takes them, and weapons by name.

    A weapon may wait for a later entry to give its damage. If none does, it is left out.
    """

    settings: dict[str, str] = field(default_factory=dict)
    weapons: dict[str, Weapon] = field(default_factory=dict)

    def take_number(self, key: str, text: str, *, signed: bool = False) -> str:
        """Set the whole number that the text starts with, and give the rest of the text."""
        found = re.match(_NUMBER, text)
        if not found:
            raise Refused(f'{key} takes a whole number, not "{text[:40]}"')
        self.settings.setdefault(key, format(int(found[1] + found[2]), "+" if signed else ""))
        return text[found.end() :]


class BlockEntry(Frozen, eq=False):
    """One labelled part of a stat block, or one column of a spreadsheet.

    labels: its labels in lower case, with commas between.
    key: the setting that it gives, as a whole number unless it has `read`. Text has neither.
    read: puts what it understands in the draft, and gives the rest. It refuses a doubtful number.
    starts: a pattern for how its text must start, where its label has no colon.
    opens: it may be a block's first entry, so a second one starts the next block.
    pattern: finds an entry whose label is a name, as a weapon's is. `read` gets the label too.
    """

    labels: str
    key: str = ""
    read: Callable[[SheetDraft, str], str] | None = None
    starts: str = r"[-+]? ?\d|[-—](?!\w)"
    opens: bool = False
    pattern: str = ""


class BlockLayout(Frozen, eq=False):
    """A game's stat blocks.

    entries: in the order in which they are read. The first to give a setting holds.
    subtitle: a pattern for what may stand between the name and the first entry.
    doubts: looks at a spreadsheet's whole columns, each under the key of its heading. It gives
        a key, what else that column may mean, and why. With no reason, the GM is not asked.
    """

    entries: Sequence[BlockEntry] = ()
    subtitle: str = ""
    doubts: Callable[[Mapping[str, Sequence[str]]], Iterable[tuple[str, str, str]]] | None = None


def list_items(text: str) -> list[str]:
    """The items of a list. A comma inside brackets does not end one."""
    items = re.findall(r"(?:\([^()]*\)|[^,;•])+", text)
    return [item for each in items if (item := each.strip(" .*"))]
