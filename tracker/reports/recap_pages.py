"""A recap as Markdown, or as one self-contained HTML page."""

from collections.abc import Callable, Iterable, Iterator

from tracker.reports.fight_story import FightStory
from tracker.reports.happenings import Happening, counted_names
from tracker.reports.markup import (
    as_html,
    as_markdown,
    html_page,
    html_table,
    markdown_file,
    markdown_table,
)
from tracker.reports.recap import Chart, Recap
from tracker.reports.story import Scene

_WIDTH, _HEIGHT = 300, 90
_MOST_BARS = 4
_ToMarkdown = Callable[..., str]


def _met(scene: Scene) -> str:
    return f"Met: {counted_names(scene.met.values())}."


def _md_moments(moments: Iterable[Happening], md: _ToMarkdown, in_full: bool) -> Iterator[str]:
    for moment in moments:
        told = md(moment.told, prose=moment.is_note)
        if in_full:
            yield f"- **{moment.number}** {told}"
            yield from (f"  - {md(line)}" for line in moment.working)
        else:
            yield from ("", f"> {told}", "") if moment.is_note else (f"- {told}",)


def markdown_story(recap: Recap, md: _ToMarkdown = as_markdown) -> list[str]:
    """All but the title, dice and digest. `md` makes Markdown of text; the wiki's adds links."""
    lines = [*(f"- **{label}:** {md(text)}" for label, text in recap.summary), ""]
    in_full = recap.in_full
    for place, scene in enumerate(recap.scenes):
        title = scene.title and f"## {as_markdown(scene.title, prose=True)}"
        lines += [title or "---" * bool(place), ""]
        lines += [md(_met(scene)), ""] if scene.met else []
        for passage in scene.passages:
            if isinstance(passage, FightStory):
                moments = passage.moments if in_full else passage.highlights
                lines += ["", f"**{md(passage.opening)}**", ""]
                lines += [*_md_moments(moments, md, in_full), "", md(passage.closing), ""]
            else:
                lines += _md_moments([passage], md, in_full)
        lines.append("")
    return [*lines, *markdown_table("Gained and spent", recap.balances)]


def markdown(recap: Recap) -> str:
    """Markdown cannot fold, so only the GM's has the arithmetic."""
    lines = [f"# {as_markdown(recap.title)}", "", *markdown_story(recap)]
    lines += [*markdown_table("Dice", recap.dice), f"Log digest: `{recap.digest}`"]
    return markdown_file(lines)


def _moment(moment: Happening) -> str:
    text = as_html(moment.told, prose=moment.is_note)
    if moment.is_note and not moment.working:
        return f"<blockquote>{text}</blockquote>"
    if not moment.working:
        return f'<p class="deed">{text}</p>'
    working = (f"#{moment.number} · {moment.time}", *moment.working)
    folded = "".join(f"<small>{as_html(line)}</small>" for line in working)
    style = "note" if moment.is_note else "deed"
    return f'<details class="{style}"><summary>{text}</summary>{folded}</details>'


def _fight(fight: FightStory, *, in_full: bool) -> Iterator[str]:
    told = fight.moments if in_full else fight.highlights
    yield f'<section class="fight"><h3>{as_html(fight.opening)}</h3>'
    yield from map(_moment, told)
    yield f"<p><b>{as_html(fight.closing)}</b></p>"
    if len(told) < len(fight.moments):
        yield '<details class="whole"><summary>Blow by blow</summary>'
        yield from map(_moment, fight.moments)
        yield "</details>"
    yield "</section>"


def _chart(chart: Chart) -> str:
    name, balances, spent_on = as_html(chart.title), chart.balances, chart.spent_on[:_MOST_BARS]
    low, high = min(0, *balances), max(1, *balances)
    step = _WIDTH / len(balances)
    heights = [f"{_HEIGHT * (high - balance) / (high - low):.1f}" for balance in balances]
    line = " ".join(f"{n * step:.1f},{y} {(n + 1) * step:.1f},{y}" for n, y in enumerate(heights))
    bars = "".join(
        f'<div class="bar"><span>{as_html(label)}</span>'
        f'<i style="width:{30 * n // spent_on[0][1]}%"></i>{n}</div>'
        for label, n in spent_on
    )
    return (
        f"<figure><figcaption><b>{name}</b> {balances[0]} → {balances[-1]}</figcaption>"
        f'<svg viewBox="-34 -8 {_WIDTH + 38} {_HEIGHT + 16}" role="img" aria-label="{name}">'
        f'<polygon points="0,{_HEIGHT} {line} {_WIDTH},{_HEIGHT}"/><polyline points="{line}"/>'
        f'<text x="-5" y="4">{high}</text><text x="-5" y="{_HEIGHT + 4}">{low}</text></svg>'
        f"{bars}</figure>"
    )


def page(recap: Recap) -> str:
    body = [f"<p><b>{label}:</b> {as_html(text)}</p>" for label, text in recap.summary]
    for place, scene in enumerate(recap.scenes):
        body.append(f"<h2>{as_html(scene.title)}</h2>" if scene.title else "<hr>" * bool(place))
        body += [f"<p>{as_html(_met(scene))}</p>"] if scene.met else []
        for passage in scene.passages:
            if isinstance(passage, FightStory):
                body += _fight(passage, in_full=recap.in_full)
            else:
                body.append(_moment(passage))
    body.append(html_table("Gained and spent", recap.balances))
    if recap.charts:
        charts = "\n".join(map(_chart, recap.charts))
        body.append(f'<h2>Change by change</h2>\n<div class="charts">{charts}</div>')
    body += [
        html_table("Dice", recap.dice),
        f"<footer>Log digest: <code>{recap.digest}</code></footer>",
    ]
    return html_page(recap.title, body)
