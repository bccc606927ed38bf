"""Block layouts and generated structs beside real compilers."""
