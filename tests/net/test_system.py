"""What Windows and macOS do differently, against stand-ins that do as their sources say."""

import asyncio
import errno
import select
import signal
import socket
import struct
from types import SimpleNamespace

import ifaddr
import pytest

from lanparty.net import machine, system
from lanparty.net.address import Address
from lanparty.net.machine import LOOPBACK, Network, NetworkError
from lanparty.party.connect import connect_to_address


@pytest.fixture
def windows(monkeypatch):
    """Returns the calls made to its libraries."""
    system.new_event_loop().close()  # for its higher limit on open files
    calls = {}

    class Library:
        def __getattr__(self, name):
            return lambda *arguments: calls.update({name: arguments})

    def select_512(readers, writers, failing, timeout, real=select.select):
        if max(len(readers), len(writers)) > 512:
            raise ValueError("too many file descriptors in select()")
        return real(readers, writers, failing, timeout)

    monkeypatch.setattr(system, "SYSTEM", "win32")
    monkeypatch.setattr(system, "_windows_library", lambda name: Library())
    monkeypatch.setattr(select, "select", select_512)
    return calls


async def echoes(port):
    reader, writer = await asyncio.open_connection(LOOPBACK, port)
    writer.write(b"!")
    answer = await reader.read(1)
    writer.close()
    return answer == b"!"


class Echo(asyncio.Protocol):
    def connection_made(self, transport):
        self.data_received = transport.write


def test_a_connection_that_is_reset_at_once_leaves_the_port_open(windows):
    async def main():
        server, port = await Network(LOOPBACK).listen(0, Echo)
        for _ in range(20):
            with socket.create_connection((LOOPBACK, port)) as rude:
                linger = struct.pack("hh" if system.sys.platform == "win32" else "ii", 1, 0)
                rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
        answered = await echoes(port)
        server.close()
        return answered, isinstance(asyncio.get_running_loop(), asyncio.SelectorEventLoop)

    assert system.run(main()) == (True, True)
    assert windows["timeBeginPeriod"] == (1,)


def test_more_sockets_than_one_select_holds_are_all_served(windows):
    idle = [socket.socket(socket.AF_INET, socket.SOCK_DGRAM) for _ in range(600)]

    async def main():
        for udp in idle:
            udp.bind((LOOPBACK, 0))
            asyncio.get_running_loop().add_reader(udp, lambda: None)
        server, port = await Network(LOOPBACK).listen(0, Echo)
        answered = await echoes(port)
        server.close()
        return answered

    try:
        assert system.run(main())
    finally:
        for udp in idle:
            udp.close()


def test_a_closing_console_waits_for_the_hand_over(windows, monkeypatch):
    happened = []
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(system.time, "sleep", lambda seconds: happened.append("wait"))
    system.on_stop(lambda: happened.append("stop"))
    handler, _ = windows["SetConsoleCtrlHandler"]
    assert handler(0) and happened == ["stop"]
    assert handler(2) and happened == ["stop", "stop", "wait"]


def test_a_failing_system_call_stops_nothing(windows, monkeypatch):
    def missing(name):
        raise OSError(f"no {name}")

    monkeypatch.setattr(system, "_windows_library", missing)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    system.on_stop(lambda: None)
    assert system.run(asyncio.sleep(0, "ran")) == "ran"


def test_an_address_counts_only_if_it_can_be_bound(monkeypatch):
    ips = [ifaddr.IP(address, 8, "Wi-Fi") for address in ("203.0.113.5", LOOPBACK)]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("wlan", "Wi-Fi", ips)])
    assert [str(address.ip) for _, address in machine.adapters()] == [LOOPBACK]


@pytest.mark.parametrize(("name", "blamed"), [("darwin", "Local Network"), ("linux", "firewall")])
def test_a_denied_permission_is_not_blamed_on_the_host(monkeypatch, name, blamed):
    async def connect(*_):
        raise OSError(errno.EHOSTUNREACH, "No route to host")

    monkeypatch.setattr(system, "SYSTEM", name)
    network = SimpleNamespace(connect=connect)
    with pytest.raises(NetworkError, match=blamed):
        asyncio.run(connect_to_address(network, None, Address("10.0.0.9", 4000)))
