"""Run ESLint, and first install it, and Node, if they are missing."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.browser.chromium import install_from_system

HERE = Path(__file__).parent
ESLINT = HERE / "node_modules/eslint/bin/eslint.js"

if not shutil.which("npm"):
    install_from_system(["nodejs", "npm"])
npm = shutil.which("npm") or sys.exit("ESLint needs Node.js 18.18 or later, with npm. Install it.")
if not ESLINT.exists() or ESLINT.stat().st_mtime < (HERE / "package-lock.json").stat().st_mtime:
    subprocess.run([npm, "ci", "--no-audit", "--no-fund"], cwd=HERE, check=True)
config = HERE / "eslint.config.mjs"
sys.exit(subprocess.run(["node", ESLINT, "--config", config, "widgets", config]).returncode)
