"""The web server around the pages: whom it answers, and what it does besides."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware

from efslp.ui.memory import has_room
from efslp.ui.patches import forbid_address_lookups, keep_uploads_in_memory
from efslp.ui.visitors import sweep_forever


def own_names_only() -> Middleware:
    """Streamlit holds only its WebSocket to `server.allowedHosts`. This holds every request."""
    names = [f"[{name}]" if ":" in name else name for name in st.get_option("server.allowedHosts")]
    return Middleware(TrustedHostMiddleware, allowed_hosts=names or None, www_redirect=False)


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    """What comes before the first request, and after the last."""
    forbid_address_lookups()
    keep_uploads_in_memory(has_room)
    sweeping = asyncio.create_task(sweep_forever())
    yield
    sweeping.cancel()
