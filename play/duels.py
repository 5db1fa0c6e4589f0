"""Playing a duel: answering a link, taking one's turn, a rematch, and the end of its time."""

from operator import attrgetter

from django.utils import timezone

from common import throttling
from common.problems import Conflict, or_not_found
from games.attempts import game_of, practice_deal, start_at
from games.challenges import require_unsealed
from games.models import Attempt
from games.solving import draw_practice_deck
from leaderboards.ranking import ledger
from matches.duels.deciding import decide, lock_duel
from matches.duels.fairness import first_game, may_duel, require_duellist, require_unseen
from matches.duels.links import accept, create_duel, duel_through, link_with
from matches.duels.models import Duel, DuelSide
from matches.models import MatchStatus
from play.finishing import finish, finish_if_overdue
from play.starting import enter_challenge, lock_attempt, ranked_result
from players.locks import lock_player
from players.models import Player

Turn = tuple[Duel, Attempt | None]  # with no game to play, if the player's already counts


@ledger.shared()
def join_duel(player: Player, code: str) -> Turn:
    link = link_with(code)
    challenger = link.result.player
    if challenger == player:
        raise Conflict("own_duel", "This is your own link. Send it to a friend.")
    for each in sorted([player, challenger], key=attrgetter("pk")):
        lock_player(each)
    if not (duel := duel_through(link, player)):
        require_duellist(player)
        duel = accept(link, player)
    return take_turn(player, duel.pk)


@ledger.shared()
def play_rematch(player: Player, side: DuelSide) -> Turn:
    """On a new practice deal. Whoever asks second gets the same one."""
    lock_player(player)
    duel = lock_duel(side.duel_id)
    if duel.match.status == MatchStatus.OPEN:
        raise Conflict("duel_open", "This duel is not decided yet.")
    if not duel.rematch:
        require_duellist(player)
        rival = Player.objects.filter(pk=side.rival_id).first()
        if not (rival and may_duel(rival)):
            raise Conflict("rival_gone", "Your rival no longer plays in this league.")
        deck, number = draw_practice_deck(duel.deal.rules)
        deal = practice_deal(duel.deal.rules, deck, number=number, asked_by=player.pk)
        duel.rematch = create_duel(player.pk, rival.pk, deal)
        duel.save(update_fields=["rematch"])
    return take_turn(player, duel.rematch.pk)


@ledger.shared()
def take_turn(player: Player, duel_id: int) -> Turn:
    """Start or resume the player's game, unless it is finished or the duel is over."""
    lock_player(player)
    duel, attempt = lock_duel(duel_id), None
    side = or_not_found(duel.sides.filter(player=player).first(), "duel")
    has_time = duel.ends_at > timezone.now()  # else `settle_duel` finishes its games first
    if duel.match.status == MatchStatus.OPEN and has_time and not side.result_id:
        if attempt := _game_that_counts(player, duel, side):
            side.attempt = attempt
            side.save(update_fields=["attempt"])
        if attempt and not attempt.finished:
            attempt.in_duel, attempt.played_at = True, timezone.now()
            attempt.save(update_fields=["in_duel", "played_at"])
        decide(duel)
    is_to_play = duel.match.status == MatchStatus.OPEN and attempt and not attempt.finished
    return duel, attempt if is_to_play else None


def _game_that_counts(player: Player, duel: Duel, side: DuelSide) -> Attempt | None:
    """None if they already have a ranked result on the daily, which counts instead."""
    daily, is_ranked = duel.challenge, False
    if daily:
        if under_way := lock_attempt(player, daily):
            finish_if_overdue(under_way)
        if ranked_result(player, daily):
            return None
        is_ranked = not daily.has_ended or bool(under_way and under_way.ranked)
    if side.attempt:
        return side.attempt
    if is_ranked:
        require_unseen(player, duel.deal)
    elif first := first_game(player, duel.deal):
        return first
    if daily:
        return enter_challenge(player, daily)[0]
    require_unsealed(duel.deal)  # its cards may have become a daily's since
    throttling.PRACTICE_GAMES.spend(player.pk)
    return start_at(player, duel.deal)


@ledger.shared()
def settle_duel(leased: Duel) -> None:
    """When its time is up, a game with a move made counts at its best position."""
    duel = lock_duel(leased.pk)
    if duel.ends_at <= timezone.now():
        begun = Attempt.objects.filter(pk__in=duel.sides.values("attempt"), version__gt=0)
        for attempt in begun.select_for_update().filter(finished=False):
            finish(attempt, game_of(attempt, best=True))
    decide(duel)
