"""A logo is decoded and drawn afresh, so nothing of the uploaded file but its pixels is served."""

import hashlib
import io
from contextlib import suppress
from typing import TYPE_CHECKING

from common.http import MAX_LOGO_BYTES
from common.language import translate as _
from common.problems import Problem, TooLarge
from league.settings import change_league

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

MAX_MEGAPIXELS = 25  # once decoded, and a JPEG is decoded at as little as an eighth of its side
SIDE = 512
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_ORIENTATION = 0x0112


def set_logo(png: bytes | None) -> None:
    """Given what `as_square_png` made."""
    change_league(logo=png, logo_digest=hashlib.sha256(png).hexdigest()[:16] if png else "")


def as_square_png(upload: bytes) -> bytes:
    from PIL import Image, ImageOps  # here, so that only an upload loads it

    if len(upload) > MAX_LOGO_BYTES:
        raise TooLarge(
            "logo_too_large", _("A logo may be {most} MB at most.", most=MAX_LOGO_BYTES // 2**20)
        )
    too_large = TooLarge(
        "logo_too_large", _("Scale the logo down to {most} megapixels.", most=MAX_MEGAPIXELS)
    )
    try:
        with Image.open(io.BytesIO(upload), formats=_FORMATS) as image:
            image.draft(None, (SIDE, SIDE))
            if image.width * image.height > MAX_MEGAPIXELS * 10**6:
                raise too_large
            pixels = _in_rgba(image)
            pixels.thumbnail((SIDE, SIDE))
            pixels.info.clear()
            # Only the one tag is kept: turning a picture rewrites them all, and any may be odd.
            with suppress(Exception):
                pixels.getexif()[_ORIENTATION] = int(image.getexif()[_ORIENTATION])
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise Problem(
            "bad_logo", _("A logo must be a whole PNG, JPEG, WebP or GIF picture.")
        ) from None
    square = ImageOps.pad(ImageOps.exif_transpose(pixels), (SIDE, SIDE), color=(0, 0, 0, 0))
    square.save(png := io.BytesIO(), "PNG", optimize=True)
    return png.getvalue()


def _in_rgba(image: "Picture") -> "Picture":
    if image.mode != "I;16":
        return image.convert("RGBA")
    # Pillow would clip 16-bit grey to white, where it should be scaled.
    levels, clear = image.convert("I"), image.info.get("transparency")
    levels.info.clear()
    pixels = levels.point([level >> 8 for level in range(2**16)], "L").convert("RGBA")
    pixels.putalpha(levels.point([255 * (level != clear) for level in range(2**16)], "L"))
    return pixels
