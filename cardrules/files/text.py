"""Text files as people save them, in whatever encoding their editor chose."""

import codecs

from charset_normalizer import CharsetMatch, from_bytes

from cardrules.errors import UnreadableFile

# One code page only: a short title is too little to tell them apart. Cards read alike in all.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1251"]
_FOREIGN_FORMATS = {
    b"PK\x03\x04": "a spreadsheet, document or zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"{\\rtf": "rich text",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "a gzip archive",
}
# Byte order marks left by joining files, zero-width characters, and DOS's end-of-file mark.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))


def detect_encoding(content: bytes) -> str:
    # The library's own ranking is made for prose, and takes `№1` in UTF-8 for a code page.
    matches = from_bytes(
        content, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False
    )
    return codecs.lookup(max(matches, key=_ascii_share).encoding).name if matches else "utf-8"


def _ascii_share(match: CharsetMatch) -> float:
    """Our files are mostly ASCII. NULs count against a reading: they are halves of UTF-16."""
    text = str(match)
    return (len(text.encode("ascii", "ignore")) - 2 * text.count("\0")) / (len(text) or 1)


def decode_text(content: bytes | str, max_bytes: int, encoding: str | None = None) -> str:
    if len(content) > max_bytes:
        raise UnreadableFile(f"The file is larger than the limit of {max_bytes // 1024} KB.")
    if isinstance(content, bytes):
        for signature, kind in _FOREIGN_FORMATS.items():
            if content.startswith(signature):
                raise UnreadableFile(f"The file is {kind}. Save it as plain text or CSV.")
        encoding = encoding or detect_encoding(content)
        try:
            content = content.decode(encoding)
        except UnicodeError:
            raise UnreadableFile(
                f"The file is damaged {encoding.upper()} text, or is in another encoding."
            ) from None
        if "\0" in content:
            raise UnreadableFile("The file is damaged UTF-16 text, or is not text at all.")
    return content.translate(_INVISIBLE)
