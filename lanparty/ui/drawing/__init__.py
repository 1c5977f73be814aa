"""From shapes and text to pixels."""
