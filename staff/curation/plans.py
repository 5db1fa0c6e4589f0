"""A plan is previewed, confirmed, waits for its pars, and then applies whole or not at all."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import ngettext_lazy

from common.language import speaking, translate_lazy
from common.language import translate as _
from common.problems import Conflict
from games.models import Challenge, Deal, PendingTitle
from games.queues import SOLVE_DEALS
from games.schedule import put_on_schedule
from league.settings import league_language
from players.models import Player
from staff import log
from staff.curation import days
from staff.curation.calendar import is_automatic
from staff.curation.plan_files import BadPlan, PlanFile, PlanRow, on_line
from staff.curation.pool import describe_use, known_deals, unsolved_deal
from staff.models import Category, Plan
from staff.queues import SEARCH_FOR_DEALS
from staff.secrecy import challenge_of, note_seen

LOOK_AGAIN_AFTER = timedelta(seconds=2)


@dataclass(frozen=True)
class Step:
    """A row of a plan, beside what the league has now."""

    row: PlanRow
    deal: Deal | None  # on this deck
    occupant: Challenge | None  # on this day
    pending_title: str = ""  # of the day, if it is empty

    @property
    def is_solved(self) -> bool:
        return self.deal is not None and self.deal.par is not None

    @property
    def is_in_place(self) -> bool:
        return self.occupant is not None and self.occupant.deal == self.deal

    @property
    def why_locked(self) -> str | None:
        return days.why_locked(self.row.day, self.occupant)

    @property
    def is_history(self) -> bool:
        """Played as planned. It is no error, so that one growing file can be imported again."""
        return self.is_in_place and self.why_locked is not None

    @property
    def title(self) -> str:
        """What the day is called once the plan applies. A locked day keeps its title."""
        kept = self.occupant.title if self.occupant else self.pending_title
        return kept if self.is_history else self.row.title or kept

    @property
    def warning(self) -> str:
        return "" if self.row.title in ("", self.title) else _("Too late to change the title.")


def steps_of(plan: Plan) -> list[Step]:
    return _steps([PlanRow.from_json(row) for row in plan.rows])


def choices_replaced(steps: list[Step]) -> list[int]:
    """The deals that staff chose and the plan would take off their days."""
    taken = (step.occupant for step in steps if step.occupant and not step.is_in_place)
    return [each.deal_id for each in taken if not is_automatic(each)]


def _steps(rows: list[PlanRow], reader: Player | None = None) -> list[Step]:
    deals = known_deals((row.given.deck for row in rows), reader)
    scheduled = Challenge.objects.daily().filter(date__in={row.day for row in rows})
    occupants = {
        (each.date, each.ruleset): each for each in scheduled.select_related("deal", "chosen_by")
    }
    titles = {(each.date, each.ruleset): each.title for each in PendingTitle.objects.all()}
    return [
        Step(row, deals.get(row.given.deck), occupants.get(row.slot), titles.get(row.slot, ""))
        for row in rows
    ]


def preview_plan(file: PlanFile, by: Player | None) -> Plan:
    """Raises `BadPlan` with the file's errors and the schedule's. The schedule does not change."""
    reasons = {line: days.why_locked(day) for line, day in file.days_without_deck.items()}
    locked = [on_line(line, reason) for line, reason in reasons.items() if reason]
    if errors := [*file.errors, *locked, *_errors(_steps(file.rows, by))]:
        raise BadPlan(*errors)
    return Plan.objects.create(by=by, rows=[row.to_json() for row in file.rows], due_at=None)


def confirm_plan(plan: Plan, by: Player | None) -> None:
    """Put its new decks in the pool to be solved. Raises `BadPlan` if the schedule moved on."""
    with days.locked_schedule():
        plan.refresh_from_db()
        if plan.state != Plan.State.PREVIEW:
            raise Conflict("plan_confirmed", _("This plan has already been confirmed."))
        steps = steps_of(plan)
        if errors := _errors(steps):
            raise BadPlan(*errors)
        Deal.objects.bulk_create(unsolved_deal(step.row.given) for step in steps if not step.deal)
        note_seen(plan.by, [step.deal for step in steps_of(plan) if step.deal])
        plan.state, plan.due_at = Plan.State.WAITING, timezone.now()
        plan.save()
        log.record(by, Category.SCHEDULE, translate_lazy("Confirmed plan {number}", number=plan.pk))
        SOLVE_DEALS.enqueue()
        SEARCH_FOR_DEALS.enqueue()


def apply_when_solved(plan: Plan) -> None:
    """A worker's job. If the plan fails, its decks stay in the pool for another try."""
    with days.locked_schedule():
        plan.refresh_from_db()
        if plan.state != Plan.State.WAITING:
            return
        steps = steps_of(plan)
        if any(step.deal and step.deal.par is None and step.deal.due_at for step in steps):
            plan.run_again(after=LOOK_AGAIN_AFTER)
            return
        with speaking(league_language()):  # they are stored, for any curator to read
            errors = _errors(steps) or _unsolved(steps)
        if errors:
            plan.state, plan.errors, plan.due_at = Plan.State.FAILED, errors, None
        else:
            _apply(plan, [step for step in steps if not step.is_history])
            plan.state, plan.due_at = Plan.State.APPLIED, None
        plan.save()


def _apply(plan: Plan, steps: list[Step]) -> None:
    # Empty every day first: the plan may move a deck from one of its days to another.
    planned = {step.deal for step in steps}
    for step in steps:
        if (old := days.vacate(*step.row.slot)) and old.deal not in planned:
            days.release(old.deal)
    for step in steps:
        assert step.deal
        put_on_schedule(step.deal, step.row.day, chosen_by=plan.by, title=step.title)
    summary = ngettext_lazy(
        "Applied plan {number} to {count} challenge",
        "Applied plan {number} to {count} challenges",
        "count",
    )
    log.record(plan.by, Category.SCHEDULE, format_lazy(summary, number=plan.pk, count=len(steps)))


def _errors(steps: list[Step]) -> list[str]:
    freed = {step.row.slot for step in steps if not step.why_locked}
    reasons = ((step, _why_impossible(step, freed)) for step in steps)
    return [on_line(step.row.line, reason) for step, reason in reasons if reason]


def _why_impossible(step: Step, freed: set[tuple[date, str]]) -> str | None:
    if step.is_in_place:
        return None
    if reason := step.why_locked:
        return reason
    if deal := step.deal:
        used = challenge_of(deal)
        is_free = not used or (used.is_daily and (used.date, used.ruleset) in freed)
        if deal.rules != step.row.given.ruleset or not is_free:
            return describe_use(deal)
    return None


def _unsolved(steps: list[Step]) -> list[str]:
    no_par, discarded = _("The solver found no par for its deck."), _("Its deck was discarded.")
    unsolved = (step for step in steps if not step.is_solved)
    return [on_line(step.row.line, no_par if step.deal else discarded) for step in unsolved]
