"""The web server around the pages: whom it answers, and what it does besides."""

import asyncio
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from threadpoolctl import threadpool_limits

from efslp.ui.memory import has_room
from efslp.ui.patches import forbid_address_lookups, keep_uploads_in_memory
from efslp.ui.visitors import sweep_forever
from efslp.ui.warming import warm_up


def own_names_only() -> Middleware:
    """Streamlit holds only its WebSocket to `server.allowedHosts`. This holds every request."""
    names = [f"[{name}]" if ":" in name else name for name in st.get_option("server.allowedHosts")]
    return Middleware(TrustedHostMiddleware, allowed_hosts=names or None, www_redirect=False)


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    """What comes before the first request, and after the last."""
    forbid_address_lookups()
    keep_uploads_in_memory(has_room)
    # The cores go to other visitors. A library's own threads would only spin, waiting for them.
    threadpool_limits(1)
    # The reader asks for Python's lock thousands of times a photo, and would wait 5 ms for each.
    sys.setswitchinterval(0.0005)
    threading.Thread(target=warm_up, daemon=True).start()
    sweeping = asyncio.create_task(sweep_forever())
    yield
    sweeping.cancel()
