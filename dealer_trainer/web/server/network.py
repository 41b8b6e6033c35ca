"""The addresses at which phones might reach this server, and why they might not."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from flask import current_app, request

from ...i18n import N_
from ...school.storage.tables import Classroom
from ..request.context import settings


def addresses() -> list[str]:
    """This server's addresses, likeliest first, each as scheme, host and port."""
    here, host = request.host_url.rstrip("/"), settings().host
    if settings().behind_proxy:
        return [here]
    heard = listening_at(host, request.environ["SERVER_PORT"])
    return sorted(dict.fromkeys([here, *heard]), key=is_local)


def listening_at(host: str, port: int) -> list[str]:
    """The addresses that reach a server which listens on this host, likeliest first."""
    hosts = _own_hosts() if host in ("0.0.0.0", "::", "*") else [host.strip("[]")]
    # A socket takes one version of IP, so the other's addresses are dead.
    heard = [f"[{one}]" if ":" in one else one for one in hosts if host == "*" or (":" in one) == (":" in host)]
    return [f"http://{one}:{port}" for one in heard]


def class_address(classroom: Classroom) -> str:
    """The address for a class's QR codes: the instructor's pick, while this machine still has it."""
    offered = addresses()
    return classroom.address if classroom.address and classroom.address in offered else offered[0]


def obstacle(classroom: Classroom) -> str | None:
    """Why phones cannot use the class's QR code, as a marked message."""
    if current_app.config.get("SIMULATED"):
        return None
    if is_local(class_address(classroom)):
        if settings().behind_proxy:
            return N_("Phones cannot use this address. Open this page by the server’s public address.")
        if is_loopback(settings().host):
            return N_(
                "Phones cannot reach this computer yet. In the window where you started Dealer Trainer, press Ctrl+C. "
                "Run the same command with --host 0.0.0.0 at its end, and reload this page. Nothing is lost."
            )
        if all(map(is_local, addresses())):
            return N_(
                "Phones cannot reach this server, because this computer is not on a network. Join the room’s Wi-Fi."
            )
        return N_("Phones cannot use this address, which means “this computer”. Pick another below.")
    if classroom.address and classroom.address not in addresses():
        return N_("This computer’s address has changed, so QR codes and slips printed earlier no longer work.")
    return None


def _own_hosts() -> list[str]:
    found = [ip.ip if isinstance(ip.ip, str) else ip.ip[0] for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [host for host in found if not ip_address(host).is_link_local]
    # Wi-Fi routers hand out 192.168 or 10; 172 is more often a container's bridge.
    return sorted(usable, key=lambda host: (not host.startswith("192.168."), not host.startswith("10.")))


def is_local(address: str) -> bool:
    """Whether an address means “this computer”, so that nobody else can open it."""
    host = urlsplit(address).hostname or ""
    return host in ("0.0.0.0", "::") or is_loopback(host)


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")
