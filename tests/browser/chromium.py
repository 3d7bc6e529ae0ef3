"""Find and launch Chromium. Run as a module, this installs it where it is missing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

SETTING = "KITCHEN_TABLE_CHROMIUM"
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
INSTALLERS = {
    "apt-get": [["update"], ["install", "-y", "--no-install-recommends", "chromium"]],
    "dnf": [["install", "-y", "chromium"]],
    "pacman": [["-S", "--noconfirm", "chromium"]],
}


def find():
    """The browser that the setting names, or one on PATH; None leaves it to Playwright."""
    if chosen := os.environ.get(SETTING):
        return shutil.which(chosen) or sys.exit(f"{SETTING} is {chosen!r}, which is not a program.")
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    return playwright.chromium.launch(executable_path=find(), args=["--disable-gpu", offline])


def install():
    if find():
        return
    with sync_playwright() as playwright:
        if Path(playwright.chromium.executable_path).exists():
            return
    if not (install_from_system() and find()):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


def install_from_system():
    """Use the system's package manager, if there is one that needs no password."""
    manager = next(filter(shutil.which, INSTALLERS), None)
    if not manager:
        return False
    sudo = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if sudo and not shutil.which("sudo"):
        return False
    run = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", manager]
    # An update that fails for one source of many needn't stop the install.
    return [subprocess.run([*run, *step]).returncode for step in INSTALLERS[manager]][-1] == 0


if __name__ == "__main__":
    install()
