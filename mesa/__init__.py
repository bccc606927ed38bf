"""Putting nirlayout into a Mesa tree, and building it there."""
