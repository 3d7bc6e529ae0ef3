"""Modules that are downloaded only when something imports them."""

import io
import sys
import sysconfig
from collections.abc import Callable, Mapping
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from zipfile import ZipFile


class DownloadFinder:
    """The last finder that an import asks. It downloads the module, with the rest of its pack."""

    def __init__(self, packs: Mapping[str, list[str]], fetch: Callable[[str], bytes]) -> None:
        """`packs` has the modules in each zip file."""
        self.homes = {module: pack for pack, modules in packs.items() for module in modules}
        self.fetch, self.arrived = fetch, set[str]()

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not (pack := self.homes.get(name)):
            return None
        folder = Path(sysconfig.get_path("purelib"))
        if pack not in self.arrived:
            ZipFile(io.BytesIO(self.fetch(pack))).extractall(folder)
            self.arrived.add(pack)
            sys.path_importer_cache.clear()  # `invalidate_caches` would start a download
        # Its package may have come early, and be somewhere else.
        return PathFinder.find_spec(name, [str(folder.joinpath(*name.split(".")[:-1]))])
