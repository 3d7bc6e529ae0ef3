"""The other browsers, their drivers and a hub's proxy: where they are, and how to get them."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.browser.chromium import install_from_system

OWN = Path(sys.prefix) / "hosts"  # a conda environment, inside the Python one
# Each program, with its package.
FROM_DEBIAN = {
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
}
FROM_CONDA_FORGE = ("actionlint", "geckodriver", "configurable-http-proxy")
OTHER_NAMES = {"firefox-esr": "firefox"}

driven = {}
"""The version of each host that the tests have started."""


def find(name):
    places = OWN / "bin" / name, name, OTHER_NAMES.get(name, name)
    return next(filter(None, map(shutil.which, places)), None)


def path(name):
    """A program that a test can't do without."""
    found = find(name)
    assert found, f"{name} is not installed. `make hosts` installs it."
    return found


def install():
    """Install what is missing, or stop with a sentence that says what to install."""
    if not shutil.which("micromamba"):
        sys.exit("This needs micromamba on PATH, for conda-forge's programs and Binder's build.")
    if not all(map(find, FROM_DEBIAN)) and shutil.which("apt-get"):
        install_from_system(package for name, package in FROM_DEBIAN.items() if not find(name))
    if packages := [package for name, package in FROM_DEBIAN.items() if not find(name)]:
        sys.exit(
            f"This needs Debian's {', '.join(packages)}, or your system's equivalents, and "
            "couldn't install them: that takes apt-get, as root or through sudo with no password."
        )
    if not all(map(find, FROM_CONDA_FORGE)):
        source = ["--override-channels", "--channel", "conda-forge"]
        command = ["micromamba", "create", "--yes", "--quiet", "--prefix", OWN, *source]
        if subprocess.run([*command, *FROM_CONDA_FORGE]).returncode:
            sys.exit(f"micromamba couldn't install {', '.join(FROM_CONDA_FORGE)}.")
