"""What holds of every loose reading."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import GM
from tracker.language.declarations.commands import Mode
from tracker.language.loose.reader import fitting, readings
from tracker.language.registry import registry_of

NAMES = st.sampled_from(["Ash", "Bo", "Marshal", "Rat-1"])
NUMBERS = st.integers(3, 19)
CONDITIONS = st.sampled_from(["Shaken", "Prone", "Stunned"])
POOLS = st.sampled_from(["ammo", "scrip", "nanounits"])


def lines(template, *parts):
    return st.builds(template.format, *parts)


STRICT = st.one_of(
    lines("hurt {} {}", NAMES, NUMBERS),
    lines("hurt {} {} kind=fire", NAMES, NUMBERS),
    lines("heal {} {}", NAMES, NUMBERS),
    lines("effect {} {} {}r", NAMES, CONDITIONS, NUMBERS),
    lines("clear {} {}", NAMES, CONDITIONS),
    lines("check {} spot dc={}", NAMES, NUMBERS),
    lines("spend {} {} {}", NAMES, POOLS, NUMBERS),
    lines("gain {} {} {}", NAMES, POOLS, NUMBERS),
    lines("give Bo {} {} from={}", POOLS, NUMBERS, NAMES),
    lines("attack Rat-2 by={} with=knife", NAMES),
    lines("set {} str={}", NAMES, NUMBERS),
    lines("singe {} {}", NAMES, NUMBERS),
)


def what_runs(table, line):
    found = readings(table, line)
    return found[0].line if len(found) == 1 and found[0].sure else None


def meaning(table, line):
    binding = fitting(table, line)
    words = {name: [w.text.casefold() for w in each] for name, each in binding.words.items()}
    return binding.command.run, words, binding.flags


@given(STRICT)
def test_a_strict_line_reads_as_itself(table, line):
    assert what_runs(table, line) == line


@settings(max_examples=300)
@given(STRICT, st.data())
def test_its_words_in_another_order_never_run_as_something_else(table, line, data):
    shuffled = " ".join(data.draw(st.permutations(line.split())))
    assert what_runs(table, shuffled) in (line, None)


@settings(max_examples=300)
@given(STRICT, st.sampled_from(["not", "never", "don't", "no", "isn't", "no longer"]), st.data())
def test_a_negation_never_runs_as_its_opposite(table, line, negation, data):
    words = data.draw(st.permutations(line.split()))
    words.insert(data.draw(st.integers(0, len(words))), negation)
    assert what_runs(table, " ".join(words)) is None


@given(NAMES, st.sampled_from(["is not", "isn't", "is no longer", "is never", "not"]), CONDITIONS)
def test_a_denied_condition_is_never_put_on(table, who, denial, condition):
    assert what_runs(table, f"{who} {denial} {condition}") in (f"clear {who} {condition}", None)


@given(STRICT, st.data())
def test_an_unknown_word_is_never_dropped(table, line, data):
    words = line.split()
    words.insert(data.draw(st.integers(0, len(words))), "quickly")
    assert what_runs(table, " ".join(words)) is None


@given(st.text("abhd 123-+=.,'\"!/?#@:*>é", max_size=16), NAMES)
def test_any_text_is_read_without_a_fault_and_never_reaches_the_history(table, text, name):
    for each in readings(table, f"{name} {text}") + readings(table, text):
        assert fitting(table, each.line)
        assert each.command.mode is not Mode.JOURNAL or each.command.wordings or not each.sure


def test_no_example_in_the_manual_is_read_as_another_line(busy_file):
    with GM(busy_file) as gm:
        table = gm.table
    examples = [line for c in registry_of(table).commands for line in c.examples]
    read = {line: found for line in examples if (found := what_runs(table, line))}
    assert len(read) > 60
    for line, found in read.items():
        assert meaning(table, found)[0] is meaning(table, line)[0], line
        assert what_runs(table, found) == found
