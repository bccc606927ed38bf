"""What was written for the last release, or stored by it, against this checkout."""
