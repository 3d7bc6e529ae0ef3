"""Find and launch Chromium. Run as a module, this installs it, and its fonts, if missing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

SETTING = "KITCHEN_TABLE_CHROMIUM"
SHELL = "chromium-headless-shell"  # with no window to draw, it takes a quarter less time
NAMES = (SHELL, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# For each package manager: how to install, and its name for fonts with Arial's letter widths.
INSTALLERS = {
    "apt-get": (["install", "-y", "--no-install-recommends"], "fonts-liberation"),
    "dnf": (["install", "-y"], "liberation-sans-fonts"),
    "pacman": (["-S", "--noconfirm"], "ttf-liberation"),
}


def find():
    """The browser that the setting names, or one on PATH; None leaves it to Playwright."""
    if chosen := os.environ.get(SETTING):
        return shutil.which(chosen) or sys.exit(f"{SETTING} is {chosen!r}, which is not a program.")
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright, *flags):
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    return playwright.chromium.launch(
        executable_path=find(), args=["--disable-gpu", offline, *flags]
    )


def has_browser():
    if find():
        return True
    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def has_fonts():
    """The pictures are laid out for Arial, which every phone and desktop has or can match."""
    if not shutil.which("fc-match"):
        return sys.platform != "linux"
    match = subprocess.run(["fc-match", "Arial"], capture_output=True, text=True).stdout
    return any(name in match for name in ("Arial", "Liberation Sans", "Arimo"))


def install():
    if not has_browser():
        install_from_system([SHELL])
    if not (has_browser() and has_fonts()):
        install_from_system([] if has_browser() else ["chromium"])
    if not has_browser():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


def install_from_system(packages):
    """Use the system's package manager, if there is one that needs no password."""
    manager = next(filter(shutil.which, INSTALLERS), None)
    if not manager:
        return
    sudo = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if sudo and not shutil.which("sudo"):
        return
    run = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", manager]
    command, fonts = INSTALLERS[manager]
    if manager == "apt-get":
        subprocess.run([*run, "update"])  # one source of many may fail, which needn't stop us
    subprocess.run([*run, *command, *packages, fonts])


if __name__ == "__main__":
    install()
