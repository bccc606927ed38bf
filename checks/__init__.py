"""Comparisons with Mesa and other tools. Run `python3 -m checks --help` in the checkout."""
