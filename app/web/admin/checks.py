"""What is wrong with the way in which the site is set up."""

import shutil
from pathlib import Path

from fastapi import Request
from sqlalchemy import make_url

from app.addresses import reach_of
from app.settings import Settings
from app.web.http.site import public_origin, site_of

LITTLE_DISK = 10**9


def faults_of(request: Request) -> list[str]:
    site = site_of(request)
    settings, faults = site.settings, [site.safekeeping.failure] if site.safekeeping.failure else []
    if site.workers.has_died_lately and site.workers.deaths > 1:
        faults.append(
            f"The computer's worker has died {site.workers.deaths} times, and is started again more and more "
            "slowly. The machine may be short of memory: see the log, or lower PYLOS_COMPUTER_WORKERS."
        )
    if "has_an_untrusted_proxy" in request.scope:
        faults.append(
            "A proxy is in front of this server, but is not named in PYLOS_TRUSTED_PROXIES. "
            "All visitors share one address's limits."
        )
    if not (origin := public_origin(request)).startswith("https:") and reach_of(origin) != "here":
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
        folders = {"the database": Path(url.database or "").expanduser().parent} | folders
    free = {what: shutil.disk_usage(folder).free for what, folder in folders.items() if folder.exists()}
    return [
        f"Only {left / 1e6:.0f} MB of disk is free for {what}."
        for what, left in free.items()
        if left < little
    ]
