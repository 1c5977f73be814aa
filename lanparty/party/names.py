"""Friendly names, so that nobody has to type one and no account's name is shown."""

import random

from lanparty.protocol.text import NAME_LIMIT

_MOODS = """Brave Breezy Bouncy Cheeky Cosmic Cosy Dapper Daring Dizzy Fizzy Fuzzy Gentle Giddy
Jolly Lucky Mellow Mighty Nifty Nimble Peppy Plucky Snappy Sneaky Speedy Sunny Swift Witty Zesty"""
_ANIMALS = """Badger Bison Crab Dingo Ferret Finch Gecko Heron Koala Lemur Llama Lynx Marmot
Moose Newt Otter Owl Panda Puffin Quokka Raven Seal Sloth Tapir Toucan Walrus Wombat Yak"""


def friendly_name() -> str:
    return f"{random.choice(_MOODS.split())} {random.choice(_ANIMALS.split())}"


def room_name(player: str) -> str:
    name = f"{player}'s room"
    return name if len(name) <= NAME_LIMIT else player
