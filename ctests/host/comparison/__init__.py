"""The checks behind ctests/host/compare."""
