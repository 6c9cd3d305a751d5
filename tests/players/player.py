"""A player, without a server: her lines, her buttons and her dice."""

from itertools import count

_keys = count()


class Player:
    def __init__(self, gm, name):
        self.gm, self.id = gm, gm.table.named(name).id

    def __call__(self, line, key=None, **how):
        return self.gm.campaign.players.lines(self.id).send(
            line, key or f"key {next(_keys)}", **how
        )

    def runs(self, line):
        answer = self(line)
        assert answer.ok and answer.entry == self.gm.journal.last.number, answer.text
        assert self.gm.journal.last.author == self.id
        return answer

    def waits(self, line):
        last = self.gm.journal.last.number
        answer = self(line)
        assert answer.ok and answer.pending and answer.entry is None, answer.text
        assert self.gm.journal.last.number == last
        return answer.pending

    def refused(self, line):
        before = self.gm.journal.last.number, self.gm.campaign.players.waiting()
        answer = self(line)
        assert not answer.ok, f"{line}: {answer.text}"
        assert (self.gm.journal.last.number, self.gm.campaign.players.waiting()) == before
        return answer.text

    @property
    def page(self):
        return self.gm.campaign.players.pages().for_player(self.id)

    def preview(self, line):
        return self.gm.campaign.players.pages().preview(self.id, line)

    @property
    def cards(self):
        return [(each.state, each.text.splitlines()[0]) for each in self.page.acting.cards]

    @property
    def asked(self):
        return next((each.question for each in self.page.acting.cards if each.question), None)

    def gives(self, *faces):
        """Answer the question that her page shows."""
        card = next(each for each in self.page.acting.cards if each.state == "rolling")
        asked = card.question.id if card.question else ""
        return self.gm.campaign.players.lines(self.id).roll(
            card.request, asked, list(map(str, faces))
        )

    def dismiss(self, number):
        return self.gm.campaign.players.lines(self.id).dismiss(number)

    def step(self, *labels, **entered):
        """The screen after tapping these buttons, with more values entered on it."""
        pages = self.gm.campaign.players.pages()
        step = pages.form(self.id, {})
        for label in labels:
            step = pages.form(self.id, choice(step, label).values)
        return pages.form(self.id, step.values | entered) if entered else step

    def buttons(self, *labels, **entered):
        step = self.step(*labels, **entered)
        return [each.label for each in (*step.choices, *step.more)]


def choice(step, label):
    found = [each for each in (*step.choices, *step.more, *step.doers) if each.label == label]
    assert found, f"no {label} in {step}"
    return found[0]
