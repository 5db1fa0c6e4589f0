"""Finding deals of a chosen par and difficulty, in short slices so that other jobs get a turn."""

import time

from django.db import transaction

from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset
from common.language import thousands, translate_lazy
from common.language import translate as _
from common.problems import Problem
from games.models import Deal, Difficulty, Origin
from games.solving import deal_from, secret_rng
from players.models import Player
from staff import log
from staff.models import Category, Search
from staff.queues import SEARCH_FOR_DEALS

MOST_WANTED = 100
HIGHEST_PAR = 52
SLICE_SECONDS = 1.0
# A search gives up once both have passed with no find, since a busy worker tries few decks.
GIVE_UP_SECONDS = 30.0
GIVE_UP_DECKS = 300


def start_search(
    ruleset: Ruleset,
    wanted: int,
    by: Player | None,
    *,
    lowest_par: int | None = None,
    highest_par: int | None = None,
    easiest: str = Difficulty.EASY,
    hardest: str = Difficulty.EXPERT,
) -> Search:
    """Without pars, it looks for those that the scheduler accepts for a daily."""
    lowest_par = ruleset.winning_score if lowest_par is None else lowest_par
    search = Search(
        by=by,
        ruleset=ruleset.id,
        wanted=wanted,
        lowest_par=lowest_par,
        highest_par=max(lowest_par, ruleset.daily_par) if highest_par is None else highest_par,
        easiest=easiest,
        hardest=hardest,
    )
    if reason := _why_impossible(search, ruleset):
        raise Problem("impossible_search", reason)
    with transaction.atomic():
        search.save()
        log.record(by, Category.SCHEDULE, translate_lazy("Searched for {search}", search=search))
        SEARCH_FOR_DEALS.enqueue()
    return search


def _why_impossible(search: Search, ruleset: Ruleset) -> str | None:
    if not 1 <= search.wanted <= MOST_WANTED:
        return _("Ask for 1 to {most} deals at a time.", most=MOST_WANTED)
    if not all(0 <= par <= HIGHEST_PAR for par in (search.lowest_par, search.highest_par)):
        return _("A par is a number from 0 to {most}.", most=HIGHEST_PAR)
    if search.highest_par < ruleset.winning_score:
        return _(
            "No {game} deal has a par below {winning_score}, which is a win.",
            game=ruleset,
            winning_score=ruleset.winning_score,
        )
    if not search.pars:
        return _("The lowest par is above the highest.")
    if not search.levels:
        return _("The easiest level is harder than the hardest.")
    return None


def search_a_while(search: Search) -> None:
    """A worker's job: until the next find, or for one slice."""
    from cardrules import solver  # here, so that only workers load Numba

    ruleset, rng, began = RULESETS[search.ruleset], secret_rng(), time.monotonic()
    decks, seconds, find = 0, 0.0, None
    while not find and seconds < SLICE_SECONDS:
        find = solver.find_deal(ruleset, rng, pars=search.pars, levels=search.levels, tries=1)
        decks, seconds = decks + 1, time.monotonic() - began
    _note_progress(
        search.pk, deal_from(find, ruleset, Origin.FOUND) if find else None, decks, seconds
    )


@transaction.atomic
def _note_progress(search_id: int, deal: Deal | None, decks: int, seconds: float) -> None:
    search = Search.objects.select_for_update().get(pk=search_id)
    if not search.is_running:
        return
    search.decks_tried += decks
    search.decks_since_find += decks
    search.seconds_since_find += seconds
    if deal:
        deal.save()
        search.deals.add(deal)
        search.found += 1
        search.decks_since_find, search.seconds_since_find = 0, 0
    if search.found == search.wanted:
        search.state = Search.State.DONE
    elif search.seconds_since_find >= GIVE_UP_SECONDS and search.decks_since_find >= GIVE_UP_DECKS:
        search.state = Search.State.EXHAUSTED
    search.due_at = None
    search.save()
    if search.is_running:
        search.run_again()


def describe_progress(search: Search) -> str:
    progress = _(
        "Found {found} of {wanted} in {decks_tried} decks.",
        found=search.found,
        wanted=search.wanted,
        decks_tried=thousands(search.decks_tried),
    )
    if search.state == Search.State.EXHAUSTED:
        ruleset = RULESETS[search.ruleset]
        return f"{progress} " + _(
            "The last {decks_since_find} had no match, so such deals are very rare or do not "
            "exist. Widen the par or the difficulty: a daily of {game} has a par of at most "
            "{daily_par}.",
            decks_since_find=thousands(search.decks_since_find),
            game=ruleset,
            daily_par=ruleset.daily_par,
        )
    if search.state == Search.State.FAILED:
        return f"{progress} " + _("Then the search kept failing. See the worker's log.")
    return progress
