"""The address of a room's page, and its QR code."""

QUIET_MODULES = 2


def page_url(address: str, port: int, code: str | None = None) -> str:
    """The lock's code is in the fragment, which a browser keeps to itself."""
    return f"http://{address}:{port}/" + (f"#code={code}" if code else "")


def qr_code(url: str) -> list[list[bool]]:
    """Its rows, with the light margin. True is dark."""
    import segno  # 4 MB that a server without a terminal never needs

    rows = segno.make_qr(url, error="l").matrix_iter(border=QUIET_MODULES)
    return [[bool(module) for module in row] for row in rows]
