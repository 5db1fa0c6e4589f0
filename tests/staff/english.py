"""Finding the English that is left on a page in Russian."""

import html
import re

_NOT_READ = re.compile(
    r"<(script|style|code|bdi|textarea)\b.*?</\1>|<!--.*?-->"
    r'|<span class="[^"]*material-symbols.*?</span>'
    r'|<select name="time_zone".*?</select>|<ol class="moves">.*?</ol>|class="code">[^<]*(?=<)',
    re.DOTALL,
)
_TAG = re.compile(r"""<(?:"[^"]*"|'[^']*'|[^<>])*>""")
_SPOKEN = re.compile(r'\s(?:aria-label|title|placeholder|alt|data-confirm|data-too-large)="(.*?)"')
_IN_ANY_LANGUAGE = re.compile(
    r"\S*(://|mailto:|xlsx|#|\d{4}-\d\d)\S*|\b(English|en|ru|WebP|Talon|Foundations|accordion)\b"
    r"|\b(Slack|Discord|Telegram|Windows|SQLite|PostgreSQL|OpenID Connect)\b"
    r"|\((client|issuer|redirect)[^)]*\)|«groups»|school\.example"  # a provider's own terms
)


def english_in(response, *names):
    """Its Latin words, but for the given names and for abbreviations in capitals."""
    page = _NOT_READ.sub(
        lambda found: ">" if found[0].startswith("class") else " ", response.content.decode()
    )
    text = html.unescape(" ".join([_TAG.sub(" ", page), *_SPOKEN.findall(page)]))
    for name in sorted(names, key=len, reverse=True):
        text = re.sub(rf"\b{re.escape(name)}\b", " ", text)
    return re.findall(r"[A-Za-z]*[a-z]{2,}", _IN_ANY_LANGUAGE.sub(" ", text))
