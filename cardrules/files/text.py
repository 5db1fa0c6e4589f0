"""Text files as people save them."""

import json

from cardrules.errors import UnreadableFile
from cardrules.errors import translate as _

_FOREIGN_FORMATS = {
    b"PK\x03\x04": _("a spreadsheet, document or zip archive"),
    b"\xd0\xcf\x11\xe0": _("an Excel or Word file of an old format, or with a password"),
    b"{\\rtf": _("rich text"),
    b"%PDF": _("a PDF"),
    b"\x1f\x8b": _("a gzip archive"),
}
# Byte order marks left by joining files, zero-width characters, and DOS's end-of-file mark.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))


def require_size(content: bytes | str, max_bytes: int) -> None:
    if len(content) > max_bytes:
        raise UnreadableFile(
            _("The file is larger than the limit of {size} KB.", size=max_bytes // 1024)
        )


def decode_text(content: bytes | str, max_bytes: int, encoding: str | None = None) -> str:
    """Unicode by default. Other bytes become `UNREADABLE`, to be refused where they matter."""
    require_size(content, max_bytes)
    if isinstance(content, bytes):
        for signature, kind in _FOREIGN_FORMATS.items():
            if content.startswith(signature):
                raise UnreadableFile(
                    _("The file is {kind}. Save it as plain text or CSV.", kind=_(kind))
                )
        content = content.decode(encoding or json.detect_encoding(content), errors="replace")
        if "\0" in content:
            raise UnreadableFile(_("The file is damaged UTF-16 text, or is not text at all."))
    return content.translate(_INVISIBLE)
