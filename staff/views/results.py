from datetime import date

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect

from cardrules.ruleset import Ruleset
from common.problems import NotFound
from games.challenges import challenges_on
from leaderboards.boards.base import BaseBoard
from leaderboards.boards.day import day_board
from leaderboards.boards.paging import Cursor, Page, page_at, top_page
from leaderboards.boards.places import place_of, with_places
from leaderboards.models import Division, Status, Submission
from leaderboards.ranking.recounts import failed_recounts
from staff.formats import format_day
from staff.log import history_of
from staff.models import Topic
from staff.moderation.actions import available_actions
from staff.moderation.queue import open_flags, results_with
from staff.secrecy import Visibility, game_visibility, reveal_deal
from staff.views.base import PAGE_SIZE, StaffRequest, found, listing, render
from staff.views.drawing import replay_frames

_TABS = {
    "latest": "Latest",
    Status.PENDING.value: "Pending",
    Status.HELD.value: "Held",
    Status.VOID.value: "Void",
}


def _for_table(results: QuerySet[Submission]) -> QuerySet[Submission]:
    """Prefetched, not joined, so that the database reads one page of an index and stops."""
    return results.prefetch_related("player", "challenge", "deal")


def queue(request: StaffRequest) -> HttpResponse:
    flags = open_flags().prefetch_related("submission__player", "submission__challenge")
    return render(
        request,
        "queue",
        "Queue",
        held=listing(request, _for_table(results_with(Status.HELD))),
        flags=listing(request, flags),
    )


def results(request: StaffRequest) -> HttpResponse:
    if (number := request.GET.get("number", "")).isdecimal() and len(number) < 19:
        return redirect("admin:result", int(number))
    tab = request.GET.get("status", "")
    if tab in _TABS and tab in Status.values:
        rows = results_with(Status(tab)).reverse()
    else:
        tab, rows = "latest", Submission.objects.order_by("-id")
    context = {"results": listing(request, _for_table(rows)), "tabs": _TABS, "tab": tab}
    return render(request, "results", "Results", **context)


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
        f"Result {result.pk}",
        result=result,
        place=place_of(result),
        played_for=attempt and attempt.played_at - attempt.started_at,
        flags=result.flags.select_related("original__player").order_by("id"),
        visibility=visibility,
        replay=is_shown and replay_frames(deal.rules, deal.deck, result.moves),
        action_types=available_actions(Topic.RESULT, result, request.user),
        actions=history_of(Topic.RESULT, result.pk),
    )


def board(request: StaffRequest, day: date, ruleset: Ruleset) -> HttpResponse:
    of_the_day = {each.ruleset: each for each in challenges_on(day)}
    if not (challenge := of_the_day.get(ruleset.id)):
        raise NotFound("challenge")
    division = Division.BOTS if request.GET.get("board") == Division.BOTS else Division.PEOPLE
    board, _ = day_board(challenge.slug, division.value, None)
    voids = {each.is_void for each in of_the_day.values()}
    return render(
        request,
        "board",
        f"{ruleset.name}, {format_day(day)}",
        challenge=challenge,
        division=division,
        count=board.count,
        page=_page_of(board, request.GET.get("cursor")),
        failed_recounts=failed_recounts().filter(challenge=challenge),
        is_recounting=challenge.recounts.exclude(due_at=None).exists(),
        action_types=available_actions(Topic.CHALLENGE, challenge, request.user),
        can_void_day=False in voids,
        can_restore_day=True in voids,
        actions=history_of(Topic.CHALLENGE, challenge.pk),
    )


def _page_of(board: BaseBoard, cursor: str | None) -> Page:
    if not cursor:
        return top_page(board, PAGE_SIZE)
    try:
        place = Cursor.parse(cursor)
    except ValueError:
        raise NotFound("page") from None
    return page_at(board, place, PAGE_SIZE)
