"""A form as a phone shows it: one choice at a time, with the options on the last screen.

The page holds only the values so far, and sends them back for each screen.
"""

from collections.abc import Iterator
from functools import cached_property

import msgspec

from tracker.language.arguments.basic import Number, Suggestion
from tracker.language.arguments.dice import AmountType
from tracker.language.arguments.things import Several
from tracker.language.declarations.commands import DefinedCommand
from tracker.language.forms import Field
from tracker.language.words import Word
from tracker.players import verbs
from tracker.players.changes import latest_check
from tracker.players.forms import PlayersForm, Values
from tracker.players.preview import preview
from tracker.players.sender import Sender
from tracker.structs import field as default
from tracker.structs import without
from tracker.visibility.table import TableView

VERB, NTH = "_verb", "_nth"
"""Keys among the values: the verb, and which of the commands that share it."""

OPTIONS = "_options"
"""Without this key a form lists only its first option, since each one takes several trials."""

USUAL = "_usual"
"""With this key the list of verbs has no `more`, which is slow: `raise` is tried on each stat."""


class ChoiceButton(msgspec.Struct, frozen=True):
    """A button. It sends its `line` if it has one, or else asks for the screen of `values`."""

    label: str
    detail: str
    values: Values
    line: str = ""


class Blank(msgspec.Struct, frozen=True):
    """takes: a flag, a choice, a number, an amount or text. choices: each one's value and label."""

    key: str
    about: str
    takes: str
    choices: tuple[tuple[str, str], ...] = ()


class FormScreen(msgspec.Struct):
    """asks: the key that `choices` fill. several, other: it takes more than one; it may be typed.

    more: the less usual verbs. doers: who else could do it. blanks: what must be typed.
    line: the whole of it, if it would run.
    """

    title: str = ""
    note: str = ""
    values: Values = default(default_factory=dict)
    asks: str = ""
    choices: list[ChoiceButton] = default(default_factory=list)
    more: list[ChoiceButton] = default(default_factory=list)
    several: bool = False
    other: bool = False
    doers: list[ChoiceButton] = default(default_factory=list)
    blanks: list[Blank] = default(default_factory=list)
    options: list[Blank] = default(default_factory=list)
    line: str = ""


class FormScreens:
    """One player's forms, on one state of the table."""

    def __init__(self, sender: Sender, view: TableView) -> None:
        seen = (*(each for turn in view.order for each in turn.fighters), *view.others, *view.party)
        self._sender, self._health = sender, {each.id: each.health for each in seen}
        commands = verbs.open_commands(sender.known) if sender.may_act else []
        forms = [
            PlayersForm(sender, command)
            for place, command in enumerate(commands)
            # A second verb for one command gets no button.
            if isinstance(command, DefinedCommand)
            or all(command.explanation != each.explanation for each in commands[:place])
        ]
        self._forms: dict[str, list[PlayersForm]] = {}
        for form in sorted(forms, key=_rank):
            self._forms.setdefault(form.command.verb, []).append(form)

    def screen(self, values: Values) -> FormScreen:
        """With no verb among the values, its choices are the verbs that apply now."""
        if VERB not in values:
            return self._usual_verbs if USUAL in values else self._verbs(with_more=True)
        usable = list(self._usable(values))
        if not usable:
            return self._refused(values)
        first, *others = (
            self._screen(form, given, skips=len(usable) == 1) for form, given in usable
        )
        for each in others:
            first.choices += each.choices
        return first

    @cached_property
    def _usual_verbs(self) -> FormScreen:
        """Kept, since a page asks again at each change of tab, and a player may have several."""
        return self._verbs(with_more=False)

    def _verbs(self, *, with_more: bool) -> FormScreen:
        screen = FormScreen()
        for verb in self._forms:
            button = ChoiceButton(_label(verb), "", {VERB: verb})
            if any(self._usable(button.values, usual=True)):
                screen.choices.append(button)
            elif with_more and any(self._usable(button.values)):
                screen.more.append(button)
        return screen

    def _usable(
        self, values: Values, *, usual: bool = False
    ) -> Iterator[tuple[PlayersForm, Values]]:
        """Each of the verb's forms that these values could be completed in, with those values."""
        for nth, form in enumerate(self._forms.get(values[VERB], ())):
            given = {**values, NTH: str(nth)}
            if form.command.changes_roll:
                if not (check := latest_check(self._sender)):
                    continue
                given = {"entry": str(check.entry), "who": check.who, "_roll": check.told, **given}
            if values.get(NTH, given[NTH]) == given[NTH] and form.completed(given, usual=usual):
                yield form, given

    def _refused(self, values: Values) -> FormScreen:
        """The last screen, with why it would not run, so that what was entered can be mended."""
        forms = self._forms.get(values[VERB], [])
        form = next((f for nth, f in enumerate(forms) if str(nth) == values.get(NTH)), None)
        if form is None:
            return FormScreen(_label(values[VERB]), str(verbs.not_now()), values)
        screen = self._screen(form, values, skips=False)
        aimless = {each.key: "" for each in form.asked if not each.required}
        tried = {**aimless, **screen.values}
        for each in form.suggestions(form.aim, tried)[:1] if form.aim and screen.asks else ():
            tried[screen.asks] = each.text
        screen.note = str(form.objection(tried) or verbs.not_now())
        return screen

    def _screen(self, form: PlayersForm, values: Values, *, skips: bool) -> FormScreen:
        screen = FormScreen(values=(values := dict(values)))
        choices: list[Suggestion] = []
        while field := form.next_field(values):
            choices = form.choices(field, values)
            is_only = skips and len(choices) == 1 and form.is_closed(field) | (not field.required)
            if field is form.aim and (choices or field.required):
                break
            if choices and (is_only or field is form.doer):
                values[field.key] = choices[0].text
            elif choices or (form.is_closed(field) and field.required):
                break
            elif field.required or field not in form.asked:
                values[field.key] = "1" * (form.examples(field)[:1] == ["1"])
            else:
                values[field.key] = ""
        if field:
            self._ask(screen, form, field, choices)
        if not field or field is form.aim:
            self._finish(screen, form)
        if form.doer and not form.command.changes_roll:
            screen.doers = self._doers(form, form.doer, values)
        typed = {"entry", *(each.key for each in (*screen.blanks, *screen.options))}
        typed |= {form.doer.key} if form.doer and screen.doers else set()
        chosen = (
            values.get(each.key)
            for each in form.asked
            if each.key not in typed and _takes(each) == "text"
        )
        named = (_label(text) for text in chosen if text and text != self._sender.word)
        screen.title = ": ".join(filter(None, (_label(form.command.verb), ", ".join(named))))
        screen.note = " · ".join(filter(None, (values.get("_roll"), screen.note)))
        return screen

    def _ask(
        self, screen: FormScreen, form: PlayersForm, field: Field, choices: list[Suggestion]
    ) -> None:
        screen.asks, screen.other = field.key, not form.is_closed(field)
        is_aim = field is form.aim
        if is_aim and not field.required and form.completed({**screen.values, field.key: ""}):
            choices = [*choices, Suggestion("")]
        for text, about, *_ in choices:
            values = {**screen.values, field.key: text}
            if thing := form.is_closed(field) and form.thing(text):
                about = self._health.get(thing.id, "")
            # The aim is the last tap, unless something has yet to be typed or chosen.
            sends = is_aim and not form.next_field(values) and not form.objection(values)
            label = _label(text) or "No target"
            screen.choices.append(ChoiceButton(label, about, values, form.line(values) * sends))
        if field.param and isinstance(field.param.kind, Several) and len(choices) > 1:
            pair = ",".join(each.text for each in choices[:2])
            screen.several = bool(
                choices[1].text and form.completed({**screen.values, field.key: pair})
            )

    def _doers(self, form: PlayersForm, field: Field, values: Values) -> list[ChoiceButton]:
        start = {VERB: values[VERB], NTH: values[NTH]}
        found = form.choices(field, start)
        doers = [ChoiceButton(_label(e.text), "", {**start, field.key: e.text}) for e in found]
        return doers if len(doers) > 1 else []

    def _finish(self, screen: FormScreen, form: PlayersForm) -> None:
        """Add what must be typed, the options that would have an effect, and the line."""
        values = screen.values
        whole = form.completed(values) or values
        for key, field in form.fields.items():
            suggested = {each.text for each in form.suggestions(field, values)}
            is_own_word = key in values and values[key] not in suggested and field.required
            is_typed = not form.is_closed(field) and (is_own_word or not suggested)
            if is_typed and (field.required or form.next_field(without(values, key)) is field):
                takes = _takes(field)
                examples = tuple((each, each) for each in form.examples(field) if takes == "text")
                if field.required or field not in form.asked:
                    screen.blanks.append(Blank(key, field.about, takes, examples))
                    continue
            is_open = not field.required and key not in (*form.command.consent, "dice", "entry")
            is_open &= OPTIONS in values or not screen.options
            if is_open and (is_typed or field not in form.asked):
                screen.options += self._option(form, field, whole)
        if not screen.asks and not form.objection(values):
            screen.line = form.line(values)
            screen.note = preview(self._sender, screen.line).text
        elif not screen.asks and all(values.get(each.key) for each in screen.blanks):
            screen.note = str(form.objection(values))

    def _option(self, form: PlayersForm, field: Field, whole: Values) -> Iterator[Blank]:
        key, is_given = field.key, bool(whole.get(field.key))
        if field.shape == "flag":
            if is_given or form.completed({**whole, key: key}):
                yield Blank(key, field.about, "flag")
        elif suggested := form.suggestions(field, whole):
            kept = (
                each
                for each in suggested
                if each.text == whole.get(key) or not form.objection({**whole, key: each.text})
            )
            if choices := tuple((e.text, _described(form, e)) for e in kept):
                yield Blank(key, field.about, "choice", choices)
        elif not form.is_closed(field):
            examples = form.examples(field)
            if is_given or any(not form.objection({**whole, key: each}) for each in examples):
                yield Blank(key, field.about, _takes(field))


def _rank(form: PlayersForm) -> tuple[bool, ...]:
    """What is aimed comes first, then what has a short form since it is typed all evening."""
    command = form.command
    return command.changes_roll, "target" not in form.fields, not command.short


def _takes(field: Field) -> str:
    kind = field.param and field.param.kind
    if isinstance(kind, Number):
        return "number"
    return "amount" if isinstance(kind, AmountType) else "text"


def _described(form: PlayersForm, each: Suggestion) -> str:
    about = "" if form.thing(each.text) else each.about
    return _label(each.text) + (about and f" ({about})")


def _label(text: str) -> str:
    """A name as it is, and a word such as plasma-blast as Plasma blast."""
    words = ", ".join(item.text for item in Word(text).items)
    is_word = words.replace("-", "").replace(" ", "").isalpha() and words.islower()
    return words.replace("-", " ").capitalize() if is_word else words
