from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from common.jobs.leases import MAX_TRIES
from events import dealing, entrants, hosting, tasks
from events.models import Audience, Entrant, Event
from games.models import Challenge
from games.schedule import update_hours
from leaderboards.models import Submission
from tests.support.api import Api
from tests.support.events import (
    close_event,
    deal_rounds,
    event_board,
    join,
    make_event,
    open_event,
    play_round,
    round_of,
    settle,
    standing,
)
from tests.support.league import in_parallel

pytestmark = pytest.mark.django_db
NEW = {"name": "Club night", "rulesets": ["all-in-a-row"], "minutes": 30}


def control(player, event, action, body=None, **options):
    return player.post(f"/events/{event['id']}/{action}", body, **options)


def fresh(player, event, **options):
    return player.get(f"/events/{event['id']}", **options)


def test_an_event_is_dealt_from_secret_seeds_and_then_waits(player):
    event = player.post("/events", NEW | {"rulesets": ["all-in-a-row"] * 2, "difficulty": "easy"})
    assert event["status"] == "preparing"
    assert control(player, event, "start", expect=409)["code"] == "event_preparing"
    for _ in range(2):
        tasks.deal_rounds()
    event = fresh(player, event)
    assert (event["status"], event["opens_at"], event["me"]) == ("waiting", None, None)
    assert [(each["challenge"], each["par"]) for each in event["rounds"]] == [(None, None)] * 2
    rounds = list(Challenge.objects.order_by("round"))
    assert [each["commitment"] for each in event["rounds"]] == [each.commitment for each in rounds]
    assert [(each.deal.par_proven, each.deal.difficulty) for each in rounds] == [(True, "easy")] * 2


def test_a_long_event_takes_turns_with_others_at_the_solver(api, player):
    player.post("/events", NEW | {"rulesets": ["all-in-a-row"] * 20})
    short = player.post("/events", NEW)
    for _ in range(2):
        tasks.deal_rounds()
    assert fresh(player, short)["status"] == "waiting"


def test_an_event_that_cannot_be_dealt_is_cancelled(player, clock, monkeypatch):
    monkeypatch.setattr(dealing, "pick_daily_deal", lambda *_: 1 / 0)
    event = player.post("/events", NEW)
    for _ in range(MAX_TRIES + 1):
        tasks.deal_rounds()
        clock.shift(3)
    assert fresh(player, event)["status"] == "cancelled"


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"minutes": -5}, "minutes"),
        ({"minutes": 0}, "minutes"),
        ({"minutes": 31 * 24 * 60 + 1}, "minutes"),
        ({"opens_at": "2020-01-01T19:00:00Z"}, "opens_at"),
        ({"opens_at": "2099-03-19T19:00:00"}, "opens_at"),
        ({"opens_at": "9999-12-31T23:59:00-12:00"}, "opens_at"),
        ({"opens_at": "2101-01-01T00:00:00Z"}, "opens_at"),
        ({"rulesets": []}, "rulesets"),
        ({"rulesets": ["accordion"] * 21}, "rulesets"),
        ({"rulesets": ["accordion", "snap"]}, "rulesets.1"),
        ({"name": "x" * 61}, "name"),
        ({"name": "red\x1b[31m"}, "name"),
        ({"tie_break": "luck"}, "tie_break"),
        ({"player_minutes": 31}, "player_minutes"),
    ],
)
def test_bad_input_names_its_field(player, clock, change, field):
    assert list(player.post("/events", NEW | change, expect=400)["fields"]) == [field]
    assert not Event.objects.exists()


def test_the_same_key_makes_one_event_and_adds_time_once(player):
    def twice(path, body):
        return [player.send("POST", path, body, {"Idempotency-Key": path}).json() for _ in range(2)]

    event, again = twice("/events", NEW)
    twice(f"/events/{event['id']}/extend", {"minutes": 5})
    assert (again["id"], fresh(player, event)["minutes"]) == (event["id"], 35)


def test_stored_times_open_and_close_it_with_no_worker_running(api, player, clock):
    opens_at, entrant = timezone.now().replace(microsecond=0) + timedelta(hours=1), api.guest()
    event = make_event(player, entrant, opens_at=opens_at.isoformat())
    update_hours()  # the dailies follow the time zone, and rounds must not
    challenge = round_of(event)
    clock.move_to(opens_at - timedelta(milliseconds=1), tick=False)
    entrant.post(f"/challenges/{challenge}/attempts", expect=404)
    clock.move_to(opens_at, tick=False)
    assert fresh(entrant, event)["rounds"][0]["challenge"] == challenge.slug
    attempt = entrant.start(challenge)
    clock.shift(timedelta(minutes=30, milliseconds=-1))
    attempt = entrant.play(attempt, challenge.deal.line[:1])
    clock.shift(timedelta(milliseconds=1))
    late = {"version": 1, "move": challenge.deal.line[1]}
    assert (
        entrant.post(f"/attempts/{attempt['id']}/moves", late, expect=409)["code"]
        == "challenge_closed"
    )
    assert (fresh(entrant, event)["status"], fresh(entrant, event)["final"]) == ("closed", False)
    assert join(api.guest(), event, expect=409)["code"] == "event_closed"

    clock.shift(timedelta(days=3))
    settle()
    assert standing(player, event, "scores", "milliseconds") == [(entrant.id, 1, [51], 1_799_999)]
    assert fresh(entrant, event)["final"]


def test_no_round_opens_before_all_are_dealt(player, clock):
    soon = (timezone.now() + timedelta(seconds=5)).isoformat()
    event = player.post("/events", NEW | {"rulesets": ["all-in-a-row"] * 2, "opens_at": soon})
    tasks.deal_rounds()
    clock.shift(10)
    player.get(f"/challenges/{round_of(event)}", expect=404)
    deal_rounds()
    assert fresh(player, event)["status"] == "open"


def test_a_players_own_clock_runs_from_their_first_round(api, player, clock):
    early, late = api.guest(), api.guest()
    event = make_event(player, early, late, rulesets=["all-in-a-row"] * 2, player_minutes=10)
    event = open_event(player, event, clock)
    attempt = play_round(early, event, 50, finish=False)
    deadline = timezone.now() + timedelta(minutes=10)
    assert datetime.fromisoformat(attempt["closes_at"]) == deadline
    assert fresh(early, event)["me"]["closes_at"] == attempt["closes_at"]

    clock.move_to(deadline, tick=False)
    early.post(f"/attempts/{attempt['id']}/undo", {"version": 2}, expect=409)
    assert early.post(f"/challenges/{round_of(event, 2)}/attempts", expect=409)["code"] == "time_up"
    settle()
    assert standing(player, event, "scores")[0] == (early.id, 1, [50, 52])
    clock.shift(timedelta(minutes=15))
    assert late.start(round_of(event))["closes_at"] == event["closes_at"]


def test_only_the_host_has_the_controls(api, player, clock):
    entrant = api.guest()
    event = make_event(player, entrant)
    requests = [("POST", f"/{action}") for action in ("start", "end", "extend", "cancel")]
    requests += [
        ("PATCH", ""),
        *((method, f"/entrants/{entrant.id}") for method in ("DELETE", "PUT")),
    ]
    for method, tail in requests:
        refusal = entrant.call(method, f"/events/{event['id']}{tail}", {}, expect=403)
        assert refusal["code"] == "not_host"


def test_starting_and_ending_twice_is_doing_it_once(player, clock):
    event = make_event(player, opens_at=(timezone.now() + timedelta(days=1)).isoformat())
    assert control(player, event, "end", expect=409)["code"] == "event_not_open"
    event = open_event(player, event, clock)
    assert event["status"] == "open"
    assert control(player, event, "start")["opens_at"] == event["opens_at"]
    clock.shift(5)
    ended = control(player, event, "end")
    clock.shift(5)
    assert control(player, event, "end")["closes_at"] == ended["closes_at"]
    for action, body in (("start", None), ("extend", {"minutes": 1}), ("cancel", None)):
        assert control(player, event, action, body, expect=409)["code"] == "event_closed"


def test_added_time_reaches_games_under_way(api, player, clock):
    entrant = api.guest()
    event = open_event(player, make_event(player, entrant), clock)
    attempt = entrant.start(round_of(event))
    control(player, event, "extend", {"minutes": 5})
    assert (
        "minutes"
        in control(player, event, "extend", {"minutes": 31 * 24 * 60}, expect=400)["fields"]
    )
    clock.shift(timedelta(minutes=34))
    settle()
    assert entrant.play(attempt, round_of(event).deal.line[:1])["ranked"]


def test_a_host_plays_only_by_joining(player, clock):
    event = open_event(player, make_event(player), clock)
    assert (
        player.post(f"/challenges/{round_of(event)}/attempts", expect=403)["code"] == "not_entered"
    )
    player.patch(f"/events/{event['id']}", {"locked": True})
    join(player, event)
    assert player.start(round_of(event))["ranked"]


def test_entry_can_be_locked_and_bots_need_leave(api, player):
    early, bot = api.guest(), api.register("otter", bot=True)
    event = make_event(player, early)
    assert join(bot, event, expect=403)["code"] == "bots_not_allowed"
    player.patch(f"/events/{event['id']}", {"locked": True})
    assert join(api.guest(), event, expect=409)["code"] == "event_locked"
    assert join(early, event)["entrants"] == 1
    welcoming = make_event(player, bot, allows_bots=True)
    assert standing(player, welcoming, "bot") == [(bot.id, 1, True)]


def test_a_removal_can_be_undone(api, player, clock):
    troll, other = api.guest(), api.guest()
    event = open_event(player, make_event(player, troll, other), clock)
    play_round(troll, event, 50)
    settle()
    path = f"/events/{event['id']}/entrants"
    player.delete(f"{path}/{troll.id}")
    assert standing(other, event) == [(other.id, 1)]
    assert [len(each.get(path)["results"]) for each in (player, other)] == [2, 1]
    assert join(troll, event, expect=403)["code"] == "removed"
    assert fresh(troll, event, expect=403)["code"] == "removed"
    player.call("PUT", f"{path}/{troll.id}")
    assert standing(troll, event, "scores") == [(troll.id, 1, [50]), (other.id, 2, [52])]


@pytest.mark.parametrize("opened", [False, True])
def test_a_cancelled_event_has_no_result(api, player, clock, opened):
    entrant = api.guest()
    event = make_event(
        player, entrant, opens_at=(timezone.now() + timedelta(minutes=1)).isoformat()
    )
    challenge = round_of(event)
    if opened:
        clock.shift(70)
        play_round(entrant, event, 50)
    for _ in range(2):
        assert control(player, event, "cancel")["status"] == "cancelled"
    clock.shift(70)
    settle()
    assert (event_board(entrant, event)["count"], standing(entrant, event)) == (0, [])
    assert entrant.get(f"/events/{event['id']}/export", expect=409)["code"] == "event_cancelled"
    assert not Submission.objects.exclude(division="").exists()
    entrant.get(f"/challenges/{challenge}", expect=200 if opened else 404)


def test_one_never_started_is_cancelled_after_thirty_days(player, clock):
    event, statuses = make_event(player), []
    for days in (29, 1):
        clock.shift(timedelta(days=days))
        tasks.cancel_forgotten()
        statuses.append(fresh(player, event)["status"])
    assert statuses == ["waiting", "cancelled"]


def test_when_the_host_goes_the_earliest_entrant_takes_over(api, player):
    first, second = api.guest(), api.guest()
    event = make_event(player, player, first, second)
    player.delete("/me")
    assert (fresh(second, event)["host"]["id"], fresh(second, event)["entrants"]) == (first.id, 2)
    control(first, event, "start")


def test_a_groups_event_is_for_its_members_and_outlives_it(api, player):
    member, bystander, outsider = api.guest(), api.guest(), api.guest()
    group = player.post("/groups", {"name": "Class 5"})
    for each in (member, bystander):
        each.post("/groups/join", {"invite": group["invite"]})
    outsider.post("/events", NEW | {"group": group["id"]}, expect=404)
    event = make_event(player, member, group=group["id"])
    assert [each["id"] for each in bystander.get("/events")["results"]] == [event["id"]]
    join(outsider, event, expect=404)
    api.post("/events/preview", {"code": event["code"]}, expect=404)

    player.delete(f"/groups/{group['id']}")
    assert fresh(member, event)["group"] is None
    for each in (bystander, outsider):
        join(each, event, expect=404)


def test_a_newcomer_types_the_code_as_it_comes_and_gives_a_name(api, player):
    event = make_event(player)
    Event.objects.update(code="BCKM3HTX")
    for typed in ("bckm-3htx", " BCKM 3HTX ", "вскм3нтх", "ＢＣＫＭ３ＨＴＸ"):
        assert api.post("/events/preview", {"code": typed})["name"] == "Club night"
    newcomer = Api(api.http, api.post("/players", {"name": "Otter", "guest": True}))
    api.post("/players", {"name": "otter", "guest": True}, expect=409)
    join(newcomer, {"code": "bckm 3htx"})
    assert newcomer.patch("/me", {"name": "Heron", "guest": True})["guest"]
    assert event_board(player, event)["results"][0]["player"]["name"] == "Heron"
    assert player.get(f"/events/{event['id']}/invitation")["url"].endswith("/e#BCKM3HTX")


def test_codes_cannot_be_guessed_but_a_class_can_join(api, player, lower):
    event = make_event(player)
    lower("WRONG_CODES", "2/minute")
    for _ in range(3):
        join(api.guest(), event)
    join(player, {"code": "BBBBBBBB"}, expect=404)
    api.guest().post("/events/preview", {"code": "CCCCCCCC"}, expect=404)
    join(api.guest(), event, expect=429)


def test_nobody_can_fill_the_solvers_queue(api, player, lower, monkeypatch):
    monkeypatch.setattr(hosting, "MAX_HOSTED", 2)
    lower("ROUNDS", "4/minute")
    lower("ADDRESS_ROUNDS", "6/minute")
    first, _ = (player.post("/events", NEW) for _ in range(2))
    assert player.post("/events", NEW, expect=409)["code"] == "too_many_events"
    control(player, first, "cancel")
    three = NEW | {"rulesets": ["accordion"] * 3}
    player.post("/events", three, expect=429)
    api.guest().post("/events", three, expect=201)
    api.guest().post("/events", three, expect=429)


@pytest.mark.django_db(transaction=True)
def test_joining_at_once_keeps_to_the_limit(api, player, monkeypatch):
    monkeypatch.setattr(entrants, "MAX_ENTRANTS", 3)
    event, guests = make_event(player), [api.guest() for _ in range(4)]
    body = {"code": event["code"]}
    replies = in_parallel(*(lambda g=g: g.send("POST", "/events/join", body) for g in guests * 2))
    assert sorted(reply.status_code for reply in replies) == [200] * 6 + [409] * 2
    assert Entrant.objects.count() == event_board(player, event)["count"] == 3


def test_a_weekly_event_keeps_its_local_time_and_skips_weeks_missed(api, settings, clock):
    settings.TIME_ZONE = "Europe/Berlin"
    opens_at = datetime.fromisoformat("2099-03-24T19:00+01:00")
    hosting.create_event(**NEW, opens_at=opens_at, audience=Audience.PUBLIC, repeats_weekly=True)
    for moment in (opens_at, opens_at + timedelta(days=16)):
        deal_rounds()
        clock.move_to(moment + timedelta(seconds=1))
        settle()
    listed = api.get("/events")["results"]
    assert [(each["opens_at"], each["repeats_weekly"]) for each in listed] == [
        ("2099-04-14T17:00:00Z", True),
        ("2099-03-31T17:00:00Z", False),
        ("2099-03-24T18:00:00Z", False),
    ]


def test_the_list_has_mine_and_public_ones_a_page_at_a_time(api, player, clock):
    public = hosting.create_event(**NEW, audience=Audience.PUBLIC)
    make_event(api.guest())
    joined, over = make_event(api.guest(), player), make_event(player)
    close_event(player, open_event(player, over, clock), clock)

    def ids(page):
        return [each["id"] for each in page["results"]]

    first = player.get("/events?limit=2")
    assert ids(first) + ids(player.get(first["next"])) == [over["id"], joined["id"], str(public.pk)]
    assert ids(player.get("/events?current=true")) == [joined["id"], str(public.pk)]
    assert ids(api.get("/events")) == [str(public.pk)]


def test_an_early_start_does_not_move_the_series(api, clock):
    opens_at = datetime.fromisoformat("2099-03-24T19:00Z")
    event = hosting.create_event(
        **NEW, opens_at=opens_at, audience=Audience.PUBLIC, repeats_weekly=True
    )
    deal_rounds()
    hosting.start_event(event)
    clock.shift(5)
    settle()
    assert api.get("/events")["results"][0]["opens_at"] == "2099-03-31T19:00:00Z"


def test_no_entrant_inherits_a_public_event(api, player):
    event = hosting.create_event(**NEW, audience=Audience.PUBLIC, host_id=player.id)
    join(api.guest(), {"code": event.code})
    player.delete("/me")
    assert api.get(f"/events/{event.pk}")["host"] is None


def test_a_guest_who_signs_in_keeps_their_events(api, player, clock):
    account, host = api.register("otter"), api.guest()
    hosted, played = make_event(player, player), open_event(host, make_event(host, player), clock)
    play_round(player, played, 50)
    assert account.post("/events/preview", {"code": hosted["code"]})["id"] is None
    credentials = {"name": "otter", "password": "correct horse battery"}
    api.post("/tokens", credentials | {"guest_token": player.player["token"]})
    assert account.post("/events/preview", {"code": hosted["code"]})["id"] == hosted["id"]
    assert (fresh(account, hosted)["host"]["id"], standing(account, hosted)) == (
        account.id,
        [(account.id, 1)],
    )
    assert standing(host, played) == [(player.id, 1)]
