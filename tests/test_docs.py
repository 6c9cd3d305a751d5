import importlib
import re

import pytest

from docs.generate import ROOT, current, pages
from tests.support import GM
from tracker.campaign import Campaign
from tracker.installed import CATALOG
from tracker.language.catalog import Installed, SystemCatalog


@pytest.mark.parametrize("page", pages(), ids=lambda page: page.name)
def test_examples_numbers_and_the_reference_are_what_the_program_gives(page):
    assert page.read_text("utf-8") == current(page), "Run make docs, and read what it changes."


@pytest.mark.parametrize("page", pages(), ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)$", target.read_text("utf-8"), re.M)
            assert anchor in [title.lower().replace(" ", "-") for title in titles]


def test_the_example_system_works_without_touching_anything_else(tmp_path, monkeypatch):
    text = (ROOT / "docs/adding-a-system.md").read_text("utf-8")
    (tmp_path / "furnace").mkdir()
    for name, code in re.findall(r"^`(\w+\.\w+)`:\n\n```\w+\n(.*?)```", text, re.S | re.M):
        (tmp_path / "furnace" / name).write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    furnace = Installed("furnace", "heat", "furnace", importlib.import_module("furnace.state"))
    catalog = SystemCatalog(CATALOG.first, [furnace], [], CATALOG.last)
    Campaign.create(tmp_path / "hot.campaign")
    with GM(tmp_path / "hot.campaign", catalog=catalog) as gm:
        gm.play("""
            character Vex grit=2
            odds stoke Vex -> 0.6
            stoke Vex 3 dice=9 -> "success"
            wait 25m ~ Assumed: furnace.cooling=10m
            amend 2 stoke Vex 5
        """)
        gm.reopen(without_caches=True)
        assert gm("audit Vex heat").value == {"opening": 0, "gained": 5, "spent": 2, "closing": 3}
