"""A bare `efslp`: serve the dashboard."""

import contextlib
import os
import socket
import sys
import threading

lazy import click
lazy from streamlit import cli_util
lazy from streamlit.web import cli

from efslp.errors import InputError
from efslp.plates.samples import DASHBOARD
lazy from efslp.ui.offline import forbid_address_lookups

_EVERY_INTERFACE = ("0.0.0.0", "::")


def serve(port: int = 8501, host: str = "127.0.0.1") -> None:
    """Serve until Ctrl-C. Raises InputError if the address cannot be had."""
    _check_address(port, host)

    forbid_address_lookups()
    name = socket.gethostname() if host in _EVERY_INTERFACE else host
    scheme = "https" if os.environ.get("STREAMLIT_SERVER_SSL_CERT_FILE") else "http"
    url = f"{scheme}://[{name}]:{port}" if ":" in name else f"{scheme}://{name}:{port}"
    print(f"The dashboard is at {url} (Ctrl-C stops it)", flush=True)
    if sys.stdout.isatty() and host not in _EVERY_INTERFACE:
        opener = threading.Timer(1.0, cli_util.open_browser, [url])
        opener.daemon = True
        opener.start()

    options = [f"--server.port={port}", f"--server.address={host}"]
    quiet = ["--logger.hideWelcomeMessage=true", "--logger.level=warning"]
    with contextlib.suppress(click.Abort):  # Click's name for Ctrl-C
        cli.main(["run", str(DASHBOARD / "app.py"), *options, *quiet], standalone_mode=False)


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
