"""Which ways of filling in a command's form would work for a player now.

Nothing here knows any verb. The fields are the console's, their choices are what their types
suggest, and a choice is kept only if some line that has it would be accepted.
"""

import re
from collections.abc import Iterator

from tracker.engine.deciding.decision import Decision
from tracker.engine.state.things import Actor, Character, Place, Thing
from tracker.errors import Code, Refused
from tracker.language.arguments.basic import Suggestion
from tracker.language.arguments.pools_and_effects import PoolName
from tracker.language.arguments.stats import Opponent
from tracker.language.arguments.things import One, Several
from tracker.language.binding import Binding
from tracker.language.completion import values_so_far
from tracker.language.declarations.commands import Command, DefinedCommand, Param
from tracker.language.forms import Field, fields_of, line_of
from tracker.language.words import Word
from tracker.players import macros, verbs
from tracker.players.reading import objection
from tracker.players.sender import Sender
from tracker.text import canonical

Values = dict[str, str]
"""What has been entered, by each field's key. An empty value has been left out on purpose."""


class PlayersForm:
    """`asked` are the fields that are put to the player in turn: the doer first, the aim last."""

    def __init__(self, sender: Sender, command: Command) -> None:
        self.sender, self.command = sender, command
        self._objections: dict[str, Refused | None] = {}
        fields = fields_of(sender.known, Binding(command))
        self.fields = {f.key: f for f in fields if f.param and f.key not in verbs.CLOSED_OPTIONS}
        self.doer = next((f for f in self.fields.values() if _param(f).name == command.doer), None)
        others = [each for each in self.fields.values() if each is not self.doer]
        self.aim = next(filter(self._is_aim, others), None)
        middle = (each for each in others if each is not self.aim and self._is_asked(each))
        self.asked = [each for each in (self.doer, *middle, self.aim) if each]

    def _is_aim(self, field: Field) -> bool:
        return field.key == "target" or (field.required and isinstance(_param(field).kind, Several))

    def _is_asked(self, field: Field) -> bool:
        is_bare = _param(field) in self.command.arguments or field.key in self.command.bare[:1]
        return field.required or (is_bare and field.key not in self.command.consent)

    def line(self, values: Values) -> str:
        return line_of(self.command, ((f, values.get(key, "")) for key, f in self.fields.items()))

    def objection(self, values: Values) -> Refused | None:
        if (line := self.line(values)) not in self._objections:
            self._objections[line] = objection(self.sender, line)
        return self._objections[line]

    def next_field(self, values: Values) -> Field | None:
        """The next field to ask for. After the usual ones, any that the refusal says is missing."""
        for field in self.asked:
            if field.key not in values:
                return field
        if (refusal := self.objection(values)) and refusal.code is Code.MISSING:
            why = str(refusal).replace(self.command.usage, "")
            for key, field in self.fields.items():
                named = rf"\b{re.escape(key)}=|\b{re.escape(key.upper())}\b"
                if key not in values and re.search(named, why):
                    return field
        return None

    def completed(self, values: Values, *, usual: bool = False) -> Values | None:
        """One way to fill in the rest so that the line would be accepted, if there is any.

        With `usual`, only a way that needs no approval, and nothing of another's but a target.
        """
        field = self.next_field(values)
        if field is None:
            return None if self.objection(values) else values
        last = ""
        for text in self._tries(field, values):
            if usual and text and not self._is_usual(field, text):
                continue
            tried = {**values, field.key: text}
            if found := self.completed(tried, usual=usual):
                return found
            if field is self.aim and text and not self.next_field(tried):
                # Two targets with one refusal: it is not about the target.
                if (why := str(self.objection(tried))) == last:
                    break
                last = why
        return None

    def _is_usual(self, field: Field, text: str) -> bool:
        # What has a short form is typed all evening, and a macro was made for the players.
        if self.command.short or isinstance(self.command, DefinedCommand):
            return True
        if field.key in self.command.consent:
            return False
        if field is self.aim:
            return field.key == "target"
        thing = self.thing(text)
        return not thing or thing.id in self.sender.own

    def _tries(self, field: Field, values: Values) -> Iterator[str]:
        """What to try in a field, the likeliest to be accepted first."""
        may_skip = not field.required and field in self.asked and field is not self.doer
        if may_skip:
            yield ""
        texts = [each.text for each in self.suggestions(field, values)]
        if field is self.aim:
            # One of a mob stands for the rest. Herself first, as some lines reach no further.
            things = ((text, self.thing(text)) for text in texts)
            kinds = {(getattr(t, "mob", "") or n, getattr(t, "down", 0)): n for n, t in things}
            yield from sorted(kinds.values(), key=lambda text: text != self.sender.word)
            return
        yield from texts
        if not (may_skip or self.is_closed(field)):
            yield from self.examples(field)[:1] or ["1"]

    def choices(self, field: Field, values: Values) -> list[Suggestion]:
        """The suggestions that can lead to a line that would be accepted."""
        found = self.suggestions(field, values)
        return [each for each in found if self.completed({**values, field.key: each.text})]

    def is_closed(self, field: Field) -> bool:
        """Whether nothing can be typed into it that it does not suggest."""
        return field.shape == "choice" or self._names_things(field)

    def examples(self, field: Field) -> list[str]:
        if isinstance(self.command, DefinedCommand):
            return []
        found = [each.text for each in field.suggestions(self.sender.known, {}) if each.example]
        return found or list(getattr(_param(field).kind, "examples", ()))

    def thing(self, text: str) -> Thing | None:
        return self.sender.known.named(Word(text).text)

    def _names_things(self, field: Field) -> bool:
        param = _param(field)
        is_name = param.name == "target" or macros.takes_a_name(param, self.sender.real)
        return isinstance(param.kind, One | Opponent) or is_name

    def suggestions(self, field: Field, values: Values) -> list[Suggestion]:
        known, kind = self.sender.known, _param(field).kind
        if isinstance(self.command, DefinedCommand):
            # What its lines would suggest may be the GM's, so only names are.
            found = list(One(Actor).suggest(known, {})) * self._names_things(field)
        else:
            found = field.suggestions(known, self._earlier(values))
        likely = (each for each in found if not (each.example or each.unlikely))
        found = list({canonical(each.text): each for each in likely}.values())
        if self._names_things(field):
            return [each for _, each in sorted(self._things(field, found), key=lambda e: e[0])]
        doer = self.thing(values.get(self.doer.key, "")) if self.doer else None
        if doer and isinstance(kind, PoolName) and field.key not in self.command.consent:
            return [e for e in found if verbs.is_spendable(known, doer, Word(e.text).text)]
        return found

    def _things(
        self, field: Field, found: list[Suggestion]
    ) -> Iterator[tuple[tuple[bool, ...], Suggestion]]:
        """The things that may fill a field, each with a key to sort it by.

        Whoever is to act is the first doer. Targets go: standing foes, the party, fallen foes.
        """
        sender, kind = self.sender, _param(field).kind
        # What is carried neither acts nor is aimed at, unless the command is for its kind.
        is_any = not isinstance(kind, One) or issubclass(Character, kind.kind)
        for each in found:
            thing = self.thing(each.text)
            if thing is None or (is_any and (isinstance(thing, Place) or thing.carried)):
                continue
            if field is not self.doer:
                is_ours, is_down = sender.policy.is_players(thing.id), getattr(thing, "down", False)
                is_here = isinstance(thing, Actor) and thing.place == sender.own[sender.id].place
                if is_here or thing.id in sender.own or not is_any:
                    yield (is_down and not is_ours, is_ours, thing.id not in sender.own), each
            elif isinstance(self.command, DefinedCommand) and thing.id != sender.id:
                continue
            elif thing.id in sender.own or (sender.shares(thing) and thing.pools):
                yield (thing.id != sender.usual_doer.id, thing.id != sender.id), each

    def _earlier(self, values: Values) -> dict[str, object]:
        """The values for a type to suggest from. `by`, which comes first, is whoever does it."""
        given = ((f, f.spelled(values.get(key, ""))) for key, f in self.fields.items())
        words = {_param(f).name: [Word(text)] for f, text in given if text and _param(f).kind}
        found = values_so_far(Binding(self.command, words), Decision.for_reading(self.sender.known))
        doer = self.thing(values.get(self.doer.key, "")) if self.doer else None
        return {"by": [doer], **found} if doer else found


def _param(field: Field) -> Param:
    assert field.param is not None
    return field.param
