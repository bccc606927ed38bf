"""Code from Mesa's drivers, compiled against the stand-alone headers."""
