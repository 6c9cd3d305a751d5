"""The GM's commands for the players' pages and requests."""

from typing import Annotated

from tracker.dice.source import NeedsDice
from tracker.engine.deciding.decision import Decision
from tracker.engine.state.things import Character, is_player_character
from tracker.errors import FileTrouble, Refused
from tracker.history.context import JournalContext
from tracker.language.arguments.basic import Number
from tracker.language.arguments.dice import Faces
from tracker.language.arguments.things import One
from tracker.language.declarations.commands import Mode, command
from tracker.language.words import Word
from tracker.store.sharing import Fate, Request, SharingFile
from tracker.structs import Frozen, replace
from tracker.text import canonical, counted, listing, quote


class Sharing(Frozen):
    """The value of a line that asks the console to start or stop its server."""

    serve: bool = True
    lan: bool = False


class LinkHolder(One):
    about = "a player's character, or table"

    def __init__(self) -> None:
        super().__init__(Character, likely=is_player_character)

    def read(self, word: Word, decision: Decision) -> Character | None:
        if canonical(word.text) == "table" and not decision.named("table"):
            return None
        found: Character = super().read(word, decision)
        return found


class RequestNumber(Number):
    about = "the request's number, if not the oldest"

    def read(self, word: Word, decision: Decision) -> int:
        return super().read(Word(word.text.removeprefix("#")), decision)


Which = Annotated[int | None, RequestNumber(least=1)]


def _require_console(context: JournalContext) -> None:
    if not context.can_confirm:
        raise Refused("That is for the console. From the shell, run: tracker serve CAMPAIGN")


@command(
    "share",
    "share",
    "share lan",
    mode=Mode.JOURNAL,
    tasks="phone, web, players",
)
def share(
    context: JournalContext, *, lan: Annotated[bool, "let phones on this network in"] = False
) -> None:
    """Serve the players' pages, and show a link and a QR code for the table and each player.

    Without lan, only this computer can reach them.
    """
    _require_console(context)
    context.reply.answer("Opening the players' links…")
    context.reply.value = Sharing(lan=lan)


@command("share stop", "share stop", mode=Mode.JOURNAL)
def stop(context: JournalContext) -> None:
    """Stop serving the players' pages. Their links work again with the next share."""
    _require_console(context)
    context.reply.answer("This console is not sharing now")
    context.reply.value = Sharing(serve=False)


@command("share revoke", "share revoke Vex", "share revoke table", mode=Mode.JOURNAL)
def revoke(context: JournalContext, who: Annotated[Character | None, LinkHolder()]) -> None:
    """Give a player a new link. The old one stops working at once, and undo cannot revive it."""
    if who and not is_player_character(who):
        raise Refused(f"{who.name} has no link. To give one: set {quote(who.name)} player=yes")
    file = SharingFile(context.journal)
    with context.journal.writing():
        context.journal.catch_up()
        token, dropped = (
            file.renew_token(who.id if who else ""),
            file.unsettled(who.id if who else ""),
        )
        for request in dropped:
            file.end(request.number, Fate.WITHDRAWN)
    context.reply.answer(f"{who.name if who else 'The table'}'s old link no longer works")
    if dropped:
        context.reply.advise(f"Dropped {counted(len(dropped), 'line')} that it had sent")
    if address := file.setting("address"):
        context.reply.value = f"{address}/{token}"
        context.reply.advise(f"The new one: {address}/{token}")


def _waiting(file: SharingFile, number: int | None) -> Request:
    """Without a number, never one whose player is rolling for it."""
    waiting = file.unsettled() if number else file.waiting()
    for request in waiting:
        if number in (None, request.number):
            return request
    if number and (settled := file.request(number)):
        raise Refused(f"Request {number} was {settled.fate} already.")
    others = f"Waiting: {listing(str(each.number) for each in waiting)}." if waiting else ""
    raise Refused(f"There is no request {number}. {others}" if others else "No request is waiting.")


@command("approve", "approve", "approve 3", mode=Mode.JOURNAL, names_entry=True)
def approve(
    context: JournalContext,
    number: Which = None,
    *,
    dice: Annotated[Faces, "for the rolls that the player gave no faces for"] = (),
    force: Annotated[bool, "overrule a game rule"] = False,
) -> None:
    """Run a player's line that is waiting for you. Its dice are rolled now.

    A player who rolls their own dice is asked for them, unless you give dice=. To stop waiting for
    those, approve it again by its number: the tracker rolls the rest.
    """
    # Imported late, to keep the launch within its target.
    from tracker.players.own_dice import asking
    from tracker.players.requests import decide_request
    from tracker.players.sender import Sender

    file, journal = SharingFile(context.journal), context.journal
    request = _waiting(file, number)
    was, name = request.progress, context.name_of(request.player)
    asks = was.own_dice and not (dice or was.rolling)
    progress = replace(was, own_dice=asks, forced=was.forced or force)
    context.dice_source.typed.extend(dice)
    try:
        sender = Sender.of(journal, request.player)
        draft, decision = decide_request(
            sender, file, request._replace(progress=progress), context.agenda, context.dice_source
        )
    except NeedsDice as needed:
        if not asks:
            raise
        with journal.writing():
            journal.catch_up()
            _waiting(file, request.number)
            file.keep_progress(request.number, replace(progress, rolling=True, committed=True))
        context.reply.answer(f"Approved. {name} is rolling {asking(needed.request)}")
        context.reply.advise(f"To have the tracker roll instead: approve {request.number}")
        return
    except FileTrouble:
        raise
    except Refused as refusal:
        why = f"Request {request.number} cannot run: {refusal} To drop it: deny {request.number}"
        raise Refused(why, refusal.code) from None
    context.draft = draft
    context.reply.value, context.reply.losses = decision.reply.value, decision.reply.losses
    if isinstance(decision, JournalContext):
        context.reply.title, context.reply.lines = decision.reply.title, decision.reply.lines
        context.needs_confirmation = decision.needs_confirmation


@command("deny", "deny", "deny 3", mode=Mode.JOURNAL, names_entry=True)
def deny(context: JournalContext, number: Which = None) -> None:
    """Turn down a player's line that is waiting for you. Their page tells them."""
    file, journal = SharingFile(context.journal), context.journal
    # The lock keeps another program from approving it meanwhile.
    with journal.writing():
        journal.catch_up()
        request = _waiting(file, number)
        file.end(request.number, Fate.DENIED)
    context.reply.answer(f"Denied {context.name_of(request.player)}: {request.line}")


@command("requests", "requests", mode=Mode.JOURNAL)
def requests(context: JournalContext) -> None:
    """List the players' lines that are waiting for you, or for their dice."""
    waiting = SharingFile(context.journal).unsettled()
    context.reply.value = [each.number for each in waiting]
    context.reply.answer(f"{len(waiting) or 'None'} waiting")
    for each in waiting:
        who = context.name_of(each.player) + " is rolling for" * each.is_rolling
        context.reply.advise(f"{each.number} {who}: {each.line}")
