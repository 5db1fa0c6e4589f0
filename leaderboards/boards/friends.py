"""How the people whom a player knows did on a day's deals."""

from collections.abc import Sequence
from datetime import date
from typing import Any, TypedDict

from django.db.models import QuerySet, Sum

from common.deleted import PlayerNameJson
from games.models import Challenge
from leaderboards.boards.paging import top_page
from leaderboards.boards.standings import standings
from leaderboards.models import Division, Submission
from leaderboards.ranking.periods import OVERALL, TableKey
from matches.duels.models import DuelSide
from players.models import Membership, Player

SHOWN = 6
LATEST_DUELS = 100


class PersonTodayJson(TypedDict):
    """`scores` are by challenge."""

    player: PlayerNameJson
    points: int
    scores: dict[str, int]


def known_ids(player: Player) -> QuerySet[Any]:
    """Those who share a group with the player, and the rivals of their latest duels."""
    latest = player.duel_sides.order_by("-id").values("pk")[:LATEST_DUELS]
    rivals = DuelSide.objects.filter(pk__in=latest).values("rival")
    fellows = Membership.objects.filter(group__memberships__player=player).order_by()
    return fellows.values("player").union(rivals)


def friends_on(dailies: Sequence[Challenge], player: Player) -> list[PersonTodayJson]:
    """The best of them, without the player."""
    theirs = _on_boards(dailies).filter(player__in=known_ids(player)).exclude(player=player)
    totals = theirs.values("player").annotate(total=Sum("points")).order_by("-total", "-player")
    return _people(dailies, [each["player"] for each in totals[:SHOWN]])


def leaders_on(dailies: Sequence[Challenge], day: date) -> list[PersonTodayJson]:
    board, _ = standings(TableKey(day.isoformat(), OVERALL, Division.PEOPLE), None)
    return _people(dailies, [row["player"]["id"] for row in top_page(board, SHOWN).rows])


def _on_boards(dailies: Sequence[Challenge]) -> QuerySet[Submission]:
    counted = [each.pk for each in dailies if not each.is_void]
    results = Submission.objects.filter(challenge__in=counted, ranked=True)
    # Asked for the people's board by name, the database would read all of it.
    return results.exclude(division__in=["", Division.BOTS])


def _people(dailies: Sequence[Challenge], ids: list[int]) -> list[PersonTodayJson]:
    slugs = {each.pk: each.slug for each in dailies}
    people: dict[int, PersonTodayJson] = {}
    results = _on_boards(dailies).filter(player__in=ids)
    for player_id, name, challenge_id, score, points in results.values_list(
        "player", "player__name", "challenge", "score", "points"
    ):
        person = people.setdefault(
            player_id, {"player": {"id": player_id, "name": name}, "points": 0, "scores": {}}
        )
        person["points"] += points
        person["scores"][slugs[challenge_id]] = score
    return [people[each] for each in ids if each in people]
