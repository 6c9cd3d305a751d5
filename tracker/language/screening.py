"""The one check of the GM's text for names that players do not know.

Every word of a line is checked, unless its value shows that it is not text: a thing, a number,
one of a fixed choice, or lines that are checked when they run.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from tracker.engine.deciding.decision import Decision
from tracker.engine.state.prepared import Prepared
from tracker.engine.state.things import Thing, mob_of, weapons_of
from tracker.engine.state.values import TRUTH
from tracker.engine.stats.effect_terms import LINE_KEYS
from tracker.engine.stats.secret_figures import unheard_of
from tracker.errors import Refused
from tracker.language.arguments.basic import ArgumentType, Choice, Label, Prose, SettingType
from tracker.language.binding import Binding
from tracker.language.declarations.commands import DefinedCommand, Param
from tracker.language.script_checks import LinesAfterColon, QuotedLines
from tracker.language.secret_marks import implied
from tracker.language.words import Word
from tracker.text import canonical, mentions

_REFERENCE = re.compile(r"""@(?:"[^"]*"\.)?[\w.'-]+""")
_LINES = (QuotedLines, LinesAfterColon)


def with_closing_public(binding: Binding, decision: Decision) -> Binding:
    """Prose that ends in `public` loses that word, if it would otherwise be secret."""
    for param in binding.command.free_texts:
        for word in binding.words.get(param.name, ())[:1]:
            decision.secret |= param not in binding.command.arguments and implied(word.gms_text)
            text, _, last = word.shape.rpartition(" ")
            if text and last.lower() == "public" and decision.unknown_name_in(word.gms_text):
                decision.public = True
                return binding.with_word(param, word.part(0, len(text.rstrip(" ,"))))
    return binding


def screen(
    binding: Binding, arguments: list[Any], keywords: dict[str, Any], decision: Decision
) -> None:
    """Make the line secret if it names a secret. The values are those that `binding` read."""
    command = binding.command
    is_definition = command.body and isinstance(command.body.kind, _LINES)
    if isinstance(command, DefinedCommand) or not command.screened:
        return
    if command.names_file or (is_definition and "players" not in binding.flags):
        return
    read = list(_values(binding, arguments, keywords))
    texts = [(param, word) for param, word, value in read if _is_text(param, word, value)]
    if not texts:
        return
    named = [*_things_in([value for _, _, value in read]), *decision.inputs.rollers]
    if any(_names_secret_trait(decision, named, param, word) for param, word in texts):
        decision.secret = True
        return
    # A player's own words are a guess, and a right one must come out like a wrong one.
    if decision.author and not decision.inner.depth:
        return
    subjects = _things_in(arguments)
    table = decision.unnoted()
    is_unseen = bool(subjects) and all(map(table.is_concealed, subjects))
    # What is only about concealed things is concealed with them, and may use their names.
    own = _names_of(subjects) if is_unseen or command.verb == "rename" else set()
    for param, word in texts:
        if is_unseen and not _kind(param).free_text:
            continue
        text, ignoring = _shown_text(decision, named, param, word), own
        if not (_kind(param).free_text or isinstance(_kind(param), Label | SettingType)):
            ignoring = own | _names_of(table.existing(decision.inputs.named_ids, Thing))
        if command.verb == "character" and not decision.named(text):
            # More of a mob, or a new thing with a removed one's name, gives nothing away.
            ignoring = own | _namesakes(decision, text)
        if name := decision.unknown_name_in(text, ignoring):
            _withhold(binding, decision, name)
            return


def keep_secret(decision: Decision, concealed_name: str) -> None:
    decision.secret = True
    decision.reply.advise(f"It names {concealed_name}, who is hidden. To show it, add: public")


def guessed_names(decision: Decision, line: Word) -> frozenset[str]:
    """The canonical names, unknown to players, that only a player's own words put in a line."""
    if not line.has_players_words:
        return frozenset()
    prepared = (each.name for each in decision.unnoted().things(Prepared))
    whole, gms = line.text, line.gms_text
    names = {n for n in (*decision.unknown_names.whole, *prepared) if mentions(whole, [n])}
    names |= {decision.unknown_name_in(whole, [decision.unknown_name_in(gms)])} - {""}
    return frozenset(canonical(name) for name in names if not mentions(gms, [name]))


def _withhold(binding: Binding, decision: Decision, name: str) -> None:
    """Make a line that names someone hidden secret, unless all that it makes is hidden too."""
    if binding.command.verb == "rename":
        raise Refused(f"It names {name}, who is hidden. To let players read that, add: public")
    said = (word.text for words in binding.words.values() for word in words)
    hidden = [word.text for word in binding.words.get("hidden", ())]
    hidden += (text[7:] for text in said if text.lower().startswith("hidden="))
    if "offstage" in binding.flags or any(TRUTH.get(canonical(text)) for text in hidden):
        decision.reply.advise(f"It names {name}, who is hidden. Players read that once it shows")
    else:
        keep_secret(decision, name)


def _kind(param: Param) -> ArgumentType:
    assert param.kind
    return param.kind


def _values(
    binding: Binding, arguments: list[Any], keywords: dict[str, Any]
) -> Iterator[tuple[Param, Word, Any]]:
    """Each word of the line, with its parameter and the value that was read from it."""
    command, values = binding.command, iter(arguments)
    for param in command.arguments:
        if param.name in binding.words:
            yield from ((param, word, next(values)) for word in binding.words[param.name])
        elif not param.many:
            next(values)
    for param in filter(None, (*command.options.values(), command.body)):
        if param.name in binding.words:
            yield param, binding.words[param.name][0], keywords[param.name]


def _is_text(param: Param, word: Word, value: object) -> bool:
    if isinstance(param.kind, (Choice, *_LINES)) or _things_in(value):
        return False
    parts = value if isinstance(value, list | tuple) else [value]
    has_label_or_reference = "[" in word.raw or "@" in word.raw
    return (
        _kind(param).free_text or has_label_or_reference or any(isinstance(p, str) for p in parts)
    )


def _things_in(value: object) -> list[Thing]:
    if isinstance(value, list | tuple):
        return [thing for each in value for thing in _things_in(each)]
    return [value] if isinstance(value, Thing) else []


def _names_of(things: Iterable[Thing]) -> set[str]:
    return {name for t in things for name in (t.name, mob_of(t))}


def _namesakes(decision: Decision, name: str) -> set[str]:
    """The names that differ from this one only by a number."""

    def stem(text: str) -> str:
        return re.sub(r"-\d+$", "", canonical(text))

    removed = (each.name for each in decision.unnoted().story.unrevealed.values())
    return {each for each in (*decision.unknown_names.whole, *removed) if stem(each) == stem(name)}


def _shown_text(decision: Decision, named: list[Thing], param: Param, word: Word) -> str:
    """The part of a word that is new to the sheets, and that players could come to read."""
    if isinstance(param.kind, Prose) or _kind(param).ends_in_words:
        return word.gms_text
    pair = word.pair() if isinstance(param.kind, SettingType) else None
    key = canonical(pair[0].text if pair else word.text)
    is_held = any(key in t.traits or key in t.pools or key in weapons_of(t) for t in named)
    if not pair:
        return "" if is_held else _REFERENCE.sub("", word.gms_text)
    # `Decision` checks a trait's value as it is set, which keeps just that trait secret.
    is_checked_later = (param.name == "traits" and not decision.guessed_names) or key in LINE_KEYS
    is_id = key in ("owner", "place")
    value = "" if is_checked_later or is_id else _REFERENCE.sub("", pair[1].gms_text)
    return f"{'' if is_held else pair[0].gms_text} {value}"


def _names_secret_trait(decision: Decision, named: list[Thing], param: Param, word: Word) -> bool:
    """Whether the word reads a trait or pool that players have never heard of."""
    if isinstance(param.kind, Prose | SettingType):
        return False
    holders = (*named, *decision.unnoted().existing(decision.referenced, Thing))
    text = " ".join(_REFERENCE.findall(word.text)) if _kind(param).ends_in_words else word.text
    return any(mentions(text, unheard_of(decision, holder)) for holder in holders)
