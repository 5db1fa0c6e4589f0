"""Every ruleset, by id. A released ruleset never changes its meaning."""

from cardrules.accordion import Accordion
from cardrules.all_in_a_row import AllInARow
from cardrules.ruleset import Ruleset

RULESETS: dict[str, Ruleset] = {
    ruleset.id: ruleset
    for ruleset in (
        Accordion(id="accordion", name="Accordion", daily_par=1),
        Accordion(id="accordion-strict", name="Strict Accordion", jumps=(1,), daily_par=28),
        Accordion(id="accordion-dealt", name="Dealt Accordion", hidden_cards=True, daily_par=1),
        Accordion(
            id="accordion-idle-year",
            name="Idle Year",
            hidden_cards=True,
            deals_only_when_stuck=True,
            daily_par=1,
        ),
        AllInARow(id="all-in-a-row", name="All in a Row", daily_par=0),
        AllInARow(
            id="all-in-a-row-strict", name="Strict All in a Row", king_meets_ace=False, daily_par=7
        ),
        AllInARow(id="all-in-a-row-line", name="All in a Line", folded=False, daily_par=0),
    )
}
