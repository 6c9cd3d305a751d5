"""Writes the parts of the docs that come from the program: the reference, numbers and replies."""

import re
from contextlib import chdir
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from docs.command_reference import reference
from docs.rule_tables import numbers
from tracker.campaign import Campaign
from tracker.campaign_files import play_example
from tracker.installed import CATALOG
from tracker.language.help import TOPICS

ROOT = Path(__file__).parent.parent


def help_topic(name: str) -> str:
    return "\n".join(["```text", *TOPICS[name], "```", ""])


WRITERS = {"numbers": numbers, "help": help_topic}


def played(campaign: Campaign, block: str) -> str:
    """The `>` lines of an example, each followed by its real reply."""
    lines = []
    for line in re.findall(r"^> (.*)$", block, re.M):
        reply = campaign.execute(line)
        first, *rest = reply.text.splitlines()
        rest += [f"Read as: {reply.read_as}"] if reply.read_as else []
        lead = f"#{reply.entry} " if reply.entry else "" if reply.ok else "✗ "
        lines += [f"> {line}", lead + first, *(f"    {each}" for each in rest)]
    return "".join(f"{line}\n" for line in lines)


def current(page: Path) -> str:
    """A page as it should be. Its examples run in order, in one new campaign.

    With `<!-- demo: NAME -->` that is a copy of an example campaign.
    The lines of a `<!-- setup` comment are played first, unseen. A block under the path of a file
    in `examples/` holds that file.
    """
    if page.name == "commands.md":
        return reference(CATALOG.everything())
    text = re.sub(
        r"(<!-- (numbers|help): ([\w -]+?) -->\n).*?(<!-- end -->)",
        lambda found: found[1] + WRITERS[found[2]](found[3]) + found[4],
        page.read_text("utf-8"),
        flags=re.S,
    )
    text = re.sub(
        r"(^`(examples/\S+)`:\n\n```\w+\n).*?(```)",
        lambda found: found[1] + (ROOT / found[2]).read_text("utf-8") + found[3],
        text,
        flags=re.S | re.M,
    )
    with TemporaryDirectory() as folder, chdir(ROOT):
        path = Path(folder) / "example.campaign"
        if demo := re.search(r"<!-- demo: ([\w-]+) -->", text):
            play_example(demo[1], path)
        else:
            Campaign.create(path)
        with Campaign(path, random=Random(1), backs_up=False) as campaign:
            for setup in re.findall(r"<!-- setup\n(.*?)-->", text, re.S):
                for line in setup.splitlines():
                    assert (reply := campaign.execute(line)).ok, reply.text
            return re.sub(
                r"(```tracker\n)(.*?)(```)",
                lambda found: found[1] + played(campaign, found[2]) + found[3],
                text,
                flags=re.S,
            )


def pages() -> list[Path]:
    return [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


if __name__ == "__main__":
    for each in pages():
        each.write_text(current(each), "utf-8")
