from datetime import timedelta

import pytest
from django.db import transaction

from accounts.changes import change_player
from events.models import Audience, Event
from games.models import PausedRuleset
from games.schedule import running_rulesets
from leaderboards.models import Submission
from leaderboards.results.moderation import restore_result, void_result
from leaderboards.tasks import close_days
from league.feed import record
from league.models import FeedEntry
from notifications import feed
from play.finishing import finish_overdue_games
from players.models import Player
from tests.support.events import close_event, make_event, open_event, play_round, settle
from tests.support.league import add_results, in_parallel, make_challenge, work

pytestmark = pytest.mark.django_db


def everything(reader, limit=2, query=""):
    page, entries = {"next": f"/feed?limit={limit}&{query}"}, []
    while (page := reader.get(page["next"]))["results"]:
        entries += page["results"]
    return entries


def types(reader):
    return [entry["type"] for entry in everything(reader)]


def test_a_reader_gets_each_result_once_and_then_waits_at_the_end(api):
    challenge = make_challenge()
    results = add_results(challenge, [3, 1, 3])
    entries = everything(api)
    assert [(e["type"], e["data"]["submission"], e["data"]["rank"]) for e in entries] == [
        ("result.ranked", result.pk, rank) for result, rank in zip(results, (2, 1, 2), strict=True)
    ]
    at_the_end = api.get("/feed")["next"]
    assert api.get(at_the_end) == {"results": [], "next": at_the_end}
    change_player(results[0].player, name="otter", is_bot=True)
    [later] = add_results(challenge, [5])
    assert [entry["data"]["submission"] for entry in api.get(at_the_end)["results"]] == [later.pk]


@pytest.mark.parametrize(
    "take_off",
    [
        lambda player: void_result(Submission.objects.get()),
        lambda player: change_player(Player.objects.get(), is_hidden=True),
        lambda player: player.delete("/me"),
    ],
)
def test_what_leaves_the_boards_is_withdrawn_and_its_name_goes(api, take_off):
    player = api.register("Otterly")
    player.submit(make_challenge(), [])
    work()
    assert "Otterly" in str(everything(api))
    take_off(player)
    assert types(api) == ["result.ranked", "result.withdrawn"]
    assert {(e["data"]["player"], e["data"]["score"]) for e in everything(api)} == {(None, None)}
    assert "Otterly" not in str(FeedEntry.objects.values())


def test_a_restored_result_is_ranked_again(api):
    [result] = add_results(make_challenge(), [3])
    void_result(result)
    restore_result(result)
    assert types(api) == ["result.ranked", "result.withdrawn", "result.ranked"]


def test_a_day_closes_once_after_its_last_result(api, player, clock):
    make_challenge(days_ahead=-5)
    challenge = make_challenge()
    player.play(player.start(challenge), challenge.deal.line[:1])
    close_days()
    clock.move_to(challenge.closes_at)
    close_days()
    assert types(api) == []
    finish_overdue_games(10)
    work()
    for _ in range(2):
        close_days()
    assert types(api) == ["result.ranked", "day.closed"]
    day = everything(api)[1]["data"]
    assert (day["date"], day["players"], day["podium"][0]["player"]["id"]) == (
        "2099-03-18",
        1,
        player.id,
    )


def test_a_day_opens_once_when_all_its_games_are_dealt(api, clock):
    for ruleset in running_rulesets():
        if ruleset.id not in ("all-in-a-row", "accordion"):
            PausedRuleset.objects.create(ruleset=ruleset.id)
    make_challenge(), make_challenge(days_ahead=1), make_challenge("accordion", days_ahead=1)
    assert not close_days()
    make_challenge("accordion")
    for hours in (0, 1, 11, 0):
        clock.shift(timedelta(hours=hours))
        close_days()
    today, tomorrow = everything(api)
    assert (today["type"], today["url"]) == ("day.opened", "http://testserver/day/2099-03-18")
    assert today["data"]["challenges"] == ["2099-03-18-accordion", "2099-03-18-all-in-a-row"]
    assert tomorrow["data"]["date"] == "2099-03-19"


def test_latest_passes_over_the_past_and_misses_nothing_after_it(api):
    assert api.get("/feed?cursor=latest")["next"].endswith("cursor=0")
    add_results(challenge := make_challenge(), [3, 1])
    start = api.get("/feed?cursor=latest&type=result.ranked")
    [later] = add_results(challenge, [5])
    void_result(later)
    [entry] = api.get(start["next"])["results"]
    assert (start["results"], entry["data"]["submission"]) == ([], later.pk)
    assert entry["url"] == f"http://testserver/board/{challenge.slug}"


@pytest.mark.parametrize("both", [",day.closed", "&type=day.closed"])
def test_a_filter_finds_its_types_at_once_however_much_lies_between(api, clock, monkeypatch, both):
    monkeypatch.setattr(feed, "_MOST_SKIPPED", 2)
    challenge = make_challenge()
    for _ in range(2):
        void_result(add_results(challenge, [3, 2, 1])[0])
    clock.move_to(challenge.closes_at)
    close_days()
    wanted = [each for each in everything(api) if each["type"] != "result.ranked"]
    assert len(wanted) == 3
    assert everything(api, limit=1, query=f"type=result.withdrawn{both}") == wanted


@pytest.mark.parametrize(
    ("query", "fault"), [("type=day", '"day" is not a valid choice'), ("cursor=last", "or latest")]
)
def test_a_wrong_type_or_cursor_is_named(api, query, fault):
    assert fault in api.get(f"/feed?{query}", expect=400)["detail"]


def test_an_event_is_in_the_feed_of_those_who_may_see_it(api, player, clock):
    for _ in range(3):
        event = open_event(player, make_event(player, player), clock)
        settle()
        play_round(player, event, 50)
        close_event(player, event, clock)
    assert types(player) == ["event.opened", "event.ended"] * 3
    assert types(api) == types(api.guest()) == []
    Event.objects.filter(pk=event["id"]).update(audience=Audience.PUBLIC)
    assert everything(api, limit=1) == everything(player)[-2:]
    assert [row["over_par"] for row in everything(api)[1]["data"]["podium"]] == [50]


@pytest.mark.django_db(transaction=True)
def test_a_cursor_skips_nothing_while_writers_overlap(monkeypatch):
    monkeypatch.setitem(
        feed.DESCRIBE, "day.closed", lambda entries, _: {e.pk: ("/", {}) for e in entries}
    )

    def write():
        for _ in range(15):
            with transaction.atomic():
                record([("day.closed", {})])
                Player.objects.count()  # others may commit before this one does

    def follow():
        seen, cursor = [], 0
        while cursor not in FeedEntry.objects.order_by("id").values_list("id", flat=True)[59:]:
            entries, cursor = feed.read(cursor, 50, None)
            seen += [entry["id"] for entry in entries]
        return seen

    seen, *_ = in_parallel(follow, *[write] * 4)
    assert seen == list(FeedEntry.objects.order_by("id").values_list("id", flat=True))


def test_a_long_run_of_others_entries_is_passed_over(api, player, clock, monkeypatch):
    monkeypatch.setattr(feed, "_MOST_SKIPPED", 2)
    close_event(player, open_event(player, make_event(player), clock), clock)
    [result] = add_results(make_challenge(), [3])
    skipped = api.get("/feed?limit=1")
    assert skipped["results"] == []
    assert api.get(skipped["next"])["results"][0]["data"]["submission"] == result.pk
