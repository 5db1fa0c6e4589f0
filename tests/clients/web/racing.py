"""What the tests of rounds and races have in common."""

import re

from playwright.sync_api import expect

from tests.support.servers import wait_for


def at_table(visitor):
    """Wait until the visitor is taken to a game, and give it."""
    game = visitor.game()
    visitor.wait_for_page()
    return game


def best_line(service, game):
    """The solver's moves, which no route tells while a round is open."""
    query = "SELECT line FROM games_deal d JOIN games_challenge c ON c.deal_id = d.id WHERE slug = "
    with service.database() as database:
        mark = "%s" if service.postgres else "?"
        return database.execute(query + mark, [game["challenge"]]).fetchone()[0].split()


def start(host, event):
    """Through the API, as soon as it is dealt. Gives the event once it is open."""
    path = f"/events/{event['id']}"
    wait_for(lambda: host.get(path)["status"] == "waiting", seconds=120, pause=0.2)
    host.post(f"{path}/start")
    wait_for(lambda: host.get(path)["status"] == "open", pause=0.2)
    return host.get(path)


def rival(visitor, player):
    return visitor.page.locator(".rivals li", has_text=player.player["name"])


def sees_rival_score(visitor, player, score):
    expect(rival(visitor, player).locator("b")).to_have_text(re.compile(rf"(^|\D){score}$"))


def stop_polling(visitor):
    """Tells `live.js` alone that the page is hidden, so it redraws but polls no topic."""
    hidden = "{get: () => new Error().stack.includes('/core/live.')}"
    visitor.page.evaluate(f"void Object.defineProperty(document, 'hidden', {hidden})")
