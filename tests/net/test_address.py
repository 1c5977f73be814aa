import pytest
from hypothesis import given
from hypothesis import strategies as st

from lanparty.net.address import Address, AddressError, parse_address
from lanparty.protocol.text import printable

HOME = "192.168.1.20"


@pytest.mark.parametrize(
    "typed",
    [
        *(HOME, f"  {HOME}\r\n", f"{HOME}.", f"{HOME}:", f"“{HOME}”", f"<{HOME}>", f"`{HOME}`"),
        *(f"http://{HOME}/", f"https://{HOME}/room", f"{HOME}/24", f"\ufeff\u200e{HOME}\u00a0"),
        *("192,168,1,20", "192. 168. 1. 20", "192.168.001.020", "１９２。１６８。１。２０"),
        *(f"Join me at {HOME}!", f"IP: {HOME}", f"It is {HOME}. See you", "١٩٢.١٦٨.١.٢٠"),
    ],
)
def test_an_address_is_found_in_what_people_paste(typed):
    assert parse_address(typed) == Address(HOME, 56531)


@pytest.mark.parametrize(
    "typed",
    [
        *(f"{HOME}:5000", f"{HOME} : 5000", f"{HOME} 5000", f"{HOME}：5000", f"{HOME} port 5000"),
        *(f"lanparty://{HOME}:5000/", f"lanparty join {HOME}:5000", f"try {HOME} : 5000 now"),
        f"20:15:01 Hosting “Den” on {HOME}:5000, 10.0.0.2:5000",
    ],
)
def test_the_port_may_be_set_off_in_any_usual_way(typed):
    assert parse_address(typed) == Address(HOME, 5000)


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("Adas-MacBook.local.", Address("adas-macbook.local")),
        ("zoë.local:7", Address("zoë.local", 7)),
        ("localhost 7", Address("localhost", 7)),
        ("10.0.0.1.example", Address("10.0.0.1.example")),
        (f"MultiPong://{HOME}:5000", Address(HOME, 5000, "multipong")),
        (f"reddot:// {HOME}", Address(HOME, 56531, "reddot")),
    ],
)
def test_names_and_kinds_of_server_are_understood_and_written_back(typed, address):
    assert parse_address(typed) == address
    assert parse_address(str(address)) == address


def test_a_scheme_overrides_the_chosen_kind():
    assert parse_address(HOME, "reddot").kind == "reddot"
    assert parse_address(f"lanparty://{HOME}", "reddot").kind == "lanparty"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *[(text, "Type the address") for text in ("", " \n")],
        *[(text, "four numbers") for text in ("192.168.1", "192.168.1.256", "1.2.3.4.5", "5000")],
        *[(f"{HOME}:{port}", "not a port") for port in ("0", "65536", "abc", "-1")],
        *[(text, "IPv6") for text in ("fe80::1", "[::1]:5000")],
        ("my laptop", "not an address"),
        (f"ftp://{HOME}", "no kind of server"),
        (f"multipong://{HOME}", "needs its port"),
        ("a" * 301, "too long"),
    ],
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(AddressError, match=cause):
        parse_address(typed)


@given(st.text() | st.text("0123456789.:/ ,²٣\x1b"))
def test_any_text_gives_an_address_or_a_printable_sentence(typed):
    try:
        address = parse_address(typed)
    except AddressError as error:
        assert printable(str(error)) == str(error)
    else:
        assert parse_address(str(address)) == address
