"""What a browser gets from a room's port: the page, and our protocol. No socket and no clock."""

_METHODS = (b"GET ", b"POST ", b"HEAD ", b"PUT ", b"DELET", b"OPTIO", b"PATCH", b"TRACE", b"CONNE")


def is_http(greeting: bytes) -> bool:
    return greeting.startswith(_METHODS)
