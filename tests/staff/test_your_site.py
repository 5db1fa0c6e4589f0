"""The organiser's own site: who may frame the game, header links and a stylesheet."""

import pytest

from league.models import MAX_STYLESHEET
from league.settings import change_league, current
from staff.models import Action

pytestmark = pytest.mark.django_db

CSS = '@media (width < 500px) { .brand::after { content: "</style>ё" } }'


def ancestors(response):
    return response["Content-Security-Policy"].partition("frame-ancestors ")[2].split()


def test_only_the_frames_own_address_is_open_and_only_to_listed_sites(administrator, client):
    assert ancestors(client.get("/embed/play/")) == ["'self'"]
    typed = "HTTPS://Club.Example:443/news?a=1\n\n http://intranet:81 \nhttps://пасьянс.рф"
    save = administrator.open_form("site/", "Save")
    assert "is saved" in save(sites=f"{typed}\nhttps://club.example")
    assert "This changed after you opened" in save(sites="")
    sites = ["https://club.example", "http://intranet:81", "https://xn--80a0aejb8dva.xn--p1ai"]

    for address in ("/embed/play/", "/embed/play/result/7"):
        framed = client.get(address)
        assert ancestors(framed) == ["'self'", *sites]
        assert "X-Frame-Options" not in framed
    for address in ("/", "/account", "/signin", "/embed/player"):
        assert ancestors(client.get(address)) == ["'none'"]
    assert administrator.get("/admin/site/")["X-Frame-Options"] == "DENY"
    script = client.get("/embed.js")
    assert (sites[1] in script.text, script["Cache-Control"]) == (True, "no-cache")
    assert Action.objects.filter(category="league").count() == 1


@pytest.mark.parametrize(
    ("field", "text", "reason"),
    [
        *(
            ("sites", site, "is not the address of one site")
            for site in [
                *("example.org", "*", "https://*.example.org", "ftp://example.org", "https://"),
                *("https://a.org; script-src *", "https://a.org/ https://b.org", "https://a.org:x"),
                *("https://a..org", "https://[::1", "https://a{socket}.org"),
            ]
        ),
        ("sites", "\n".join(f"https://{n}.org" for n in range(21)), "20 at most"),
        ("links", "https://example.org", "needs words"),
        ("links", "Forum /forum", "needs words"),
        ("links", "Forum javascript:alert(1)", "needs words"),
        ("links", f"{'W' * 31} https://example.org", "30"),
        ("stylesheet", "a" * (MAX_STYLESHEET + 1), "at most"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_is_refused_with_its_cause(administrator, field, text, reason):
    assert reason in administrator.send("site/", **{field: text})
    assert not getattr(current(), field)


def test_links_and_the_stylesheet_reach_players_pages_and_never_the_admin(
    administrator, client, api
):
    administrator.send("site/", links="Our <b>forum</b>  https://example.org/forum", stylesheet=CSS)
    league = api.get("/league")
    assert league["links"] == [{"label": "Our <b>forum</b>", "url": "https://example.org/forum"}]
    assert "Our <b>forum</b> https://example.org/forum" in administrator.read("site/")
    link = f'<link rel="stylesheet" href="{league["stylesheet"]}">'
    for address in ("/", "/embed/play/", "/embed/standings"):
        assert link in client.get(address).text
    assert "league.css?" not in administrator.get("/admin/").text + client.get("/admin/login/").text

    sheet = client.get(league["stylesheet"])
    assert (sheet.text, sheet["Content-Type"]) == (CSS, "text/css; charset=utf-8")
    assert "immutable" in sheet["Cache-Control"]
    change_league(stylesheet="a {}")
    assert api.get("/league")["stylesheet"] != league["stylesheet"]
    assert client.get(league["stylesheet"])["Cache-Control"] == "no-cache"
