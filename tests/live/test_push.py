"""Each topic on the real service, with and without Redis."""

from tests.live.sockets import enter, move, open_race, shows, socket_to, waiting_race


def test_a_race_is_followed_from_its_lobby_to_a_rivals_move(service):
    host, rival = service.api().guest(), service.api().guest()
    race = waiting_race(host)
    topic = f"events/{race['id']}"
    with socket_to(service) as socket:
        assert socket.subscribe(topic, host) == host.get(f"/{topic}/progress")
        rival.post("/events/join", {"code": race["code"]})
        socket.until(lambda state: state["entrants"] == 2)
        host.post(f"/{topic}/start")
        socket.until(lambda state: state["status"] == "open")
        attempt = move(rival, enter(rival, host.get(f"/{topic}")))
        assert socket.until(shows(rival, attempt)) == host.get(f"/{topic}/progress")
