"""The d20 checks that nanotech calls for."""

from collections.abc import Sequence

from tracker import api
from tracker.api import Decision, Table, Thing, replace

NO_ACTIVATION = api.Outcome("no-activation", api.Grade.FAILURE)
MISHAP = api.Outcome("mishap", api.Grade.DISASTER)


class ControlMechanic(api.TotalMechanic):
    """A d20 check that is a mishap if it fails by more than the margin."""

    def judge(
        self, table: Table, request: api.CheckRequest, total: int, faces: Sequence[int]
    ) -> api.Result:
        assert request.dc is not None
        if total >= request.dc:
            return api.Result(api.Outcome.SUCCESS)
        margin = table.number("nanotech.control.mishap-margin")
        return api.Result(MISHAP if request.dc - total > margin else api.Outcome.FAILURE)


CONTROL = ControlMechanic("1d20")


def skill_check(
    decision: Decision,
    who: Thing,
    purpose: str,
    skill: str,
    dc: int | None,
    *bonuses: api.Term,
    against: Thing | None = None,
) -> api.Check:
    rated = api.rating(decision, decision.fresh(who), skill, bonuses=bonuses)
    return api.CheckRequest(api.D20, who, purpose, rated, dc, against).roll(decision)


def summed(table: Table, who: Thing, selector: str, base: api.Term, *parts: api.Term) -> api.Stat:
    """A roll's own labelled parts, and the modifiers to `selector` and to all rolls."""
    rated = api.rating(table, table.fresh(who), "0", also=[selector])
    return replace(rated, base=base, modifiers=(*parts, *rated.modifiers))
