import re

import pytest

from docs.generate import ROOT, current, pages
from tracker.installed import CATALOG

every_page = pytest.mark.parametrize("page", pages(), ids=lambda page: str(page.relative_to(ROOT)))


@every_page
def test_examples_numbers_and_the_reference_are_what_the_program_gives(page):
    assert page.read_text("utf-8") == current(page), "Run make docs, and read what it changes."


@every_page
def test_links_lead_somewhere(page):
    text = page.read_text("utf-8")
    for file, anchor in re.findall(r'(?:\]\(|src=")([\w./-]*)(?:#([\w-]+))?[)"]', text):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            titles = re.findall(r"^#+ (.*)$", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]


def test_each_module_that_the_manual_names_exists():
    folders = ("tracker", "tests", "docs", "examples", "benchmarks")
    modules = [path.as_posix() for folder in folders for path in (ROOT / folder).rglob("*.py")]
    text = "".join(page.read_text("utf-8") for page in (ROOT / "docs").rglob("*.md"))
    named = set(re.findall(r"`([\w/]+\.py)`", text))
    assert named
    assert [name for name in named if not any(m.endswith(f"/{name}") for m in modules)] == []


def test_the_readme_lists_every_page():
    readme, *others = pages()
    listed = {ROOT / file for file in re.findall(r"\]\(([\w./-]+)\)", readme.read_text("utf-8"))}
    assert set(others) <= listed


def test_the_manual_lists_every_rule_number():
    listed = set()
    for page in pages():
        for key, rest in re.findall(r"^- `([^`=]+)(.*)$", page.read_text("utf-8"), re.M):
            parts = re.findall(r"([\w-]+)=", rest)
            listed |= {key, *(re.sub("NAME|N", part, key) for part in parts)}
    assert {rule.key for each in CATALOG.everything().chapters for rule in each.rules} <= listed


def test_the_command_reference_has_every_option_of_every_verb():
    text = (ROOT / "docs" / "reference" / "commands.md").read_text("utf-8")
    entries = re.split(r"^(?=\*\*`)", text, flags=re.M)
    for command in CATALOG.everything().commands:
        own = "".join(each for each in entries if re.match(rf"\*\*`{command.verb}[ `[]", each))
        for other in re.findall(r"(?:all those of|the same as) `([\w ]+)`", own):
            own += "".join(each for each in entries if each.startswith(f"**`{other} "))
        assert own, command.verb
        for key in (*command.offered_options, *command.offered_flags):
            assert re.search(rf"[ `[]{key}[]=`]", own), (command.verb, key)
