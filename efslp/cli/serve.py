"""A bare `efslp`: serve the dashboard."""

import contextlib
import os
import re
import socket
import sys
import threading
from collections.abc import Sequence

lazy import click
lazy from streamlit import cli_util
lazy from streamlit.web import cli

from efslp.errors import InputError
from efslp.plates.samples import DASHBOARD

_EVERY_INTERFACE = ("0.0.0.0", "::")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def serve(port: int = 8501, host: str = "127.0.0.1", names: Sequence[str] = ()) -> None:
    """Serve until Ctrl-C, also under these names. Raises InputError for a bad address or name."""
    _check_address(port, host)
    allowed = _allowed_hosts(host, names)

    name = socket.gethostname() if host in _EVERY_INTERFACE else host
    scheme = "https" if os.environ.get("STREAMLIT_SERVER_SSL_CERT_FILE") else "http"
    url = f"{scheme}://[{name}]:{port}" if ":" in name else f"{scheme}://{name}:{port}"
    print(f"The dashboard is at {url} (Ctrl-C stops it)", flush=True)
    if sys.stdout.isatty() and host not in _EVERY_INTERFACE:
        opener = threading.Timer(1.0, cli_util.open_browser, [url])
        opener.daemon = True
        opener.start()

    options = [f"--server.port={port}", f"--server.address={host}"]
    options += [f"--server.allowedHosts={name}" for name in allowed]
    quiet = ["--logger.hideWelcomeMessage=true", "--logger.level=warning"]
    with contextlib.suppress(click.Abort):  # Click's name for Ctrl-C
        cli.main(["run", str(DASHBOARD / "app.py"), *options, *quiet], standalone_mode=False)


def _allowed_hosts(host: str, names: Sequence[str]) -> list[str]:
    """A network may know this machine by any name, so there only `names` can narrow the choice."""
    for name in names:
        if not re.fullmatch(r"(\*\.)?[\w.-]+|[0-9a-fA-F]*(:[0-9a-fA-F]*){2,}", name):
            raise InputError(f"--allow-host takes a bare name, such as lab.example, not {name!r}.")
    return ["*"] if host in _EVERY_INTERFACE and not names else [*_LOOPBACK, host, *names]


def _check_address(port: int, host: str) -> None:
    if not 1 <= port <= 65535:
        raise InputError(f"The port must be from 1 to 65535, not {port}.")
    if not host:
        raise InputError("The host is empty. Use 127.0.0.1, or 0.0.0.0 to serve a network.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise InputError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host."
        ) from None
