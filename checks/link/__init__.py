"""Capture lists and linking beside llvmpipe's linker and spirv-val."""
