"""One laptop at a party: the list of rooms, and its stay in one of them."""
