import segno


def qr_rows(text: str) -> list[str]:
    """A QR code as a string for each row, with 1 for a dark square."""
    return ["".join(map(str, row)) for row in segno.make_qr(text, error="m").matrix]
