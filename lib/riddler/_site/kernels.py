"""Kernels that start together can pick the same TCP port, and then one dies."""

import sys
from pathlib import Path
from secrets import token_hex
from tempfile import gettempdir
from typing import Any

from jupyter_client.manager import AsyncKernelManager


def own_sockets() -> dict[str, Any]:
    """Options for a kernel that needs no port. Windows has no such sockets."""
    name = Path(gettempdir(), f"riddler-{token_hex(6)}")
    return {} if sys.platform == "win32" else {"transport": "ipc", "ip": str(name)}


class OnSockets(AsyncKernelManager):
    def __init__(self, **options: Any) -> None:
        super().__init__(**own_sockets(), **options)
