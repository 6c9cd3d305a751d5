"""Finding campaigns by name, and the examples that ship with the program."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tracker.campaign import Campaign
from tracker.errors import FileTrouble, Refused, unknown
from tracker.files import data_folder, lines_of, user_path
from tracker.language.words import is_blank
from tracker.text import canonical, nearest, quote

SUFFIX = ".campaign"
DEMO = "glass-crater"


def named_campaigns() -> list[Path]:
    return sorted(data_folder().glob(f"*{SUFFIX}"), key=lambda path: canonical(path.stem))


def path_for(name: str) -> Path:
    """Where the campaign with this name, or at this path, is or would be."""
    if name.lower().endswith(SUFFIX):
        return user_path(name)
    if not name.strip() or len(name) > 100 or not name.isprintable() or set(name) & set("/\\"):
        raise Refused(
            f"A campaign is a name of up to 100 characters, or a path ending in {SUFFIX}."
        )
    exact = data_folder() / f"{name}{SUFFIX}"
    alike = (path for path in named_campaigns() if canonical(path.stem) == canonical(name))
    return exact if exact.exists() else next(alike, exact)


def existing(name: str) -> Path:
    path = path_for(name)
    if not path.exists():
        close = nearest(name, (each.stem for each in named_campaigns()))
        advice = (
            f"Did you mean {quote(close)}?" if close else f"Create it: tracker new {quote(name)}"
        )
        raise FileTrouble(f"There is no campaign {quote(name)}. {advice}")
    return path


def examples() -> dict[str, Path]:
    # A wheel carries them inside the package; a checkout keeps them beside it.
    package = Path(__file__).parent
    scripts = (
        path for folder in (package.parent, package) for path in folder.glob("campaigns/*.txt")
    )
    return {path.stem: path for path in sorted(scripts)}


def play_example(name: str, path: Path) -> None:
    """Create a campaign from an example script, with the same dice every time."""
    if name not in examples():
        raise unknown("example", name, examples())
    Campaign.create(path)
    with Campaign(path, random=Random(name), backs_up=False) as campaign, campaign.all_or_nothing():
        for line in lines_of(examples()[name].read_text("utf-8")):
            if not is_blank(line) and not (reply := campaign.execute(line)).ok:
                raise Refused(f"The example stops at {line}: {reply.text}")


@contextmanager
def scratch_example(name: str = DEMO) -> Iterator[Path]:
    with TemporaryDirectory(prefix="tracker-demo-") as folder:
        path = Path(folder) / f"{name.replace('-', ' ').title()}{SUFFIX}"
        play_example(name, path)
        yield path
