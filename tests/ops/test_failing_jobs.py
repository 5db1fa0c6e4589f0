"""One failing row or step blocks no other, in any periodic job."""

from datetime import timedelta

import pytest
from django.db import OperationalError

from accounts import cleanup
from common.jobs.failures import for_batch, for_each, run_steps
from common.problems import Problem
from events import closing, hosting
from events.models import Event
from events.races import matching
from games.models import Attempt
from leaderboards.models import Standing, StandingsChange
from leaderboards.ranking import ledger
from leaderboards.ranking.periods import Periods
from play import finishing, tasks
from players.models import Player
from players.registration import create_guest, register
from tests.support.events import make_event, open_event, settle
from tests.support.league import add_results, make_challenge

pytestmark = pytest.mark.django_db


@pytest.fixture
def break_for(monkeypatch):
    """Makes a function fail whenever `is_bad` holds for its arguments."""

    def patch(owner, name, is_bad):
        real = getattr(owner, name)

        def faulty(*arguments, **options):
            if is_bad(*arguments):
                raise ValueError("broken")
            return real(*arguments, **options)

        monkeypatch.setattr(owner, name, faulty)

    return patch


def test_failing_rows_are_rolled_back_and_do_not_fill_the_limit(caplog):
    ids = [create_guest().pk for _ in range(6)]

    def hide(player):
        Player.objects.filter(pk=player.pk).update(is_hidden=True)
        if player.pk in ids[:3]:
            Player.objects.create(pk=player.pk)

    assert for_each(Player.objects.order_by("id"), hide, limit=2) == 2
    assert {each.pk for each in Player.objects.filter(is_hidden=True)} == set(ids[3:5])
    assert f"Failed on Player {ids[0]}" in caplog.text


def test_a_failing_batch_is_done_a_row_at_a_time():
    done = []
    assert for_batch("numbers", [1, 0, 2], lambda some: done.extend([2 // n for n in some])) == 2
    assert done == [2, 1]


def test_an_outage_ends_the_run():
    def away():
        raise OperationalError

    with pytest.raises(OperationalError):
        run_steps(away)


def test_events_become_final_though_matching_and_another_event_fail(player, clock, break_for):
    bad, good = (open_event(player, make_event(player), clock) for _ in range(2))
    for step in ("match_waiting_players", "make_house_moves"):
        break_for(tasks, step, lambda: True)
    for step in ("record_opening", "record_end"):
        break_for(closing, step, lambda event: str(event.pk) == bad["id"])
    clock.shift(3600)
    settle()
    assert str(Event.objects.get(is_final=True, is_announced=True).pk) == good["id"]


def test_one_queue_does_not_block_another(api, clock, break_for):
    for ruleset in ("accordion", "all-in-a-row"):
        api.guest().post("/races/queue", {"ruleset": ruleset})
    break_for(matching, "create_race", lambda _, ruleset: ruleset == "accordion")
    clock.shift(matching.WAIT_FOR_PEOPLE)
    tasks.run_events()
    assert list(Event.objects.get().rulesets) == ["all-in-a-row"]


def test_one_game_does_not_keep_others_open(api, clock, break_for):
    challenge, players = make_challenge(), [api.guest(), api.guest()]
    for player in players:
        player.play(player.start(challenge), challenge.deal.line[:1])
    break_for(finishing, "submit_game", lambda _, player_id, *__: player_id == players[0].id)
    clock.shift(timedelta(days=2))
    tasks.close_games()
    assert Attempt.objects.get(finished=True).player_id == players[1].id


def test_clean_ups_go_past_a_failing_row(player, clock, break_for):
    bad, _ = make_event(player), make_event(player)
    stuck, idle = create_guest(), create_guest()
    break_for(hosting, "cancel_event", lambda event: str(event.pk) == bad["id"])
    break_for(cleanup, "delete_player", lambda guest: guest != idle)
    clock.shift(timedelta(days=400))
    assert hosting.cancel_forgotten_events(limit=1) == 1
    cleanup.remove_idle(limit=1)
    assert list(Player.objects.filter(pk__in=[stuck.pk, idle.pk])) == [stuck]


def test_one_change_does_not_hold_up_the_standings(monkeypatch, break_for):
    monkeypatch.setattr(ledger, "FEW_CHANGES", 0)
    with monkeypatch.context() as patch:
        patch.setattr(ledger, "update_standings", lambda: None)
        bad, good = add_results(make_challenge(), [10, 20])
    break_for(Periods, "tables_for", lambda *facts: facts[-1] == bad.player_id)
    ledger.update_standings()
    assert {each.player_id for each in Standing.objects.all()} == {good.player_id}
    assert StandingsChange.objects.get().player_id == bad.player_id


@pytest.mark.parametrize("name", ["House Novic℮", "Hоuse Expert!", "house regular 2"])
def test_nobody_may_take_a_house_players_name(api, name):
    assert (
        api.post("/players", {"name": name, "guest": True}, expect=400)["code"] == "name_reserved"
    )
    with pytest.raises(Problem, match="house player"):
        register(name, "correct horse battery", by_staff=True)


def test_a_league_where_a_house_name_was_taken_recovers(player, clock):
    Player.objects.create_user("House Novic℮", is_guest=True)
    player.post("/races/queue", {"ruleset": "all-in-a-row"})
    clock.shift(matching.WAIT_FOR_PEOPLE)
    tasks.run_events()
    assert Event.objects.get().entrants.filter(player__is_house=True).count() == 3
