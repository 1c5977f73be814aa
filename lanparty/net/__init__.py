"""Sockets: this machine's, those that come in, and those that go out."""
