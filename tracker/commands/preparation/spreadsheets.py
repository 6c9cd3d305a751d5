"""The commands for spreadsheets and stat blocks. Importers load only when used."""

import re
from typing import Annotated

from tracker.engine.deciding.decision import Decision
from tracker.errors import Refused
from tracker.language.arguments.basic import ArgumentType, Overwrite, RestOfLine
from tracker.language.declarations.block_layouts import CLOSING_FLAG
from tracker.language.declarations.commands import Mode, command
from tracker.language.registry import has_game
from tracker.language.words import Word

File = Annotated[str, ArgumentType(), "a .csv, .tsv or .xlsx file"]
_BLOCK = "Dust Hare: CR 1/4; hp 3; Init +2; Defense 13; Atk +2 melee (1d3, bite)"


class Meanings(ArgumentType):
    label = "HEADING=MEANING,…"
    about = "what columns are: a stat, name, weapon, pool, item, text, secret or ignore"
    examples = ('"PV=hp,CA=defense"',)

    def read(self, word: Word, decision: Decision) -> dict[str, str]:
        return read_meanings(word.text)


def read_meanings(text: str) -> dict[str, str]:
    # A heading may hold a comma, and a meaning never does.
    pairs = re.findall(r"([^=]+)=([^=,]+)(?:,|$)", text)
    meanings = {heading.strip(): meaning.strip() for heading, meaning in pairs}
    if not pairs or len(meanings) != text.count("="):
        raise Refused('as= gives each heading one meaning: as="PV=hp,Swim=text"')
    return meanings


class BlockText(RestOfLine):
    owns_every_key = True
    about, examples = "a name, and its entries as the book prints them", (_BLOCK,)

    def read(self, word: Word, decision: Decision) -> str:
        while flag := CLOSING_FLAG.search(word.shape):
            if flag[1].lower() != "secret":
                raise Refused(
                    f"statblock does not take {flag[1]}. If that word is part of the block, put"
                    " a full stop after it."
                )
            decision.secret, word = True, word.part(0, len(word.raw[: flag.start()].rstrip()))
        return word.text if word.quoted and word.raw.endswith('"') else word.raw


@command(
    "statblock",
    f"statblock {_BLOCK}",
    applies=has_game,
    tasks="paste, monster, import, srd, npc",
    replaceable=True,
    screened=False,
)
def statblock(decision: Decision, text: Annotated[str, BlockText()]) -> None:
    """Make a template from a printed stat block. In the console, just paste the block.

    What is not understood is kept as the template's description. A ¶ stands for a line break.
    """
    from tracker.importing import loading

    loading.load_block(decision, text)


@command(
    "sheets load",
    "sheets load party.csv",
    "sheets load bestiary.xlsx templates",
    tasks="import, csv, excel, bestiary",
)
def sheets_load(
    decision: Decision,
    file: Annotated[str, ArgumentType(), "a .csv, .tsv or .xlsx file, or a text of stat blocks"],
    *,
    tab: Annotated[str, ArgumentType(), "which worksheet of an xlsx file"] = "",
    as_: Annotated[dict[str, str] | None, Meanings()] = None,
    templates: Annotated[bool, "make templates, and not characters"] = False,
    offstage: Annotated[bool, "new characters start offstage"] = False,
    skip: Annotated[bool, "leave out the rows that have troubles"] = False,
) -> None:
    """Make or update a character for each row of a spreadsheet, or a template for each stat block.

    If any cells cannot be read, all are named and nothing is loaded. The entry keeps the cells.
    """
    from tracker.importing import loading

    loading.load(decision, file, tab, as_ or {}, templates=templates, offstage=offstage, skip=skip)


@command("sheets save", "sheets save party.xlsx", mode=Mode.FILE)
def sheets_save(
    decision: Decision,
    file: File,
    *,
    templates: Annotated[bool, "save the templates, and not the characters"] = False,
    overwrite: Overwrite = False,
) -> None:
    """Write a row for each character, which sheets load can read back."""
    from tracker.importing import saving

    saving.save(decision, file, templates=templates, overwrite=overwrite)
