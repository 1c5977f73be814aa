"""What surrounds every screen of a room: the menu, the talk and the way out."""
