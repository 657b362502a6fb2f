"""A visitor without a browser: it sends what a tab would send, and draws nothing."""

import asyncio
import json
from collections.abc import Callable
from typing import Any, Self
from urllib.request import ProxyHandler, Request, build_opener

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

_direct = build_opener(ProxyHandler({}))


class LightClient:
    def __init__(self, address: str, socket: ClientConnection) -> None:
        self.address, self.socket = address, socket
        self.page = self.link = self.html = ""
        self.components: dict[str, dict[str, Any]] = {}  # the latest of each, by its name

    @classmethod
    async def arrive(cls, address: str) -> Self:
        url = f"ws://{address}/_stcore/stream"
        options: dict = {"max_size": None, "ping_interval": None, "open_timeout": None}
        return cls(address, await connect(url, subprotocols=["streamlit"], proxy=None, **options))

    async def open(self, page: str, link: str = "") -> None:
        """Ask for a page. `until` or `finished` then takes the answer."""
        self.page, self.link, self.html, self.components = page, link, "", {}
        await self._rerun(is_history_navigation=True)

    async def tell(self, component: str, **state: Any) -> None:
        """What a component's `setStateValue` does."""
        found = self.components[component]
        widgets = [{"id": found["id"], "json_value": json.dumps(state)}]
        await self._rerun(widget_states={"widgets": widgets}, fragment_id=found["fragment"])

    async def upload(self, name: str, photo: bytes) -> None:
        message = {"files": [[name, len(photo)]], "total": 1, "choose": True}
        body = json.dumps(message).encode() + b"\n" + photo
        headers = {"X-Photo-List": self.data("efslp_uploader")["token"]}
        request = Request(f"http://{self.address}/_photos/add", body, headers)
        await asyncio.to_thread(lambda: _direct.open(request).read())
        await self._rerun()

    def data(self, component: str) -> dict[str, Any]:
        return self.components.get(component, {}).get("data", {})

    async def until(self, holds: Callable[[], object]) -> None:
        while not holds():
            if await self._receive() and not holds():
                raise RuntimeError(f"/{self.page}?{self.link} ended without what was expected")

    async def finished(self) -> None:
        while not await self._receive():
            pass

    async def _rerun(self, **state: Any) -> None:
        request = BackMsg(rerun_script={"page_name": self.page, "query_string": self.link, **state})
        await self.socket.send(request.SerializeToString())

    async def _receive(self) -> bool:
        """Take one message. True if it says that the page is complete."""
        message = ForwardMsg.FromString(await self.socket.recv(decode=False))
        element = message.delta.new_element
        match element.WhichOneof("type"):
            case "exception":
                raise RuntimeError(f"{element.exception.type}: {element.exception.message}")
            case "html":
                self.html += element.html.body
            case "bidi_component":
                component = element.bidi_component
                self.components[component.component_name] = {
                    "id": component.id,
                    "fragment": message.delta.fragment_id,
                    "data": json.loads(component.json or "{}"),
                }
        ended = message.HasField("script_finished")
        return ended and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
