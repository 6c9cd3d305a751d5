"""Finding campaigns by name, and the examples that ship with the program."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from random import Random

from tracker.campaign import Campaign
from tracker.errors import FileTrouble, Refused
from tracker.files import file_id, lines_of, user_path
from tracker.folders import data_folder, shipped
from tracker.language.words import is_blank
from tracker.store import backups
from tracker.temporary import private_folder
from tracker.text import WINDOWS_DEVICE, canonical, nearest, quote, slug

SUFFIX = ".campaign"
DEMO = "glass-crater"
MAX_NAME_LENGTH, MAX_NAME_BYTES = 100, 230

# Windows forbids these characters and device names, so a file has look-alikes on every system.
_FORBIDDEN, _LOOK_ALIKES = '<>:"|?*', "＜＞：＂｜？＊"
_DEVICE = f"(?i)^({WINDOWS_DEVICE})"


def _stem_for(name: str) -> str:
    portable = name.translate(str.maketrans(_FORBIDDEN, _LOOK_ALIKES))
    return re.sub(rf"{_DEVICE}(?= *(\.|$))", r"\1＿", portable)


def _name_for(stem: str) -> str:
    return re.sub(f"{_DEVICE}＿", r"\1", stem).translate(str.maketrans(_LOOK_ALIKES, _FORBIDDEN))


def name_of(path: Path) -> str:
    """A campaign's name as it is typed and shown."""
    return _name_for(path.stem)


def named_campaigns() -> list[Path]:
    return sorted(data_folder().glob(f"*{SUFFIX}"), key=lambda path: canonical(path.stem))


def path_for(name: str) -> Path:
    """Where the campaign with this name, or at this path, is or would be."""
    if name.lower().endswith(SUFFIX):
        path = user_path(name)
    elif not name.strip() or not name.isprintable() or set(name) & set("/\\"):
        raise Refused(f"A campaign is a name with no slash in it, or a path ending in {SUFFIX}.")
    else:
        path = data_folder() / f"{_stem_for(name)}{SUFFIX}"
        key = canonical(_name_for(name))
        alike = [each for each in named_campaigns() if canonical(name_of(each)) == key]
        if alike:
            return next((each for each in alike if each.stem == name), alike[0])
        if len(name) > MAX_NAME_LENGTH:
            raise Refused(f"A campaign's name has up to {MAX_NAME_LENGTH} characters.")
    if len(os.fsencode(path.stem)) > MAX_NAME_BYTES and not file_id(path):
        fits = len(os.fsencode(path.stem)[:MAX_NAME_BYTES].decode(errors="ignore"))
        raise Refused(f"That name is too long for a file. Cut it to {fits} characters.")
    return path


def existing(name: str) -> Path:
    path = path_for(name)
    if not file_id(path):
        if close := nearest(name, map(name_of, named_campaigns())):
            advice = f"Did you mean {quote(close)}?"
        else:
            advice = f"Create it: tracker new {quote(name)}"
        if backups.listed(path):
            advice = f"It has backups: tracker backups {quote(name)}. {advice}"
        raise FileTrouble(f"There is no campaign {quote(name)}. {advice}")
    return path


def path_for_copy(campaign: Path) -> Path:
    """An unused name in the data folder, for a campaign whose own file has gone."""
    endings = (f"-saved-{number}" if number > 1 else "-saved" for number in count(1))
    paths = (data_folder() / f"{campaign.stem[:50]}{ending}{SUFFIX}" for ending in endings)
    return next(path for path in paths if not os.path.lexists(path))


def _renamed(campaign: Campaign) -> Path | None:
    """The open file's new name, if it has one in its own folder or the data folder."""
    nearby = (*campaign.path.parent.glob(f"*{SUFFIX}"), *named_campaigns())
    return next((e for e in nearby if file_id(e) == campaign.journal.database.file_id), None)


def follow(campaign: Campaign) -> bool:
    """Move to a displaced campaign's file if it was only renamed, or was restored on purpose."""
    kept = campaign.rescue.backup
    if (path := _renamed(campaign)) and campaign.is_held_by(path):
        campaign.move_to(path)
    elif kept and kept.name.startswith(backups.REPLACED):
        campaign.move_to(campaign.path)
    else:
        return False
    return True


class Followed:
    """A campaign that is only read, and is opened again when it is renamed or restored.

    The campaign that it is given stays the caller's to close.
    """

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = self._given = campaign

    def catch_up(self) -> bool:
        """Whether anything has changed. Raises `FileTrouble` while the file cannot be found."""
        try:
            return self.campaign.journal.catch_up()
        except FileTrouble:
            old = self.campaign.path
            reopened = Campaign(old if file_id(old) else _renamed(self.campaign) or old)
        self.close()
        self.campaign = reopened
        return True

    def close(self) -> None:
        if self.campaign is not self._given:
            self.campaign.close()


def examples() -> dict[str, Path]:
    return shipped(".txt")


def example_called(name: str) -> str:
    if slug(name) not in examples():
        raise Refused.unknown("example", name, examples())
    return slug(name)


def play_example(name: str, path: Path) -> None:
    """Create a campaign from an example script, with the same dice every time."""
    name = example_called(name)
    Campaign.create(path)
    with Campaign(path, random=Random(name), backs_up=False) as campaign, campaign.all_or_nothing():
        for line in lines_of(examples()[name].read_text("utf-8")):
            if not is_blank(line) and not (reply := campaign.execute(line)).ok:
                raise Refused(f"The example stops at {line}: {reply.text}")


@contextmanager
def scratch_example(name: str = DEMO) -> Iterator[Path]:
    name = example_called(name)
    with private_folder() as folder:
        path = folder / f"{name.replace('-', ' ').title()}{SUFFIX}"
        play_example(name, path)
        yield path
