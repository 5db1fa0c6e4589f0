"""Who may watch what: the same as by REST, on subscribing and afterwards."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from api.live.access import Viewer, admit, no_longer_admitted
from common.problems import Problem, TooFast
from events.models import Event
from games.models import Deal
from leaderboards.models import Submission
from league.settings import change_league
from play.tasks import settle_duels
from players.models import Token
from tests.support.events import close_event, make_event, open_event, play_round, round_of
from tests.support.league import make_challenge, work

pytestmark = pytest.mark.django_db
ADDRESS = "192.0.2.1"


def subscribe(name, caller):
    return admit(name, caller.player and caller.player["token"], ADDRESS)


def is_admitted(name, caller):
    try:
        subscribe(name, caller)
    except Problem:
        return False
    return True


def viewer_of(caller):
    return Viewer(Token.objects.get(player=caller.id).pk, caller.id) if caller.player else Viewer()


@pytest.mark.parametrize("audience", ["link", "group", "public"])
@pytest.mark.parametrize("is_over", [False, True])
def test_both_checks_agree_with_rest_on_every_topic(api, clock, audience, is_over):
    host, entrant, member, removed, outsider = (api.guest() for _ in range(5))
    group = host.post("/groups", {"name": "Class"})
    for player in (entrant, member, removed):
        player.post("/groups/join", {"invite": group["invite"]})
    settings = {"group": group["id"]} if audience == "group" else {}
    event = open_event(host, make_event(host, entrant, removed, **settings), clock)
    Event.objects.update(audience=audience)
    result = play_round(entrant, event, 40)
    host.delete(f"/events/{event['id']}/entrants/{removed.id}")
    if is_over:
        close_event(host, event, clock)

    callers = {viewer_of(each): each for each in (api, host, entrant, member, removed, outsider)}
    for name in (
        f"events/{event['id']}",
        f"challenges/{round_of(event).slug}",
        f"challenges/{make_challenge().slug}",
        f"submissions/{result['id']}",
        f"groups/{group['id']}",
        "standings",
    ):
        by_rest = {who for who, each in callers.items() if each.send("GET", f"/{name}").is_success}
        assert {who for who, each in callers.items() if is_admitted(name, each)} == by_rest, name
        topic, _ = subscribe(name, entrant)
        assert no_longer_admitted({topic: callers}) == {topic: callers.keys() - by_rest}, name


def test_both_checks_show_a_duels_result_to_the_rival_who_has_finished(api, player):
    def finish(who, attempt):
        result = who.finish(who.play(attempt, attempt["legal_moves"][:1]))
        work(Deal, Submission)
        settle_duels()
        return result

    finished, playing, outsider = (api.guest() for _ in range(3))
    result = finish(player, player.post("/attempts", {"ruleset": "all-in-a-row", "number": 1}))
    link = {"code": player.post("/duels", {"submission": result["id"]})["code"]}
    playing.post("/duels/join", link)
    finish(finished, finished.post("/duels/join", link)["attempt"])

    topic, rival = subscribe(f"submissions/{result['id']}", finished)
    others = {viewer_of(each) for each in (playing, outsider, api)}
    assert no_longer_admitted({topic: {rival, *others}}) == {topic: others}


def test_checking_again_takes_as_many_statements_for_twelve_watchers_as_for_two(api):
    host, *entrants = players = [api.guest() for _ in range(12)]
    name = f"events/{make_event(host, *entrants)['id']}"
    topic, viewers = subscribe(name, host)[0], [viewer_of(player) for player in players]

    def statements(count):
        with CaptureQueriesContext(connection) as queries:
            assert no_longer_admitted({topic: viewers[:count]}) == {topic: set()}
        return sum("league_league" not in query["sql"] for query in queries)  # cached by the clock

    assert statements(12) == statements(2) == 2


def test_a_league_for_members_only_has_no_anonymous_watchers(api, player):
    topic, anonymous = subscribe("standings", api)
    watching = {topic: [anonymous, viewer_of(player)]}
    assert no_longer_admitted(watching) == {topic: set()}
    change_league(joining="invitation", reading="members")
    assert no_longer_admitted(watching) == {topic: {anonymous}}
    assert [is_admitted("standings", each) for each in (api, player)] == [False, True]


def test_a_future_day_and_a_queue_without_a_token_are_not_found(api, player, clock):
    assert not is_admitted(f"challenges/{make_challenge(days_ahead=1).slug}", player)
    assert not is_admitted("races/queue", api)
    assert not is_admitted(f"players/{player.id}/queue", player)


@pytest.mark.parametrize(
    "name",
    ["", "events/", "events/1", "standings\n", "challenges/\0", f"submissions/{'9' * 30}", "☃"],
)
def test_a_name_that_is_no_topic_is_not_found(player, name):
    with pytest.raises(Problem) as refusal:
        subscribe(name, player)
    assert refusal.value.code == "not_found"


def test_subscribing_counts_as_a_request(api, player, lower):
    lower("PLAYER_REQUESTS", "1/minute")
    subscribe("standings", player)
    with pytest.raises(TooFast):
        subscribe("standings", player)
