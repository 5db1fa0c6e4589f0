"""Django's translation, from catalogues that are compiled in memory when first needed.

No compiled file can then be stale or missing, in a checkout, a wheel or an image.
"""

from contextlib import AbstractContextManager
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from django.conf import settings
from django.utils import translation
from django.utils.translation import trans_real


def speaking(language: str) -> AbstractContextManager[None]:
    """Outside such a block, as in the API and the commands, all words are English."""
    if language != settings.LANGUAGE_CODE:
        _load(language)
    return translation.override(language)  # noqa: TID251


def catalogue_of(language: str) -> Path:
    return Path(settings.LOCALE_PATHS[0], language, "LC_MESSAGES", "django.po")


@cache
def _load(language: str) -> None:
    import polib  # a league that only speaks English never loads it

    compiled = polib.pofile(catalogue_of(language)).to_binary()
    trans_real.translation(language).merge(GNUTranslations(BytesIO(compiled)))
