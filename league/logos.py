"""A logo is decoded and drawn afresh, so nothing of the uploaded file but its pixels is served."""

import hashlib
import io

from common.problems import Problem, TooLarge
from league.settings import change_league

MAX_BYTES = 2 * 1024 * 1024
MAX_SIDE = 4096
SIDE = 512
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


def set_logo(upload: bytes | None) -> None:
    logo = None if upload is None else _as_square_png(upload)
    change_league(logo=logo, logo_digest=hashlib.sha256(logo).hexdigest()[:16] if logo else "")


def _as_square_png(upload: bytes) -> bytes:
    from PIL import Image, ImageOps  # here, so that only an upload loads it

    if len(upload) > MAX_BYTES:
        raise TooLarge("logo_too_large", f"A logo may be {MAX_BYTES // 2**20} MB at most.")
    too_wide = TooLarge("logo_too_large", f"A logo may be {MAX_SIDE} pixels a side at most.")
    try:
        with Image.open(io.BytesIO(upload), formats=_FORMATS) as image:
            if max(image.size) > MAX_SIDE:
                raise too_wide
            upright = ImageOps.exif_transpose(image).convert("RGBA")
            square = ImageOps.pad(upright, (SIDE, SIDE), color=(0, 0, 0, 0))
    except Image.DecompressionBombError:
        raise too_wide from None
    except (OSError, SyntaxError, ValueError):
        raise Problem(
            "bad_logo", "A logo must be a whole PNG, JPEG, WebP or GIF picture."
        ) from None
    square.info.clear()
    square.save(png := io.BytesIO(), "PNG", optimize=True)
    return png.getvalue()
