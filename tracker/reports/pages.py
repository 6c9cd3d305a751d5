"""A recap as Markdown, or as one self-contained HTML page. All text is escaped on the way in."""

import html
import re
from collections.abc import Iterator
from pathlib import Path

from tracker.reports.accounts import Account
from tracker.reports.grids import Grid
from tracker.reports.recap import Recap
from tracker.text import printable

_WIDTH, _HEIGHT = 300, 90


def _md(text: str) -> str:
    text = re.sub(r"([\\`*_\[\]#|~$!])", r"\\\1", html.escape(printable(text).strip(), quote=False))
    return re.sub(r"^(\d*)([-+=]|(?<=\d)[.)])", r"\1\\\2", text)


def _md_grid(title: str, grid: Grid) -> Iterator[str]:
    if grid.rows:
        yield from (f"## {title}", "", f"| {' | '.join(grid.columns)} |")
        yield f"|{'|'.join('--:' if right else '---' for right in grid.numeric)}|"
        yield from (f"| {' | '.join(map(_md, row))} |" for row in grid.cells())
        yield ""


def markdown(recap: Recap) -> str:
    lines = [f"# {_md(recap.title)}", ""]
    for scene in recap.scenes:
        lines += [f"## {_md(scene.title)}", ""] if scene.title else []
        for moment in scene.moments:
            lines.append(f"- **{moment.number}** {_md(moment.headline)}")
            lines += (f"  - {_md(detail)}" for detail in moment.details)
        lines.append("")
    lines += [*_md_grid("Balances", recap.balances), *_md_grid("Dice", recap.dice)]
    return "\n".join([*lines, f"Log digest: `{recap.digest}`", ""])


def _text(text: object) -> str:
    return html.escape(printable(str(text)))


def _html_grid(title: str, grid: Grid) -> str:
    def row(tag: str, cells: list[str]) -> str:
        styles = (' class="n"' if right else "" for right in grid.numeric)
        inner = (
            f"<{tag}{style}>{_text(cell)}</{tag}>"
            for cell, style in zip(cells, styles, strict=True)
        )
        return f"<tr>{''.join(inner)}</tr>"

    rows = "\n".join([row("th", list(grid.columns)), *(row("td", cells) for cells in grid.cells())])
    return f'<h2>{title}</h2>\n<div class="wide"><table>{rows}</table></div>' if grid.rows else ""


def _chart(account: Account, balances: list[int]) -> str:
    low, high = min(0, *balances), max(1, *balances)
    step = _WIDTH / len(balances)
    heights = [f"{_HEIGHT * (high - balance) / (high - low):.1f}" for balance in balances]
    line = " ".join(f"{n * step:.1f},{y} {(n + 1) * step:.1f},{y}" for n, y in enumerate(heights))
    name = _text(f"{account.holder.name} · {account.pool}")
    spending = [(label, -amount) for label, amount in account.breakdown if amount < 0]
    bars = "".join(
        f'<div class="bar"><span>{_text(label)}</span>'
        f'<i style="width:{40 * n // account.spent.total()}%"></i>{n}</div>'
        for label, n in spending
    )
    return (
        f"<figure><figcaption><b>{name}</b> {balances[0]} → {balances[-1]}</figcaption>"
        f'<svg viewBox="-34 -8 {_WIDTH + 38} {_HEIGHT + 16}" role="img" aria-label="{name}">'
        f'<polygon points="0,{_HEIGHT} {line} {_WIDTH},{_HEIGHT}"/><polyline points="{line}"/>'
        f'<text x="-5" y="4">{high}</text><text x="-5" y="{_HEIGHT + 4}">{low}</text></svg>'
        f"{bars}</figure>"
    )


def page(recap: Recap) -> str:
    body = [f"<h1>{_text(recap.title)}</h1>"]
    for scene in recap.scenes:
        body += [f"<h2>{_text(scene.title)}</h2>"] if scene.title else []
        for moment in scene.moments:
            details = "".join(f"<small>{_text(detail)}</small>" for detail in moment.details)
            style = {"note": "note", "next": "turn", "fight": "turn"}.get(moment.verb, "deed")
            when = f"<time>#{moment.number} · {moment.time}</time>"
            body.append(
                f'<p class="{style}">{when}<span>{_text(moment.headline)}{details}</span></p>'
            )
    if recap.charts:
        charts = "\n".join(_chart(*chart) for chart in recap.charts)
        body.append(f'<h2>Change by change</h2>\n<div class="charts">{charts}</div>')
    body += [_html_grid("Balances", recap.balances), _html_grid("Dice", recap.dice)]
    body.append(f"<footer>Log digest: <code>{recap.digest}</code></footer>")
    style = Path(__file__).with_name("recap.css").read_text("utf-8")
    head = (
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta http-equiv="Content-Security-Policy"'
        " content=\"default-src 'none'; style-src 'unsafe-inline'\">"
        f"<title>{_text(recap.title)}</title>\n<style>\n{style}</style>"
    )
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">',
            f"<head>{head}</head><body>",
            *body,
            "</body></html>\n",
        ]
    )
