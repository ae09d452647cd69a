"""Who may use the console. Whoever may, can move the arm."""

import ipaddress
import secrets
import ssl
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from spatial_nlu.world.errors import InputError

MIN_TOKEN = 16


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


@dataclass(frozen=True)
class Access:
    host: str = "127.0.0.1"
    port: int = 8765
    token: str = ""
    certificate: Path | None = None
    key: Path | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.port < 65536:
            raise InputError(f"There is no port {self.port}.")
        if not is_loopback(self.host) and not (self.token and self.certificate):
            raise InputError(
                f"To listen on {self.host or 'every address'}, the console needs a token in SPATIAL_NLU_TOKEN, "
                "and TLS: give --certificate and --key."
            )
        if self.token and len(self.token) < MIN_TOKEN:
            raise InputError(f"The token must have at least {MIN_TOKEN} characters.")

    @property
    def scheme(self) -> str:
        return "https" if self.certificate else "http"

    def tls(self) -> ssl.SSLContext | None:
        if self.certificate is None:
            return None
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        try:
            context.load_cert_chain(self.certificate, self.key)
        except OSError as error:
            raise InputError(f"{self.certificate}: the certificate or its key cannot be used: {error}") from None
        return context

    def admits_host(self, host: str) -> bool:
        """Without a token, a name that someone else's DNS points at this machine must not get in."""
        try:
            return bool(self.token) or ("@" not in host and is_loopback(urlsplit(f"//{host}").hostname))
        except ValueError:
            return False

    def admits_origin(self, origin: str | None, host: str) -> bool:
        return origin == f"{self.scheme}://{host}"

    def admits_token(self, token: str) -> bool:
        return not self.token or secrets.compare_digest(token.encode(errors="replace"), self.token.encode())
