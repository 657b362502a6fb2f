"""Each patch still takes. If one fails after an upgrade, see efslp/ui/patches.py.

`Session`, `release` and `link_is_new` need a running server: test_visitors.py covers them.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.formparsers import MultiPartParser
from streamlit import net_util
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.uploaded_file_manager import UploadedFileRec
from streamlit.web.server.server_util import is_url_from_allowed_origins

from efslp.ui import patches


@pytest.fixture(autouse=True)
def _undo_the_patches(monkeypatch):
    """Raises if Streamlit or Starlette has renamed one of these."""
    for owner, name in (
        (MultiPartParser, "spool_max_size"),
        (MemoryUploadedFileManager, "add_file"),
    ):
        monkeypatch.setattr(owner, name, getattr(owner, name))


def test_another_sites_page_sets_off_no_lookup(monkeypatch):
    asked = []
    for lookup in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, lookup, lambda: asked.append(1))
    monkeypatch.setattr("socket.socket", None)  # so that even a moved lookup reaches nobody
    assert not is_url_from_allowed_origins("http://another.invalid")
    assert len(asked) == 2, "Streamlit no longer makes these lookups"
    patches.forbid_address_lookups()
    assert not is_url_from_allowed_origins("http://another.invalid")
    assert len(asked) == 2


def test_a_large_upload_is_not_spooled_to_disk():
    async def body():
        yield b'--x\r\nContent-Disposition: form-data; name="f"; filename="a"\r\n\r\n'
        yield bytes(3_000_000) + b"\r\n--x--\r\n"

    def is_on_disk():
        parser = MultiPartParser({"Content-Type": "multipart/form-data; boundary=x"}, body())
        with ThreadPoolExecutor() as thread:  # Playwright may own this thread's event loop.
            form = thread.submit(asyncio.run, parser.parse()).result()
        with form["f"].file as file:
            return file.name is not None

    assert is_on_disk()
    patches.keep_uploads_in_memory(lambda size: True)
    assert not is_on_disk()


def test_an_upload_without_room_is_emptied_and_marked(monkeypatch):
    patches.keep_uploads_in_memory(lambda size: size < 4)
    files = MemoryUploadedFileManager("/")
    for data in (b"abc", b"abcd"):
        files.add_file("session", UploadedFileRec(data.decode(), "name", "text/plain", data))
    kept = [(file.type, file.data) for file in files.get_files("session", ["abc", "abcd"])]
    assert kept == [("text/plain", b"abc"), (patches.TURNED_AWAY, b"")]
    monkeypatch.setattr(patches.runtime, "exists", lambda: True)
    monkeypatch.setattr(patches, "_uploads", lambda: files)
    assert patches.uploaded_bytes() == 3
