"""What the tests of several pages have in common."""

from urllib.parse import urlsplit

from tests.support.servers import wait_for

PASSWORD = "correct horse battery"


def finish_today(player, league, moves=1):
    line = league.lines["all-in-a-row"][:moves]
    path = f"/submissions/{player.submit(f'{league.today}-all-in-a-row', line)['id']}"
    wait_for(lambda: player.get(path)["rank"], seconds=120)


def host_event(host, *entrants, **settings):
    """Dealt and joined, but not started."""
    body = {"name": "Club night", "rulesets": ["all-in-a-row"], "minutes": 30, **settings}
    event = host.post("/events", body)
    for entrant in entrants:
        entrant.post("/events/join", {"code": event["code"]})
    return event_once(host, event["id"], status="waiting")


def event_once(player, event_id, **state):
    """The event, when it has come to that state."""
    path = f"/events/{event_id}"
    wait_for(lambda: state.items() <= player.get(path).items(), seconds=120, pause=0.2)
    return player.get(path)


def rewrite_replies(visitor, path, change):
    """Show one visitor a state that would disturb the other tests of a shared service."""

    def rewrite(route):
        response = route.fetch()
        reply = response.json()
        change(reply)
        route.fulfill(response=response, json=reply)

    visitor.page.route(lambda url: urlsplit(url).path == f"{visitor.base}/api/v1{path}", rewrite)


def double_click(locator, between):
    """With time between its clicks for the page to answer the first, as on a quick network."""
    locator.hover()
    mouse = locator.page.mouse
    for count in (1, 2):
        mouse.down(click_count=count)
        mouse.up(click_count=count)
        between()
