import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.server import serving

APP = Path(__file__).parents[2] / "app.py"
# Reports, and prevents, any use of an address but loopback.
GUARD = """
import sys
def guard(event, args):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo"):
        host = args[0] if event == "socket.getaddrinfo" else args[1][0]
        if host != "127.0.0.1":
            print("OUTSIDE", host, flush=True)
            raise OSError("refused")
sys.addaudithook(guard)
"""
EFSLP = [sys.executable, "-c", GUARD + "from efslp.cli import app; app()", "--port"]
STREAMLIT = [
    *(sys.executable, "-c", GUARD + "from streamlit.web.cli import main; main()"),
    *("run", str(APP), "--server.port"),
]


def listening_addresses(port):
    tables = [table for table in map(Path, ("/proc/net/tcp", "/proc/net/tcp6")) if table.exists()]
    if not tables:
        pytest.skip("this system has no /proc/net/tcp")
    rows = [line.split() for table in tables for line in table.read_text().splitlines()[1:]]
    bound = [row[1].split(":") for row in rows if row[3] == "0A"]
    return [address for address, number in bound if int(number, 16) == port]


def knock_as_another_site(port):
    """This makes an unguarded Streamlit look up the machine's public address."""
    headers = {
        "Origin": "http://another.invalid",
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
    }
    return status_of(port, "/_stcore/stream", headers)


def status_of(port, path, headers):
    connection = HTTPConnection("127.0.0.1", port)
    connection.request("GET", path, headers=headers)
    return connection.getresponse().status


# Streamlit's own command ends with "Aborted!" and 1, unless it was started in the background.
@pytest.mark.parametrize(
    ("command", "status"), [(EFSLP, {0}), (STREAMLIT, {0, 1})], ids=["efslp", "streamlit run"]
)
def test_it_stays_on_this_machine_and_ctrl_c_ends_it(command, status, page, tmp_path):
    with serving(command, tmp_path) as (process, port):
        assert listening_addresses(port) == ["0100007F"]
        assert knock_as_another_site(port) == 403
        assert status_of(port, "/", {"Host": "another.invalid"}) == 400
        # The fixture fails the test if the page asks anything of another host.
        page.goto(f"http://127.0.0.1:{port}/?rule=conventional&weights=0+to+1&epochs=1000000")
        expect(page.get_by_role("button", name="Stop at epoch")).to_be_visible()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) in status
    log = (tmp_path / "server.log").read_text()
    assert "OUTSIDE" not in log
    assert "Traceback" not in log


def test_a_port_in_use_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = subprocess.run([*EFSLP, port], capture_output=True, text=True, timeout=120)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert port in line and "--port" in line
