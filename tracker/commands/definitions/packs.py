"""The commands that carry definitions between campaigns."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from tracker import files, folders
from tracker.commands.definitions.pack_files import load, pack_text
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.errors import Refused
from tracker.language.arguments.basic import ArgumentType, Earlier, Overwrite, Suggestion
from tracker.language.declarations.commands import Mode, command
from tracker.text import canonical

SUFFIX = ".pack"


class PackFile(ArgumentType):
    about = "a pack's file, or the name of one that comes with the tracker"

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        return (Suggestion(name, "comes with the tracker") for name in folders.shipped(SUFFIX))


@command("pack load", "pack load strain")
def pack_load(decision: Decision, file: Annotated[str, PackFile()]) -> None:
    """Make every definition in a pack, or none. The entry keeps the file's contents.

    A definition replaces any of its kind and name, so a later version loads over an earlier one.
    """
    inputs = decision.inputs
    path = folders.shipped(SUFFIX).get(canonical(file).removesuffix(SUFFIX))
    if inputs.read_file and path and not files.is_file(Path(file)):
        inputs.files[file] = inputs.read_file(str(path))
    decision.reply.answer(f"Loaded {file}: {load(decision, inputs.file(file), file)}")


@command("pack save", "pack save my-game.pack", mode=Mode.FILE)
def pack_save(
    decision: Decision,
    file: Annotated[str, ArgumentType(), f"a text file, such as my-game{SUFFIX}"],
    *,
    overwrite: Overwrite = False,
) -> None:
    """Write your definitions, templates, encounters and aliases."""
    if Path(file).suffix.lower() == ".campaign":
        raise Refused(f"That is a campaign's name. Write: pack save {Path(file).stem}{SUFFIX}")
    text, contents = pack_text(decision, file)
    files.write_text(Path(file), text, overwrite=overwrite)
    decision.reply.answer(f"Saved {contents} to {file}")
