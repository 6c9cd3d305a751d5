"""Writing HTML and Markdown. Users' text stays text, and keeps its direction to itself."""

import html
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from tracker.reports.grids import Grid
from tracker.text import printable

_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_RUN = re.compile(rf"[{_RIGHT_TO_LEFT}](?:\W*[{_RIGHT_TO_LEFT}])*")


def _isolated(text: str, *, prose: bool = False) -> str:
    """With each right-to-left run between Unicode isolates, so that it moves no number near it.

    Prose, such as a note, is one person's sentence, and is isolated whole.
    """
    text = printable(text)
    if prose and _RUN.match(text):
        return f"\u2068{text}\u2069"
    return _RUN.sub("\u2068\\g<0>\u2069", text)


def as_html(text: object, *, prose: bool = False) -> str:
    return html.escape(_isolated(str(text), prose=prose))


def as_markdown(text: str, *, prose: bool = False) -> str:
    """Also inert in Obsidian, which reads ==, %% and ^ as markup."""
    text = html.escape(_isolated(text, prose=prose), quote=False)
    text = re.sub(r"[\\`*_\[\]#|~$!^]|([=%])(?=\1)|(?<=([=%]))\2", r"\\\g<0>", text)
    return re.sub(r"^(\s*\d*)([-+=]|(?<=\d)[.)])", r"\1\\\2", text)


def markdown_file(lines: Iterable[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines).rstrip() + "\n")


def markdown_table(title: str, grid: Grid) -> Iterator[str]:
    if grid.rows:
        yield from (f"## {title}", "", f"| {' | '.join(grid.columns)} |")
        yield f"|{'|'.join('--:' if right else '---' for right in grid.numeric)}|"
        yield from (f"| {' | '.join(map(as_markdown, row))} |" for row in grid.cells())
        yield ""


def html_table(title: str, grid: Grid) -> str:
    numeric = grid.numeric

    def row(tag: str, cells: list[str]) -> str:
        styles = (' class="n"' if right else "" for right in numeric)
        inner = (
            f"<{tag}{style}>{as_html(cell)}</{tag}>"
            for cell, style in zip(cells, styles, strict=True)
        )
        return f"<tr>{''.join(inner)}</tr>"

    rows = "\n".join([row("th", list(grid.columns)), *(row("td", cells) for cells in grid.cells())])
    heading = f"<h2>{as_html(title)}</h2>\n" if title else ""
    return f'{heading}<div class="wide"><table>{rows}</table></div>' if grid.rows else ""


def html_page(title: str, body: Iterable[str]) -> str:
    """One self-contained page. `body` is HTML already."""
    style = Path(__file__).with_name("page.css").read_text("utf-8")
    head = (
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta http-equiv="Content-Security-Policy"'
        " content=\"default-src 'none'; style-src 'unsafe-inline'\">"
        f"<title>{as_html(title)}</title>\n<style>\n{style}</style>"
    )
    start = f'<!doctype html>\n<html lang="en">\n<head>{head}</head><body>'
    return "\n".join([start, f"<h1>{as_html(title)}</h1>", *filter(None, body), "</body></html>\n"])
