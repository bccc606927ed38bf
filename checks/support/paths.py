"""Folders of the checkout."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHADERS = ROOT / "tests/shaders"
COMMON = ROOT / "ctests/common"
MESON = ROOT / "scripts/meson"
# For common.h and vulkan_setup.h.
HELPER_HEADERS = [f"-I{COMMON}", f"-I{ROOT / 'checks/support'}"]


def include_flags(checkout: Path = ROOT) -> list[str]:
    """The header folders of a checkout, as its pkg-config file gives them."""
    return [f"-I{checkout / 'include' / folder}" for folder in ("", "compiler", "compiler/nir")]
