"""Text files as people save them."""

import json

from cardrules.errors import UnreadableFile

_FOREIGN_FORMATS = {
    b"PK\x03\x04": "a spreadsheet, document or zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file of an old format, or with a password",
    b"{\\rtf": "rich text",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "a gzip archive",
}
# Byte order marks left by joining files, zero-width characters, and DOS's end-of-file mark.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))


def require_size(content: bytes | str, max_bytes: int) -> None:
    if len(content) > max_bytes:
        raise UnreadableFile(f"The file is larger than the limit of {max_bytes // 1024} KB.")


def decode_text(content: bytes | str, max_bytes: int, encoding: str | None = None) -> str:
    """Unicode by default. Other bytes become `UNREADABLE`, to be refused where they matter."""
    require_size(content, max_bytes)
    if isinstance(content, bytes):
        for signature, kind in _FOREIGN_FORMATS.items():
            if content.startswith(signature):
                raise UnreadableFile(f"The file is {kind}. Save it as plain text or CSV.")
        content = content.decode(encoding or json.detect_encoding(content), errors="replace")
        if "\0" in content:
            raise UnreadableFile("The file is damaged UTF-16 text, or is not text at all.")
    return content.translate(_INVISIBLE)
