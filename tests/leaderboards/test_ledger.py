from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.db.models import F
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from accounts.changes import change_player
from accounts.deletion import delete_player
from games.models import Challenge
from leaderboards.boards.day import day_board
from leaderboards.boards.paging import every_row, top_page
from leaderboards.boards.profiles import profile_of
from leaderboards.boards.standings import standings
from leaderboards.models import Board, PointsCount, Standing, Submission, Table
from leaderboards.ranking import ledger
from leaderboards.ranking.periods import TableKey
from leaderboards.ranking.rebuild import rebuild_boards
from leaderboards.results import moderation
from play.transcripts import submit_transcript
from players.models import Player
from players.registration import create_guest
from tests.support.league import add_results, in_parallel, make_challenge, moves_scoring, work

pytestmark = pytest.mark.django_db

FLAGS = ["is_hidden", "is_banned", "is_bot"]
# Days from the clock's Wednesday: the same day, its week, its month, and the month before.
SCHEDULE = [("all-in-a-row", 0), ("accordion", 0), ("all-in-a-row", -1), ("all-in-a-row", -20)]
PERIODS = {"2099-W12": {0, 1, 2}, "2099-03": {0, 1, 2}, "2099-02": {3}, "all": {0, 1, 2, 3}}
FIRST_PAR = 6

seats, games = st.integers(0, 4), st.integers(0, len(SCHEDULE) - 1)


@dataclass
class Played:
    pk: int
    score: int
    checked: bool = False
    void: bool = False


def naive_ranks(values):
    return {
        who: (1 + sum(v < value for v in values.values()), value) for who, value in values.items()
    }


class League(RuleBasedStateMachine):
    """Keeps its own account of what was done, and recounts every board from that alone."""

    def __init__(self, clock):
        super().__init__()
        self.clock, self.savepoint = clock, transaction.savepoint()
        self.challenges = list(Challenge.objects.order_by("id"))
        self.players = [create_guest() for _ in range(5)]
        self.results, self.void_games = {}, set()
        self.pars = [FIRST_PAR] * len(SCHEDULE)

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @rule(entries=st.lists(st.tuples(seats, games, st.integers(3, 8)), min_size=1, max_size=6))
    def submit(self, entries):
        for seat, game, score in entries:
            if (seat, game) not in self.results:
                challenge = self.challenges[game]
                self.clock.move_to(challenge.opens_at + timedelta(hours=1))
                result = submit_transcript(
                    self.players[seat], challenge, moves_scoring(challenge, score)
                )
                self.results[seat, game] = Played(result.pk, score)

    @rule()
    def verify(self):
        work()
        for (_, game), played in self.results.items():
            if not played.void:
                played.checked = True
                self.pars[game] = min(self.pars[game], played.score)

    @rule(choice=st.randoms(use_true_random=False))
    def void_or_restore(self, choice):
        if self.results:
            played = choice.choice(list(self.results.values()))
            action = moderation.restore_result if played.void else moderation.void_result
            action(Submission.objects.get(pk=played.pk))
            played.void = not played.void

    @rule(seat=seats, flag=st.sampled_from(FLAGS))
    def toggle(self, seat, flag):
        player = self.players[seat]
        change_player(player, **{flag: not getattr(player, flag)})

    @rule(game=games)
    def void_or_restore_challenge(self, game):
        self.void_games ^= {game}
        moderation.set_challenge_void(self.challenges[game], game in self.void_games)
        self.verify()

    @rule(seat=seats)
    def delete(self, seat):
        delete_player(self.players[seat])
        self.players[seat] = create_guest()
        self.results = {key: played for key, played in self.results.items() if key[0] != seat}

    def listed(self, division):
        for (seat, game), played in self.results.items():
            player = self.players[seat]
            counts = played.checked and not played.void and game not in self.void_games
            if counts and player.is_listed and player.is_bot == (division == "bots"):
                yield player.pk, game, played.score

    def points(self, game, score):
        return round(100 * 0.9 ** (score - self.pars[game]))

    @invariant()
    def every_board_equals_a_recount(self):
        self.clock.move_to(self.challenges[0].opens_at + timedelta(hours=2))
        for division in ("people", "bots"):
            listed = list(self.listed(division))
            for index, challenge in enumerate(self.challenges):
                scores = {who: score for who, game, score in listed if game == index}
                board, _ = day_board(challenge.slug, division, None)
                rows = {
                    row["player"]["id"]: (row["rank"], row["score"]) for row in every_row(board)
                }
                assert (rows, board.histogram) == (naive_ranks(scores), Counter(scores.values()))
            for period, included in PERIODS.items():
                self.check_table(TableKey(period, "overall", division), listed, included)
                self.check_table(TableKey(period, "accordion", division), listed, included & {1})

    def check_table(self, key, listed, included):
        totals = Counter()
        for who, game, score in listed:
            if game in included:
                totals[who] -= self.points(game, score)
        expected, (board, _) = naive_ranks(totals), standings(key, None)
        rows = {row["player"]["id"]: (row["rank"], -row["points"]) for row in every_row(board)}
        assert (rows, board.count) == (expected, len(totals))
        assert all(board.place([value])[0] + 1 == rank for rank, value in expected.values())

    @rule()
    def check_streaks_and_rebuild(self):
        for seat, player in enumerate(self.players):
            played = {
                game for (s, game), each in self.results.items() if s == seat and not each.void
            }
            assert profile_of(player).current_streak == bool(played & {0, 1}) + (2 in played)
        assert rebuild_boards(keep=False) == []


def test_random_changes_keep_every_board_equal_to_a_recount(clock):
    for ruleset, days_ahead in SCHEDULE:
        challenge = make_challenge(ruleset, days_ahead, par=FIRST_PAR, floor=0)
        assert challenge.deal.par == FIRST_PAR
    options = settings(max_examples=15, stateful_step_count=25)
    run_state_machine_as_test(lambda: League(clock), settings=options)


def test_banning_restoring_and_deleting_the_leader(api):
    challenge, leader, second = make_challenge(), api.guest(), api.guest()
    group = second.post("/groups", {"name": "Pair"})
    leader.post("/groups/join", {"invite": group["invite"]})
    for player, score in ((leader, 0), (second, 2)):
        player.submit(challenge, moves_scoring(challenge, score))
    work()

    def seen_by_second():
        paths = [f"/challenges/{challenge}/leaderboard?", "/standings?", "/standings?period=all&"]
        pages = [second.get(path + only) for path in paths for only in ("", f"group={group['id']}")]
        assert sum(pages[0]["histogram"].values()) == pages[0]["count"]
        [agreed] = {(page["count"], len(page["results"]), page["me"]["rank"]) for page in pages}
        return agreed

    assert seen_by_second() == (2, 2, 2)
    change_player(Player.objects.get(pk=leader.id), is_banned=True)
    assert seen_by_second() == (1, 1, 1)
    change_player(Player.objects.get(pk=leader.id), is_banned=False)
    assert seen_by_second() == (2, 2, 2)
    leader.delete("/me")
    assert seen_by_second() == (1, 1, 1)


@pytest.mark.parametrize(
    ("damage", "report"),
    [
        (lambda: Board.objects.update(histogram={"1": 9}), "Board"),
        (lambda: Board.objects.all().delete(), "Board"),
        (lambda: Submission.objects.update(points=1), "Result"),
        (lambda: Standing.objects.update(points=F("points") + 1), "Standings"),
        (lambda: PointsCount.objects.update(players=9, slot=F("slot") + 9000), "Standings"),
        (lambda: Table.objects.all().delete(), "Standings"),
    ],
)
def test_the_rebuild_command_reports_and_repairs(api, capsys, damage, report):
    challenge = make_challenge()
    add_results(challenge, [1, 3, 3])
    sound = api.board(challenge), api.get("/standings")
    damage()
    top_page.cache_clear()
    assert (api.board(challenge), api.get("/standings")) != sound  # and the wrong pages are cached
    for _ in range(2):  # checking changes nothing
        with pytest.raises(CommandError, match="Differences"):
            call_command("rebuild_boards", check=True)
    assert capsys.readouterr().out.startswith(report)

    call_command("rebuild_boards")
    call_command("rebuild_boards", check=True)
    assert (api.board(challenge), api.get("/standings")) == sound


@pytest.mark.django_db(transaction=True)
def test_checking_the_boards_waits_for_no_writer():
    add_results(make_challenge(), [1, 3])
    Submission.objects.update(points=1)
    with ledger.exclusive():
        [differences] = in_parallel(lambda: rebuild_boards(keep=False))
    assert differences[0].startswith("Result")
