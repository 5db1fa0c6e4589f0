from datetime import date

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect

from cardrules.ruleset import Ruleset
from common.language import translate as _
from common.language import translate_lazy
from common.problems import or_not_found
from games.challenges import challenges_on
from games.models import Challenge
from leaderboards.boards.day import day_board
from leaderboards.boards.places import place_of, with_places
from leaderboards.models import Division, Status, Submission
from leaderboards.ranking.recounts import failed_recounts
from staff.events import label_of
from staff.log import history_of
from staff.models import Category
from staff.moderation.action_types import ACTION_TYPES
from staff.moderation.actions import available_actions, reached_by
from staff.moderation.queue import open_flags, results_with
from staff.secrecy import Visibility, game_visibility, reveal_deal
from staff.views.base import StaffRequest, board_page, found, listing, render
from staff.views.drawing import replay_frames

_TABS = {
    "latest": translate_lazy("Latest"),
    Status.PENDING.value: Status.PENDING.label,
    Status.HELD.value: Status.HELD.label,
    Status.VOID.value: Status.VOID.label,
}


def _for_table(results: QuerySet[Submission]) -> QuerySet[Submission]:
    """Prefetched, not joined, so that the database reads one page of an index and stops."""
    return results.prefetch_related("player", "challenge__event", "deal")


def queue(request: StaffRequest) -> HttpResponse:
    flagged = open_flags().prefetch_related("submission__player", "submission__challenge__event")
    held, flags = listing(request, _for_table(results_with(Status.HELD))), listing(request, flagged)
    return render(request, "queue", _("Queue"), held=held, flags=flags)


def results(request: StaffRequest) -> HttpResponse:
    if (number := request.GET.get("number", "")).isdecimal() and len(number) < 19:
        return redirect("admin:result", int(number))
    tab = request.GET.get("status", "")
    if tab in _TABS and tab in Status.values:
        rows = results_with(Status(tab)).reverse()
    else:
        tab, rows = "latest", Submission.objects.order_by("-id")
    page = listing(request, _for_table(rows))
    return render(request, "results", _("Results"), results=page, tabs=_TABS, tab=tab)


def result(request: StaffRequest, result_id: int) -> HttpResponse:
    """A POST asks to be shown the moves."""
    rows = with_places(Submission.objects.select_related("player", "attempt"))
    result = found(rows, "result", pk=result_id)
    deal, visibility = result.deal, game_visibility(request.user, result)
    if request.method == "POST":
        reveal_deal(request.user, deal, visibility)
        return redirect("admin:result", result.pk)
    attempt, is_shown = result.attempt, visibility == Visibility.SHOWN
    return render(
        request,
        "result",
        _("Result {number}", number=result.pk),
        result=result,
        place=place_of(result),
        played_for=attempt and attempt.played_at - attempt.started_at,
        flags=result.flags.select_related("original__player").order_by("id"),
        visibility=visibility,
        replay=is_shown and replay_frames(deal.rules, deal.deck, result.moves),
        action_types=available_actions(Category.RESULT, result, request.user),
        actions=history_of(Category.RESULT, result.pk),
    )


def board(request: StaffRequest, day: date, ruleset: Ruleset) -> HttpResponse:
    of_the_day = {each.ruleset: each for each in challenges_on(day)}
    challenge = or_not_found(of_the_day.get(ruleset.id), "challenge")
    can_void, can_restore = (
        bool(reached_by(ACTION_TYPES[name], of_the_day.values()))
        for name in ("void-challenge", "restore-challenge")
    )
    return _board(request, challenge, can_void_day=can_void, can_restore_day=can_restore)


def round_board(request: StaffRequest, challenge_id: int) -> HttpResponse:
    rounds = Challenge.objects.opened().exclude(event=None).select_related("deal", "event__tally")
    return _board(request, found(rounds, "round", pk=challenge_id))


def _board(request: StaffRequest, challenge: Challenge, **context: bool) -> HttpResponse:
    division = Division.BOTS if request.GET.get("board") == Division.BOTS else Division.PEOPLE
    board = day_board(challenge.slug, division.value, None, as_staff=True)[0]
    return render(
        request,
        "board",
        label_of(challenge, request.user),
        challenge=challenge,
        division=division,
        count=board.count,
        page=board_page(request, board),
        failed_recounts=failed_recounts().filter(challenge=challenge),
        is_recounting=challenge.recounts.exclude(due_at=None).exists(),
        action_types=available_actions(Category.CHALLENGE, challenge, request.user),
        actions=history_of(Category.CHALLENGE, challenge.pk),
        **context,
    )
