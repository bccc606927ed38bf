"""The benchmarks, held to their goals. Their C programs are in bench/."""
