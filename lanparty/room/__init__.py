"""A room's rules, with no socket and no clock: a message and the time in, messages out."""
