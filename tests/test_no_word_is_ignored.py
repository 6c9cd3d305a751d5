"""A word that is accepted changes the result, or the reply says that it changes nothing."""

import re
from itertools import chain, islice
from random import Random

import pytest

from tests.lines import plays_of, random_line
from tests.support import GM
from tests.test_invariants import CAMPAIGNS, campaigns  # noqa: F401
from tracker.commands.sheets import numbers
from tracker.dice.source import DiceSource
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.decision import Decision
from tracker.errors import Refused
from tracker.language.arguments.basic import SettingType
from tracker.language.completion import values_so_far
from tracker.language.interpreter import perform, reply_lines
from tracker.language.registry import registry_of

SEEDS = range(8)
LINES_TRIED, LINES_KEPT, VALUES_TRIED = 20, 4, 4


def result(table, line, seed=0):
    """The events and the words that a line leads to, or None if it is refused."""
    decision = Decision(table, Agenda(), DiceSource(Random(seed)), entry=10**6)
    try:
        binding = registry_of(table).resolve(line, decision)
        perform(binding, decision)
    except Refused:
        return None
    events = [(change.id, change.event) for change in decision.changes]
    return events, [each.text for each in reply_lines(binding, decision)], decision.secret


def accepted_lines(table, command):
    random = Random(command.verb)
    made = (random_line(random, table, [command]) for _ in range(LINES_TRIED))
    # A dictated failure leaves nothing to change, and `hidden=yes` repeats `secret`.
    open_ended = (e for e in chain(command.examples, made) if not re.search(" result=| secret", e))
    lines = (line for line in open_ended if result(table, line))
    return dict.fromkeys(islice(lines, LINES_KEPT))


def further_words(table, command, line):
    """For each flag, option and setting that the line lacks, the ways to write it."""
    binding = registry_of(table).resolve(line, Decision.for_reading(table))
    if binding.command is not command:
        return
    earlier = values_so_far(binding, Decision.for_reading(table))
    # A weapon with a range is ranged already.
    said = binding.flags | ({"ranged"} if " range=" in line else set())
    yield from ([flag] for flag in command.flags if flag not in said)
    for key, param in command.options.items():
        if param.name not in binding.words:
            values = [each.text for each in param.kind.suggest(table, earlier)][:VALUES_TRIED]
            values = [f'"{v}"' if " " in v and '"' not in v else v for v in values]
            yield [f"{key}={value}" for value in dict.fromkeys([*values, "2", "30"])]
    for param in command.arguments:
        for key in param.kind.known(table, earlier) if isinstance(param.kind, SettingType) else ():
            if f" {key.name}=" not in line:
                yield [f"{key.name}={value}" for value in key.values[:2] or ["3", "4"]]


def is_ignored(table, line, words):
    """Whether the line comes out the same with each of these words, however the dice fall.

    An option's only possible value, as in `with=rifle`, says what would have happened anyway.
    """
    head, colon, body = line.partition(": ")
    accepted = set()
    for seed in SEEDS:
        without = result(table, line, seed)
        for word in words:
            if found := result(table, f"{head} {word}{colon}{body}", seed):
                if found != without:
                    return False
                accepted.add(word)
        if not accepted:
            return False
    return len(accepted) > 1 or "=" not in words[0]


def ignored_words(table, commands):
    return [
        f"{line} + {words[0]}"
        for command in commands
        for line in accepted_lines(table, command)
        for words in further_words(table, command, line)
        if is_ignored(table, line, words)
    ]


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_every_accepted_word_changes_the_result_or_the_reply(campaigns, name):  # noqa: F811
    with GM(campaigns[name]) as gm:
        ignored = ignored_words(gm.table, plays_of(registry_of(gm.table)))
    assert not ignored, "\n" + "\n".join(ignored)


def test_a_word_that_makes_no_difference_would_be_caught(plain, monkeypatch):
    plain("character Vex ammo=6/6")
    assert not is_ignored(plain.table, "spend Vex ammo 1", ["for=cover", "for=fun"])
    monkeypatch.setattr(numbers, "_purpose", lambda reason: "")
    monkeypatch.setattr(numbers.pools, "spend", lambda *arguments: None)
    assert is_ignored(plain.table, "spend Vex ammo 1", ["for=cover", "for=fun"])
