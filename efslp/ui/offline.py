"""Keep the server from calling out."""

from streamlit import net_util


def forbid_address_lookups() -> None:
    """Stop Streamlit from asking the internet for this machine's address.

    It does so when it listens on every interface, and whenever a page of another site tries to
    connect. No setting turns that off.
    """
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)
