"""Serving the application on loopback, and nowhere else."""

import signal
import socket
from collections.abc import Callable

import uvicorn

from shearwise.errors import InputError
from shearwise.web.app import create_app

LOOPBACK = "127.0.0.1"


class _Server(uvicorn.Server):
    def __init__(self, on_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            create_app(),
            lifespan="on",
            log_level="warning",
            proxy_headers=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # Closing the terminal must remove the jobs' files as Ctrl-C does.
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
            signal.signal(signal.SIGHUP, self.handle_exit)
        if self.started:
            self._on_ready()


def serve(port: int, on_ready: Callable[[str], None]) -> None:
    """Serve until interrupted. `on_ready` gets the address; port 0 takes any free one."""
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        message = f"Port {port} is in use or not allowed. Choose another, or --port 0 for any."
        raise InputError(message, "port") from error
    with listener:
        # Without this, each small reply waits tens of milliseconds for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        _Server(lambda: on_ready(address)).run([listener])
