from urllib.parse import urlsplit

from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    """The `PYLOS_*` environment variables, as described in docs/hosting.md."""

    model_config = SettingsConfigDict(env_prefix="PYLOS_", env_ignore_empty=True, frozen=True)

    database_url: str = "sqlite:///pylos.db"
    public_url: str | None = None
    claim_after_seconds: float = Field(60, gt=0)

    @field_validator("public_url")
    @classmethod
    def _is_an_origin(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url.strip())
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
            raise ValueError("give a scheme and a host with no path, like https://pylos.example.org")
        return f"{parts.scheme}://{parts.netloc}"
