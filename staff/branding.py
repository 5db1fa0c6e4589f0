"""The league's name, logo and colour, as the admin's theme takes them."""

from typing import Any

from league.colours import Shades
from league.identity import league_json

# By the theme's weight: how much of the colour is mixed into white, or into black.
_TINTS = {"50": 8, "100": 18, "200": 36, "300": 64}
_SHADOWS = {"700": 85, "800": 70, "900": 55, "950": 35}


def branded(context: dict[str, Any]) -> dict[str, Any]:
    league = league_json()
    context |= {"site_title": league["name"], "site_header": league["name"]}
    if logo := league["logo"]:
        context |= {"site_icon": logo, "site_favicons": [{"rel": "icon", "href": logo}]}
    if shades := league["colours"]:
        context["colors"] = context["colors"] | {"primary": _palette(shades)}
    return context


def _palette(shades: Shades) -> dict[str, str]:
    """Text is 600 on a light page, and 400 or 500 on a dark one. Buttons are white on 600."""
    bright, deep = shades["dark_theme"], shades["light_theme"]
    return {
        **{at: f"color-mix(in srgb, {bright} {share}%, white)" for at, share in _TINTS.items()},
        **{"400": bright, "500": bright, "600": deep},
        **{at: f"color-mix(in srgb, {deep} {share}%, black)" for at, share in _SHADOWS.items()},
    }
