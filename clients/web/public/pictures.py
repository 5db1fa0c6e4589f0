"""The picture in a shared result's preview. It is given no card, so it can show none."""

from functools import cache, lru_cache
from io import BytesIO
from threading import Lock
from typing import TYPE_CHECKING

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse

from clients.web.public.reading import ask, or_unavailable, public_league, word
from clients.web.public.summaries import deal_name, par_of
from common.language import speaking

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

SIZE = (1200, 630)
MARGIN = 72
FELT, DARK_FELT, PAPER, PALE, GOLD = "#17593f", "#0f4030", "#fffdf8", "#bfdccd", "#f0c45a"
FONT = "unfold/fonts/inter/Inter-SemiBold.woff2"  # the admin's: Latin, Greek and Cyrillic

_drawing = Lock()  # so that previews take one core at most, and the same one is drawn once


@or_unavailable
def picture(request: HttpRequest, key: str) -> HttpResponse:
    """The result is read each time, so a void or a new name shows at once."""
    league, result = public_league(request), ask(request, f"/shares/{key}")
    with speaking(league["language"] or "en"):
        score_label, par, deal = word("score"), par_of(result), deal_name(result)
    player, score = result["player"]["name"], str(result["score"])
    with _drawing:
        png = draw(league["name"], player, score, score_label, par, deal)
    headers = {"Cache-Control": "public, max-age=300", "X-Robots-Tag": "noindex"}
    return HttpResponse(png, "image/png", headers=headers)


@lru_cache(maxsize=32)
def draw(league: str, player: str, score: str, score_label: str, par: str, deal: str) -> bytes:
    from PIL import Image, ImageDraw  # here, so that only a preview loads it

    image = Image.new("RGB", SIZE, FELT)
    pen, (width, height) = ImageDraw.Draw(image), SIZE
    pen.rectangle((0, height - 130, width, height), DARK_FELT)
    for left in (810, 870, 930):  # three cards, face down
        top = 220 - (left - 810) // 6
        pen.rounded_rectangle((left, top + 20, left + 160, top + 244), 14, PAPER, FELT, 3)
        pen.rounded_rectangle((left + 14, top + 34, left + 146, top + 230), 6, "#a5333a")

    def write(text: str, size: int, colour: str, baseline: int, left: float = MARGIN) -> None:
        font = _font(size)
        pen.text((left, baseline), _fitted(text, font, width - MARGIN - left), colour, font, "ls")

    write(league, 40, PALE, 92)
    write(player, 68, PAPER, 184)
    write(score, 260, GOLD, 440)
    beside = MARGIN + _font(260).getlength(score) + 36
    write(score_label, 56, PAPER, 364, beside)
    write(par, 56, PALE, 440, beside)
    write(deal, 38, PAPER, height - 50)
    image.save(png := BytesIO(), "PNG", compress_level=3)
    return png.getvalue()


@cache
def _font(size: int) -> "FreeTypeFont":
    from PIL import ImageFont

    return ImageFont.truetype(str(finders.find(FONT)), size)


def _fitted(text: str, font: "FreeTypeFont", room: float) -> str:
    """Without what the font would draw as a box, and cut to the room."""
    box = font.getbbox("\uffff")
    text = "".join(each for each in text if font.getbbox(each) != box).strip()
    while font.getlength(text) > room:
        text = f"{text.removesuffix('…')[:-1]}…"
    return text
