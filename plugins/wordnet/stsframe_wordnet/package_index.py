"""The package index that pip is set to use. pip has no API, and need not be installed."""

import configparser
import os
import ssl
import sys
from pathlib import Path
from typing import Any

import platformdirs


def _settings() -> dict[str, str]:
    """From pip's files and variables, in the order that its documentation gives."""
    name = "pip.ini" if sys.platform == "win32" else "pip.conf"
    places = platformdirs.PlatformDirs("pip", appauthor=False, roaming=True)
    user = [Path("~/.pip"), Path("~/.config/pip"), places.user_config_path]
    folders = [places.site_config_path, Path("/etc"), *user, Path(sys.prefix)]
    files = [os.path.expanduser(folder / name) for folder in folders]  # noqa: PTH111
    own, parser = os.environ.get("PIP_CONFIG_FILE", ""), configparser.RawConfigParser()
    parser.read([] if own == os.devnull else [*files, own])
    parts = [parser[part] for part in ("global", "install") if part in parser]
    found = [item for part in parts for item in part.items()]
    found += [(key[4:], value) for key, value in os.environ.items() if key.startswith("PIP_")]
    return {key.lower().replace("_", "-"): value for key, value in found}


def finder() -> Any:
    from unearth import PackageFinder
    from unearth.auth import MultiDomainBasicAuth
    from unearth.fetchers import PyPIClient

    settings = _settings()
    index, extra, trusted = (
        settings.get(key, "").split() for key in ("index-url", "extra-index-url", "trusted-host")
    )
    verify = ssl.create_default_context(cafile=settings["cert"]) if "cert" in settings else True
    client: Any = PyPIClient(trusted_hosts=trusted, verify=verify, timeout=30)
    client.auth = MultiDomainBasicAuth(prompting=False, index_urls=index + extra)
    found = PackageFinder(client, index_urls=index)
    for url in extra:
        found.add_index_url(url)
    return found
