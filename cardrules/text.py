"""Text files as people save them, in whatever encoding their editor chose."""

import codecs

from cardrules.errors import UnreadableFile

_BYTE_ORDER_MARKS = (  # UTF-32 first: its little-endian mark begins with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_FOREIGN_FORMATS = {
    b"PK\x03\x04": "a spreadsheet, document or zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"{\\rtf": "rich text",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "a gzip archive",
}
# Byte order marks left by joining files, zero-width characters, and DOS's end-of-file mark.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))


def decode_text(content: bytes | str, max_bytes: int) -> str:
    if len(content) > max_bytes:
        raise UnreadableFile(f"The file is larger than the limit of {max_bytes // 1024} KB.")
    text = content if isinstance(content, str) else _decode(content)
    return text.translate(_INVISIBLE)


def detect_unicode_encoding(head: bytes) -> str:
    """Which Unicode encoding a file with this beginning is in, if it is in one."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    if head.count(0) > len(head) // 8:  # UTF-16 without a mark
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    return "utf-8-sig"


def _decode(content: bytes) -> str:
    for signature, kind in _FOREIGN_FORMATS.items():
        if content.startswith(signature):
            raise UnreadableFile(f"The file is {kind}. Save it as plain text or CSV.")
    encoding = detect_unicode_encoding(content)
    try:
        return content.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8-sig":
            raise UnreadableFile(f"The file is damaged {encoding.upper()} text.") from None
    # Cards are ASCII in every Windows code page; this one also keeps Russian legible.
    return content.decode("windows-1251", errors="replace")
