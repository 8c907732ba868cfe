import re
from functools import cached_property
from ipaddress import ip_network
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from pydantic import Field, FilePath, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.push.origins import DEFAULT_ORIGINS, parse_origins
from pylos.computer.limits import free_memory, usable_cores

LOOPBACK = "127.0.0.0/8,::1"


def _read(path: Path | None) -> str:
    return path.read_text("utf-8-sig") if path else ""


def _workers_that_fit() -> int:
    """A worker takes about 200 MB, and they leave half of the free memory to everything else."""
    return max(1, min(4, usable_cores(), free_memory() // 400_000_000))


class Settings(BaseSettings):
    """The `PYLOS_*` environment variables, as described in docs/hosting.md."""

    model_config = SettingsConfigDict(
        env_prefix="PYLOS_", env_ignore_empty=True, frozen=True, allow_inf_nan=False
    )

    database_url: str = "sqlite:///pylos.db"
    backup_dir: Path | None = None
    backup_days: float = Field(7, ge=0)
    public_url: str | None = None
    site_name: str = Field("Pylos", max_length=40)
    contact: str | None = None
    legal_notice: FilePath | None = None
    blocked_words: str = ""
    trusted_proxies: str = LOOPBACK
    rate_limits: bool = True
    max_sockets: int = Field(20_000, gt=0)
    lobby: bool = True
    chat: bool = True
    imports: bool = True
    tournaments: bool = True
    push: bool = True
    push_origins: str = DEFAULT_ORIGINS
    push_contact: str | None = Field(None, pattern="^(mailto:|https://)[!-~]+$")
    claim_after_seconds: float = Field(60, gt=0)
    unplayed_days: float = Field(7, gt=0)
    abandoned_days: float = Field(21, gt=0)
    tables_dir: Path = Path("tables")
    computer_workers: int = Field(default_factory=_workers_that_fit, gt=0, le=60)
    metrics: bool = False
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @field_validator("public_url")
    @classmethod
    def _is_an_origin(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url.strip())
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
            raise ValueError("give a scheme and a host with no path, like https://pylos.example.org")
        return f"{parts.scheme}://{parts.netloc.lower()}"

    @field_validator("contact")
    @classmethod
    def _is_a_link(cls, contact: str | None) -> str | None:
        if contact is not None and not re.fullmatch(r"(mailto:|https://)\S+", contact):
            raise ValueError("give an address like mailto:host@example.org or https://example.org/contact")
        return contact

    @field_validator("legal_notice")
    @classmethod
    def _is_text(cls, path: Path | None) -> Path | None:
        try:
            _read(path)
        except UnicodeDecodeError:
            raise ValueError(f"save {path} as plain text in UTF-8") from None
        return path

    @cached_property
    def legal_text(self) -> str:
        return _read(self.legal_notice)

    @field_validator("trusted_proxies")
    @classmethod
    def _are_networks(cls, proxies: str) -> str:
        if (proxies := proxies.strip(", ").lower()) in ("none", "off", ""):
            return ""
        for proxy in proxies.split(",") if proxies != "*" else ():
            ip_network(proxy.strip())
        return proxies

    @field_validator("backup_dir")
    @classmethod
    def _may_be_at_home(cls, folder: Path | None) -> Path | None:
        return folder and folder.expanduser()

    @field_validator("push_origins")
    @classmethod
    def _are_origins(cls, origins: str) -> str:
        parse_origins(origins)
        return origins

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_either_case(cls, level: str) -> str:
        return level.lower()
