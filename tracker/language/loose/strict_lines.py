"""From the ways that a line's tokens fit a grammar to lines as the manual would write them."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from tracker.engine.state.things import Actor
from tracker.language.arguments.basic import Label, Prose, SettingType
from tracker.language.declarations.commands import Command
from tracker.language.declarations.wordings import phrases
from tracker.language.loose.grammar import Grammar, grammars_of, may_be_guessed
from tracker.language.loose.matching import AGENT, FLAG, SPARE, Filled, Matcher, verbs_in
from tracker.language.loose.scope import Scope
from tracker.language.loose.tokens import BEING, stems
from tracker.language.words import Word
from tracker.text import quote


class Reading(NamedTuple):
    """A strict line that a loose one may mean. One that is not `sure` is only ever offered."""

    line: str
    command: Command
    sure: bool


def readings_of(scope: Scope, *, question: bool) -> list[Reading]:
    """Every grammar's readings. A word that reads as a verb is not also a synonym of another."""
    found: list[tuple[int, bool, Reading]] = []
    words = {"", *(stem for token in scope.tokens for stem in stems(token.word))}
    for grammar in grammars_of(scope.registry):
        wording = grammar.wording
        if question and not wording.answers:
            continue
        if wording.verbs and not any(phrase[0] in words for phrase in wording.verb_phrases):
            continue
        for verb in verbs_in(grammar, scope):
            matcher, own = Matcher(grammar, scope, verb), grammar.is_own_verb(verb.phrase)
            for reading in _readings(matcher):
                found.append((verb.start if verb.phrase else -1, own, reading))
    taken = {at for at, own, reading in found if own and reading.sure}
    return [reading for at, own, reading in found if own or at not in taken]


def _readings(matcher: Matcher) -> Iterator[Reading]:
    grammar = matcher.grammar
    wording, also = grammar.wording, {" ".join(each) for each in phrases(grammar.wording.also)}
    for way in matcher.ways():
        filled = [each for each in way if each.key in grammar.params]
        if also and also.isdisjoint(each.text for each in way if each.key == SPARE):
            continue
        if not (_is_in_order(matcher, filled) and _fits_sentence(matcher, filled)):
            continue
        words: dict[str, list[str]] = {}
        for each in filled:
            words.setdefault(each.key, []).append(each.text)
        lacked_doer = grammar.doer in grammar.required and grammar.doer not in words
        agent = next((each for each in way if each.key == AGENT), None)
        if agent and (lacked_doer or not _is_agent(matcher, agent, filled)):
            continue
        if not _complete(matcher, words):
            continue
        flags = [each.text for each in way if each.key == FLAG]
        flags += (key for key in _given_flags(matcher, words) if key not in flags)
        line = _written(grammar, words, flags)
        assumes = lacked_doer and not (wording.actor or grammar.doer in wording.gives)
        invents = any(each.new and not _may_invent(matcher, each.key) for each in filled)
        sure = may_be_guessed(grammar.command) and not (wording.doubtful or assumes or invents)
        if line:
            note = f" # by {Word(agent.text).text}" if agent else ""
            yield Reading(line + note, grammar.command, sure)


def _is_agent(matcher: Matcher, agent: Filled, filled: list[Filled]) -> bool:
    """Whether a name says only who did it, as Tick does in `Tick hits Warlord for 7`."""
    can_act = all(isinstance(each, Actor) for each in matcher.scope.members(agent.text))
    return can_act and all(each.start > agent.end for each in filled)


def _may_invent(matcher: Matcher, key: str) -> bool:
    """Whether an unknown word is surely a new name, and not a known pool or effect misspelt."""
    grammar, verb = matcher.grammar, matcher.verb
    is_plain = type(grammar.params[key].kind) is Label and grammar.is_own_verb(verb.phrase)
    is_uninflected = matcher.said(verb.start, verb.end) == verb.phrase
    return is_uninflected and (is_plain or key == grammar.wording.new)


def _is_in_order(matcher: Matcher, filled: list[Filled]) -> bool:
    """Unmarked words that could change places fill their parameters in the declared order."""
    grammar, bare = matcher.grammar, [each for each in filled if not each.marked]

    def fits(key: str, each: Filled) -> bool:
        said = matcher.said(each.start, each.end)
        return (
            grammar.takes_new(key, matcher.verb.phrase)
            if each.new
            else bool(matcher.values(key, said))
        )

    place = grammar.order.index
    for first, second in combinations(bare, 2):
        is_reversed = place(first.key) > place(second.key)
        if is_reversed and fits(second.key, first) and fits(first.key, second):
            return False
        # Two names keep their order even where only the other order would fit.
        if is_reversed and grammar.doer == second.key and _name_one_kind(matcher, first, second):
            return False
    given = {each.key for each in filled}
    for each in bare:
        earlier = (key for key in grammar.order[1 : place(each.key)] if key not in given)
        if each.key not in grammar.required and any(fits(key, each) for key in earlier):
            return False
    return True


def _name_one_kind(matcher: Matcher, *filled: Filled) -> bool:
    kinds = [{type(thing) for thing in matcher.scope.members(each.text)} for each in filled]
    return bool(kinds[0]) and kinds[0] == kinds[1]


def _is_passive(matcher: Matcher) -> bool:
    verb, tokens = matcher.verb, matcher.tokens
    if not verb.start or tokens[verb.start].word.endswith("ing"):
        return False
    return tokens[verb.start - 1].word in BEING


def _fits_sentence(matcher: Matcher, filled: list[Filled]) -> bool:
    """A name before the verb is the doer, unless the verb is passive. So is an owner."""
    grammar, verb, tokens = matcher.grammar, matcher.verb, matcher.tokens
    names = [each for each in filled if matcher.scope.members(each.text)]
    pivot = verb.start
    if not verb.phrase and grammar.needs:
        pivot = next((each.start for each in filled if each.key == grammar.needs[0]), 0)
    subject = next((each for each in names if each.end <= pivot and not each.marked), None)
    owners = [each for each in names if tokens[each.end - 1].owns]
    owners_key = "from" if "from" in grammar.params else grammar.doer
    if len(names) > 1 and any(each.key != owners_key for each in owners):
        return False
    if subject is None:
        return True
    said = matcher.said(subject.start, subject.end)
    doer = next((key for key in grammar.order if matcher.values(key, said)), "")
    is_passive = _is_passive(matcher) or any(tokens[each.start].word == "by" for each in names)
    if is_passive and doer in ("by", "from"):
        return subject.key != doer
    if is_passive and len(names) > 1:
        return False
    if grammar.wording.passive and not is_passive:
        word = tokens[verb.start].word
        if word.endswith(("s", "ing")) and word not in verb.phrase:
            return False
    return subject.key == doer


def _given_flags(matcher: Matcher, words: dict[str, list[str]]) -> Iterator[str]:
    said = {key: each[0] for key, each in words.items()}
    for key, gives in matcher.grammar.wording.gives.items():
        is_flag = key in matcher.grammar.command.flags
        if is_flag and (isinstance(gives, str) or gives(matcher.scope, said) is not None):
            yield key


def _complete(matcher: Matcher, words: dict[str, list[str]]) -> bool:
    """Add what goes without saying. False if something needed is still missing."""
    grammar, scope = matcher.grammar, matcher.scope
    if any(key not in words and key != grammar.doer for key in grammar.needs):
        return False
    for key, gives in grammar.wording.gives.items():
        if key not in words and key not in grammar.command.flags:
            said = {key: each[0] for key, each in words.items()}
            found = (
                matcher.values(key, (gives,))[:1]
                if isinstance(gives, str)
                else [gives(scope, said)]
            )
            if not found or found[0] is None:
                return False
            words[key] = [found[0]]
    doer = grammar.doer
    if doer in grammar.required and doer not in words and scope.acting:
        said_something = bool(words) or grammar.wording.actor
        has_verb = bool(grammar.wording.verbs) or grammar.wording.actor
        if said_something and has_verb and matcher.values(doer, (scope.acting[0].name,)):
            words[doer] = [",".join(quote(each.name) for each in scope.acting)]
    return grammar.required <= words.keys()


def _written(grammar: Grammar, words: dict[str, list[str]], flags: list[str]) -> str:
    """The strict line. Empty if it has a gap, where a later word would take an earlier's place."""
    command, pieces, has_gap = grammar.command, [grammar.command.verb], False
    for param in command.arguments:
        given = words.get(param.key, [])
        if isinstance(param.kind, SettingType):
            paired = _paired(given)
            if paired is None:
                return ""
            given = paired
        elif given and (has_gap or isinstance(param.kind, Prose)):
            return ""
        has_gap |= not given
        pieces += given
    options = [key for key in grammar.order if key in command.options]
    for key in dict.fromkeys([*options, *command.options]):
        pieces += (
            f"{key}={text.replace(' ', '') if Word(text).text == text else text}"
            for text in words.get(key, ())
        )
    return " ".join([*pieces, *flags])


def _paired(words: list[str]) -> list[str] | None:
    """Settings, with each lone key joined to its value. None if they do not pair off."""
    keys = [word for word in words if word.endswith("=")]
    values = [word for word in words if "=" not in word]
    whole = [word for word in words if word not in keys and word not in values]
    if len(keys) != len(values):
        return None
    return [*whole, *(key + value for key, value in zip(keys, values, strict=True))]
