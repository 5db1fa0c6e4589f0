"""Django's translation, from catalogues that are compiled in memory when first needed.

No compiled file can then be stale or missing, in a checkout, a wheel or an image.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from django.conf import settings
from django.utils import dateformat, translation
from django.utils.formats import number_format
from django.utils.functional import lazy
from django.utils.translation import trans_real
from django_stubs_ext import StrOrPromise

from cardrules import errors
from cardrules.ruleset import Ruleset


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Outside such a block, as in the API and the commands, all words are English."""
    if language != settings.LANGUAGE_CODE:
        _add_our_words(trans_real.translation(language))
    with translation.override(language):  # noqa: TID251
        before = errors.GETTEXT.set(translation.gettext)
        try:
            yield
        finally:
            errors.GETTEXT.reset(before)


def translate(message: StrOrPromise, /, **values: object) -> str:
    """`gettext`, then `format`. A value may be a day, a ruleset or a list."""
    return errors.translate(str(message), **{name: _worded(each) for name, each in values.items()})


translate_lazy = lazy(translate, str)


def _worded(value: object) -> object:
    match value:
        case date():
            return format_day(value)
        case Ruleset():
            return translate(value.name)
        case list():
            return ", ".join(str(_worded(each)) for each in value)
    return value


def format_day(day: date) -> str:
    return dateformat.format(day, translation.gettext("D j M Y"))


def thousands(number: int) -> str:
    return number_format(number, force_grouping=True)


def in_every_language(text: StrOrPromise) -> dict[str, str]:
    texts = {}
    for language, _ in settings.LANGUAGES:
        with speaking(language):
            texts[language] = str(text)
    return texts


def catalogue_of(language: str) -> Path:
    return Path(settings.LOCALE_PATHS[0], language, "LC_MESSAGES", "django.po")


@cache
def _add_our_words(djangos: trans_real.DjangoTranslation) -> None:
    import polib  # only the processes that translate load it

    compiled = polib.pofile(catalogue_of(djangos.language())).to_binary()
    djangos.merge(GNUTranslations(BytesIO(compiled)))
