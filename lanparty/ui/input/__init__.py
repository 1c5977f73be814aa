"""Keys, gamepads and typed text."""
