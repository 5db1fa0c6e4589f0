import io
from datetime import UTC, datetime

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, PngImagePlugin

from common.http import MAX_LOGO_BYTES
from common.problems import Problem
from games.models import Challenge, PausedRuleset
from games.schedule import update_hours
from league import logos
from league.colours import shades_of
from league.settings import change_league
from tests.support.league import make_challenge

pytestmark = pytest.mark.django_db


def picture(size, kind="PNG", **options):
    Image.new("RGB", size, "red").save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def test_a_league_that_nobody_has_set_up_is_open_and_public(api):
    shown = api.get("/league")
    assert (shown["name"], shown["joining"], shown["reading"]) == (
        "Patience League",
        "open",
        "public",
    )
    assert (shown["logo"], shown["colours"], shown["time_zone"]) == (None, None, "UTC")
    api.get("/league/logo", expect=404)


def test_a_league_for_members_must_be_by_invitation():
    with pytest.raises(ValidationError, match="by invitation"):
        change_league(reading="members")


def test_the_day_follows_the_chosen_zone_unless_the_variable_is_set(api, settings, clock):
    make_challenge(days_ahead=2)
    clock.shift(6 * 3600)
    change_league(time_zone="Asia/Tokyo")
    update_hours()
    assert (api.get("/league")["time_zone"], api.get("/calendar")["today"]) == (
        "Asia/Tokyo",
        "2099-03-19",
    )
    assert Challenge.objects.get().opens_at == datetime(2099, 3, 19, 15, tzinfo=UTC)
    settings.TIME_ZONE_IS_SET = True
    assert (api.get("/league")["time_zone"], api.get("/calendar")["today"]) == ("UTC", "2099-03-18")


def test_rulesets_come_in_the_organisers_order_and_say_which_are_used(api):
    for ruleset in ("accordion", "all-in-a-row"):
        make_challenge(ruleset)
    change_league(ruleset_order=["all-in-a-row", "withdrawn"])
    PausedRuleset.objects.create(ruleset="accordion-strict")
    rulesets = [(each["id"], each["active"]) for each in api.get("/rulesets")["results"]]
    assert rulesets[:3] == [
        ("all-in-a-row", True),
        ("accordion", True),
        ("accordion-strict", False),
    ]
    assert [each["ruleset"] for each in api.get("/challenges")["results"]] == [
        "all-in-a-row",
        "accordion",
    ]


def contrast(*colours):
    def luminance(colour):
        shares = [channel / 255 for channel in bytes.fromhex(colour[1:])]
        linear = [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
        return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@given(st.binary(min_size=3, max_size=3))
def test_text_is_readable_whatever_the_accent(colour):
    assert round(contrast("#767676", "#ffffff"), 2) == 4.54  # the grey that WCAG's guides quote
    shades = shades_of(f"#{colour.hex()}")
    assert contrast(shades["accent"], shades["on_accent"]) >= 4.5
    assert contrast(shades["light_theme"], "#e0e0e0") >= 4.5
    assert contrast(shades["dark_theme"], "#303030") >= 4.4


def test_a_logo_is_drawn_afresh_as_a_square(api):
    comment = PngImagePlugin.PngInfo()
    comment.add_text("Comment", "<script>")
    logos.set_logo(logos.as_square_png(picture((300, 100), pnginfo=comment) + b"<script>"))
    first = api.get("/league")["logo"]
    served = api.send("GET", first.removeprefix("/api/v1")).content
    assert b"script" not in served
    with Image.open(io.BytesIO(served)) as logo:
        assert (logo.size, logo.getpixel((256, 256)), logo.getpixel((256, 5))[3]) == (
            (512, 512),
            (255, 0, 0, 255),
            0,
        )
    logos.set_logo(logos.as_square_png(picture((64, 64), "JPEG")))
    change_league(name="Otters")
    assert api.get("/league")["logo"] not in (None, first)
    logos.set_logo(None)
    assert api.get("/league")["logo"] is None


@pytest.mark.parametrize(
    ("upload", "reason"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "PNG, JPEG"),
        (lambda: picture((300, 300), "JPEG")[:700], "whole"),
        (lambda: picture((5001, 5000)), "25 megapixels"),
        (lambda: picture((8, 8)) + bytes(MAX_LOGO_BYTES), "16 MB"),
    ],
)
def test_a_bad_logo_is_refused_with_the_reason(upload, reason):
    with pytest.raises(Problem, match=reason):
        logos.as_square_png(upload())
