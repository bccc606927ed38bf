"""Other compilers, linkers, machines and operating systems."""
