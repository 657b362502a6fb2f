"""Keep a tab's work through a reload, and through hours offline.

Streamlit gives such a tab a new, empty session. So each tab keeps a secret name in the browser,
and a new session that is told this name takes over the old one's `st.session_state`.
"""

import asyncio
import gc
import secrets
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import streamlit as st

from efslp.ui import memory
from efslp.ui.patches import Session, count_link_as_new

# After so long without a connection, a visitor has gone: their session ends and their work waits.
GONE_SECONDS = 30.0
KEPT_SECONDS = 3 * 3600.0
_UNCOUNTED_BYTES = 2 * 2**20  # an allowance for the small things that no page counts
_WORK_IS_GONE = "Your earlier work is gone: the server restarted, or this tab was away too long."
_JS = Path(__file__).with_suffix(".js").read_text("utf-8")
_COOKIE = "efslp-has-visited"


@dataclass(eq=False)
class _Visitor:
    session: Session
    tab: str | None  # None once a newer session has taken over
    seen: float = field(default_factory=time.monotonic)


@dataclass(eq=False)
class _LeftWork:
    work: dict[str, Any]
    seen: float


_visitors: dict[str, _Visitor] = {}  # by session


def welcome() -> bool:
    """Give a tab its earlier work. False while it is being asked its name: show no page yet."""
    session = Session()
    if session.id not in _visitors:
        answer = st.session_state.get("tab", {}).get("answer") or {}
        if answer.get("to") == session.id:
            _resume(session, answer["tab"], answer["unloaded"])
        elif _COOKIE not in st.context.cookies:  # A first visit need not wait for the question.
            _register(session)
    visitor = _visitors.get(session.id)

    st.html("<style>:has(> .st-key-tab-name) { display: none }</style>")
    with st.container(key="tab-name"):
        data = {"session": session.id, "tab": visitor and visitor.tab, "cookie": _COOKIE}
        script = st.components.v2.component("efslp_tab", js=_JS)
        script(key="tab", data=data | {"asks": not visitor}, on_answer_change=lambda: None)
        _rerun_on_reconnecting()
    return visitor is not None


@st.fragment(run_every="1d")
def _rerun_on_reconnecting() -> None:
    """Without a timed fragment, a page would show lost work until the next click."""


def _register(session: Session, tab: str | None = None) -> None:
    with memory.counting:
        _visitors[session.id] = _Visitor(session, tab or secrets.token_urlsafe())


def _resume(session: Session, tab: str | None, unloaded: bool) -> None:
    with memory.counting:
        old = next((each for each in _visitors.values() if tab and each.tab == tab), None)
        left = memory.left_behind.get(tab or "")
        # The browser copies the name into a duplicate of a tab, which gets none of the work.
        if old and (unloaded or not old.session.is_connected()):
            st.session_state.update(old.session.work())
            old.tab = None
        elif left:
            st.session_state.update(left.work)
            del memory.left_behind[tab or ""]
        else:
            _register(session)
            if tab and not old:
                st.toast(_WORK_IS_GONE, duration="infinite")
            return
        _register(session, tab)
    count_link_as_new()


async def sweep_forever() -> None:
    """Runs on the server's event loop, the only place where a session may be closed."""
    while True:
        await asyncio.sleep(GONE_SECONDS / 6)
        with memory.counting:
            _end_sessions()
            _drop_old_work()
            memory.has_room(0)


def _end_sessions() -> None:
    now = time.monotonic()
    for visitor in _visitors.values():
        if visitor.session.is_connected():
            visitor.seen = now
    gone = [visitor for visitor in _visitors.values() if now - visitor.seen > GONE_SECONDS]
    for visitor in gone:
        del _visitors[visitor.session.id]
        if visitor.tab:
            left = memory.left_behind[visitor.tab] = _LeftWork(visitor.session.work(), visitor.seen)
            memory.hold(left, _UNCOUNTED_BYTES)
        visitor.session.close()


def _drop_old_work() -> None:
    oldest = time.monotonic() - KEPT_SECONDS
    expired = [tab for tab, left in memory.left_behind.items() if left.seen < oldest]
    for tab in expired:
        del memory.left_behind[tab]
    if expired:
        gc.collect()
