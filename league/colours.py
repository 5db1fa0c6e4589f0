"""Shades of the accent colour on which, and in which, text stays readable (WCAG 2 level AA)."""

from typing import TypeAlias, TypedDict

_Rgb: TypeAlias = tuple[int, ...]
_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
# Against pure black or white, which leaves 4.5 for the themes' tinted backgrounds.
_CONTRAST = 7


class Shades(TypedDict):
    """`on_accent` is for text on the colour. The others stand in for it in each theme."""

    accent: str
    on_accent: str
    light_theme: str
    dark_theme: str


def shades_of(accent: str) -> Shades:
    colour = tuple(bytes.fromhex(accent.removeprefix("#")))
    return {
        "accent": _hex(colour),
        "on_accent": _hex(max(_BLACK, _WHITE, key=lambda ink: _contrast(ink, colour))),
        "light_theme": _hex(_readable_on(_WHITE, colour, towards=_BLACK)),
        "dark_theme": _hex(_readable_on(_BLACK, colour, towards=_WHITE)),
    }


def _readable_on(background: _Rgb, colour: _Rgb, towards: _Rgb) -> _Rgb:
    mixes = (
        tuple(
            round(start + (end - start) * percent / 100)
            for start, end in zip(colour, towards, strict=True)
        )
        for percent in range(101)
    )
    return next(mix for mix in mixes if _contrast(mix, background) >= _CONTRAST)


def _contrast(*colours: _Rgb) -> float:
    darker, lighter = sorted(map(_luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: _Rgb) -> float:
    shares = (channel / 255 for channel in colour)
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _hex(colour: _Rgb) -> str:
    return f"#{bytes(colour).hex()}"
