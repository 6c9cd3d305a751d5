"""The pages of help (F1): the keys of a screen, the topics, and each command."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from textual.app import App
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen

from tracker.engine.declarations.display import Section
from tracker.language import help as pages
from tracker.language.help import HelpKind, HelpLine
from tracker.language.registry import Registry
from tracker.tui.browser import Browser, Page
from tracker.tui.styled_text import (
    ACCENT,
    NOTHING,
    STRONG,
    sections,
    styled,
    wrapped,
)

_HELP_STYLES = {HelpKind.HEADING: STRONG, HelpKind.EXAMPLE: ACCENT}


def _help_page(lines: Iterable[HelpLine], width: int) -> list[Content]:
    laid: list[Content] = []
    for kind, run in groupby(_examples_first(lines), key=lambda line: line.kind):
        laid += [NOTHING] * (bool(laid) and kind is not HelpKind.TEXT)
        for line in run:
            text = styled(line.words, _HELP_STYLES.get(kind, ""))
            lead = styled(">", ACCENT) if kind is HelpKind.EXAMPLE else NOTHING
            is_indented = kind in (HelpKind.PARAMETER, HelpKind.EXAMPLE)
            laid += wrapped(text, width, 2 * is_indented, lead)
    return laid


def _examples_first(lines: Iterable[HelpLine]) -> list[HelpLine]:
    """Under each heading, put the examples ahead of the parameters, which can fill a screen."""
    blocks: list[list[HelpLine]] = [[]]
    for line in lines:
        if line.kind is HelpKind.HEADING:
            blocks.append([])
        blocks[-1].append(line)
    ordered = (sorted(block, key=lambda e: e.kind is HelpKind.PARAMETER) for block in blocks)
    return [line for block in ordered for line in block]


def _topic_page(registry: Registry, topic: str, width: int) -> list[Content]:
    return _help_page(pages.page(registry, topic), width)


def _key_name(app: App[object], binding: Binding, key: str) -> str:
    """As the manual writes it, such as Ctrl+N. A lone letter keeps its case, which matters."""
    name = app.get_key_display(binding.with_key(key)).replace("^", "ctrl+")
    return name if len(name) == 1 else name.title().replace("Pgup", "PgUp").replace("Pgdn", "PgDn")


def _keys_page(screen: Screen[object], registry: Registry | None, width: int) -> list[Content]:
    own = [b for b in screen.BINDINGS if isinstance(b, Binding) and b.description]
    rows = [
        (" ".join(_key_name(screen.app, b, key) for key in b.key.split(",")), b.description)
        for b in own
    ]
    typing = [
        ("Tab", "Take the marked suggestion"),
        ("↓ Shift+Tab", "Mark another suggestion"),
        ("↑", "Lines that you ran before"),
        ("Ctrl+P", "Every command, with a form for it"),
        ("Ctrl+Q", "Leave, as do quit and exit. Everything is saved already"),
    ]
    keys = sections([Section("Keys here", rows), Section("At the prompt", typing)], width)
    verbs = pages.verbs_by_system(registry) if registry else ()
    listed = [line for each in verbs for line in wrapped(styled(each), width)]
    return [*keys, *([NOTHING, styled("Commands", STRONG), *listed] if listed else ())]


def help_for(screen: Screen[object], registry: Registry | None, topic: str) -> Browser:
    """With no campaign open there is no `registry`, and only the keys are listed."""
    found: dict[str, Page] = {"keys": partial(_keys_page, screen, registry)}
    if registry:
        names = (*pages.TOPICS, "traits", *sorted(registry.verbs))
        found |= {name: partial(_topic_page, registry, name) for name in names}
    return Browser("Help", found, topic)
