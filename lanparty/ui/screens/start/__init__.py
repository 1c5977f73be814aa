"""The first screen and its dialogs."""
