"""Catching unexpected errors, so that they are logged and shown and the console stays up."""

from collections.abc import Iterator
from contextlib import contextmanager

from textual.dom import DOMNode

from tracker.campaign import Campaign, Conversation, Reply
from tracker.engine.replies.reply import Line
from tracker.folders import explained, log_error
from tracker.text import printable


def execute(campaign: Campaign, line: str, conversation: Conversation | None = None) -> Reply:
    try:
        return campaign.execute(line, conversation)
    except Exception as error:
        return Reply(False, [Line(log_error(error))])


@contextmanager
def reporting(node: DOMNode) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        node.app.clear_notifications()
        node.app.notify(printable(explained(error)), severity="error", markup=False)
