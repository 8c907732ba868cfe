"""What is wrong with the way in which the site is set up."""

import shutil
from pathlib import Path

from fastapi import Request
from sqlalchemy import make_url

from app.settings import Settings
from app.web.http.site import public_origin, site_of

LITTLE_DISK = 10**9


def faults_of(request: Request) -> list[str]:
    settings = site_of(request).settings
    forwarded = [each.strip() for each in request.headers.get("x-forwarded-for", "").split(",") if each]
    is_believed = bool(settings.trusted_proxies and request.client and request.client.host in forwarded)
    faults = []
    if forwarded and not is_believed:
        faults.append(
            "A proxy is in front of this server, but is not named in PYLOS_TRUSTED_PROXIES. "
            "All visitors share one address's limits."
        )
    if not public_origin(request).startswith("https:"):
        ending = ", and notifications can't work." if settings.push else "."
        faults.append(f"The site is not on HTTPS, so others on the network can read its traffic{ending}")
    if not settings.rate_limits:
        faults.append("PYLOS_RATE_LIMITS is off, so one visitor can flood the site.")
    if not settings.contact:
        faults.append("PYLOS_CONTACT is not set, so visitors can't write to you.")
    return faults + full_disks(settings)


def full_disks(settings: Settings, little: int = LITTLE_DISK) -> list[str]:
    url, folders = make_url(settings.database_url), {"the solved tables": settings.tables_dir}
    if url.get_backend_name() == "sqlite":
        folders = {"the database": Path(url.database or "").parent} | folders
    free = {what: shutil.disk_usage(folder).free for what, folder in folders.items() if folder.exists()}
    return [
        f"Only {left / 1e6:.0f} MB of disk is free for {what}."
        for what, left in free.items()
        if left < little
    ]
