"""Starting, finding and cancelling a cup. `cup_rounds.py` plays it out."""

from datetime import date, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet, Sum
from django.utils.translation import gettext_noop

from common import throttling
from common.db.locks import Lock, locked
from common.language import translate as _
from common.language import translate_lazy
from common.names import clean_label
from common.problems import Conflict, Forbidden, Problem, Unprocessable, or_not_found
from games.schedule import day_in_play
from leaderboards.models import Division, Standing
from leaderboards.ranking.periods import OVERALL
from league import feed
from league.models import FeedType
from matches import brackets
from matches.cup_rounds import make_round
from matches.days import DAY, days_from, deals_on, next_match_day
from matches.deciding import competing
from matches.models import COMPETING, Cup, Match, MatchStatus
from players.groups import lock_as_owner
from players.locks import lock_player
from players.models import Group, Player
from staff.models import Action, Category

MIN_PLAYERS, MAX_PLAYERS = 2, 256
MAX_UNFINISHED = 5  # that one player has started for their groups
MAX_DAYS_AHEAD = 365
SEEDED_BY = timedelta(weeks=4)


def find_cup(cup_id: UUID, viewer: Player | None) -> Cup:
    return or_not_found(Cup.objects.visible_to(viewer).filter(pk=cup_id).first(), "cup")


def cups_of(player: Player) -> QuerySet[Cup]:
    """Those that they started or were drawn in."""
    drawn = Match.objects.of(player.pk).values("cup")
    return Cup.objects.filter(Q(started_by=player) | Q(pk__in=drawn))


@transaction.atomic
def start_cup(
    by: Player, name: str, first_day: date, group: Group | None = None, size: int = MAX_PLAYERS
) -> Cup:
    """A group's, or with no group the league's. The best `size` are drawn at once."""
    lock_player(by)
    _require_authority(by, group)
    name = clean_label(name, Cup.MAX_NAME_LENGTH)
    _check_first_day(first_day)
    if len(seeds := _seeds(group, size)) < MIN_PLAYERS:
        detail = _(
            "A cup needs at least two players. Bots and hidden or former members do not count."
        )
        raise Unprocessable("too_few_players", detail)
    if group:
        _count_against(by)
    cup = Cup.objects.create(
        name=name, is_public=not group, group=group, started_by=by, first_day=first_day, seeds=seeds
    )
    make_round(cup, 1, brackets.first_round(seeds), next_match_day(first_day))
    _log(by, gettext_noop("Started the cup “{cup}” for {count} players"), cup)
    feed.record([(FeedType.CUP_STARTED, {"cup": str(cup.pk)})])
    return cup


@locked(Lock.MATCHES)
def cancel_cup(by: Player, cup_id: UUID) -> None:
    """It goes with all its matches. One that has been won stays."""
    cup = find_cup(cup_id, by)
    if not (cup.is_public or cup.group):
        raise Forbidden("not_owner", _("Its group has gone, so this cup plays on to its end."))
    _require_authority(by, cup.group)
    if cup.ended_on:
        raise Conflict("cup_ended", _("This cup has been won, and its result stands."))
    _log(by, gettext_noop("Cancelled the cup “{cup}” for {count} players"), cup)
    cup.delete()


def transfer_cups(guest: Player, account: Player) -> None:
    """Under the ledger's lock. A guest who signs in keeps each place not yet played in."""
    if not competing([account.pk]):
        return
    opening = Match.objects.of(guest.pk).filter(round=1, status=MatchStatus.OPEN)
    for match in opening.select_related("cup"):
        has_played = guest.submissions.filter(challenge__in=deals_on(match.day)).exists()
        if (cup := match.cup) and not has_played and account.pk not in cup.seeds:
            side = "first" if match.first_id == guest.pk else "second"
            opening.filter(pk=match.pk).update(**{side: account})
            cup.seeds[cup.seeds.index(guest.pk)] = account.pk
            Cup.objects.filter(pk=cup.pk).update(seeds=cup.seeds)


def _require_authority(player: Player, group: Group | None) -> None:
    if group:
        lock_as_owner(player, group)
    elif not (player.is_staff and player.has_perm("staff.curate")):
        detail = _("The league's cups are run by its curators. Yours needs a group that you own.")
        raise Forbidden("staff_only", detail)


def _check_first_day(day: date) -> None:
    today = day_in_play()
    if day < today:
        fault = _("A cup cannot begin in the past. Today is {today}.", today=today.isoformat())
    elif day > today + MAX_DAYS_AHEAD * DAY:
        fault = _("A cup must begin within a year.")
    else:
        return
    raise Problem("invalid_request", fault, fields={"first_day": fault})


def _count_against(player: Player) -> None:
    if player.cups_started.filter(group__isnull=False, ended_on=None).count() >= MAX_UNFINISHED:
        detail = _(
            "You may have {most} unfinished cups at most. Cancel one, or wait.", most=MAX_UNFINISHED
        )
        raise Conflict("too_many_cups", detail)
    throttling.CUPS.spend(player.pk)


def _seeds(group: Group | None, size: int) -> list[int]:
    players = Player.objects.filter(COMPETING)
    if group:
        players = players.filter(memberships__group=group)
    today = day_in_play()
    standings = Standing.objects.filter(
        table__period__in=map(date.isoformat, days_from(today - SEEDED_BY + DAY, today)),
        table__scope=OVERALL,
        table__division=Division.PEOPLE,
        player__in=players,
    )
    totals = standings.values_list("player").annotate(total=Sum("points"))
    best = dict(totals.order_by("-total", "-player_id")[:size])
    newest = players.order_by("-pk").values_list("pk", flat=True)[:size]  # if too few have played
    return brackets.seeded(dict.fromkeys(newest, 0) | best)[:size]


def _log(by: Player, done: str, cup: Cup) -> None:
    """Here, so that staff are logged whether they use the admin or the API."""
    if cup.is_public:
        summary = translate_lazy(done, cup=cup, count=len(cup.seeds))
        Action.objects.create(by=by.name, category=Category.SCHEDULE, **Action.saying(summary))
