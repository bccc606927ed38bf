"""The SPIR-V reader beside Mesa's Vulkan runtime and other reflection tools."""
