"""Which addresses may connect, and which we dial unasked. No packet is sent."""

from ipaddress import IPv4Interface

import ifaddr
import pytest

from lanparty.net.machine import Network


@pytest.fixture
def on(monkeypatch):
    def machine(*addresses, **options):
        found = [("eth", IPv4Interface(address)) for address in (*addresses, "127.0.0.1/8")]
        monkeypatch.setattr("lanparty.net.machine.adapters", lambda: found)
        made = Network(**options)
        made.refresh()
        return made

    return machine


@pytest.mark.parametrize("address", ["10.1.2.3", "172.31.0.1", "192.168.9.9", "169.254.1.1"])
def test_private_addresses_are_admitted_and_probed(on, address):
    machine = on("192.168.1.5/24")
    assert machine.admits(address) and machine.may_probe(address)


@pytest.mark.parametrize(
    "address", ["203.0.113.9", "172.32.0.1", "0.0.0.0", "224.0.0.251", "::1", "name", ""]
)
def test_other_addresses_are_neither(on, address):
    machine = on("192.168.1.5/24")
    assert not machine.admits(address) and not machine.may_probe(address)


def test_our_own_subnet_is_local_though_its_addresses_are_public(on):
    assert on("203.0.113.5/24").admits("203.0.113.9")
    assert not on("203.0.113.5/8").admits("203.0.113.9")


def test_a_record_cannot_point_us_at_our_own_loopback_unless_we_have_nothing_else(on):
    assert not on("192.168.1.5/24").may_probe("127.0.0.1")
    assert on().may_probe("127.0.0.1")


@pytest.mark.parametrize("kind", ["cni", "podman", "unheard-of"])
def test_all_addresses_are_kept_and_the_real_one_comes_first(monkeypatch, kind):
    named = {f"{kind}{n}": f"10.{n}.0.1" for n in range(24)} | {"br0": "192.168.1.5"}
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in named.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr("lanparty.net.system.is_usable", lambda address: True)
    machine = Network()
    machine.refresh()
    assert machine.addresses[0] == "192.168.1.5"
    assert set(machine.addresses) == set(named.values())


def test_an_address_on_the_network_that_named_it_survives_the_cut(on):
    announced = [*(f"10.{n}.0.1" for n in range(24)), "192.168.1.6"]
    best = on("192.168.1.5/24").best_addresses(announced, "192.168.1.5")
    assert (best[0], len(best)) == ("192.168.1.6", 8)


def test_an_address_that_we_have_too_is_dialled_only_if_heard_on_its_own_network(on):
    machine = on("192.168.1.5/24", "172.17.0.1/16")
    assert machine.best_addresses(["172.17.0.1", "192.168.1.6"], "192.168.1.5") == ("192.168.1.6",)
    assert machine.best_addresses(["172.17.0.1"], "172.17.0.1") == ("172.17.0.1",)


def test_confined_to_loopback_we_probe_nothing_else(on):
    machine = on("192.168.1.5/24", interface="127.0.0.1")
    assert machine.addresses == ("127.0.0.1",)
    assert not machine.may_probe("192.168.1.6")
