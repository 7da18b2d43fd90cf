"""The library's own copies of ontologies that were uploaded or downloaded."""

from contextlib import AbstractContextManager, suppress
from pathlib import Path

from ontoloupe import progress
from ontoloupe.errors import DownloadError
from ontoloupe.formats.output import partial_in, scratch_in
from ontoloupe.library.catalogue import open_catalogue
from ontoloupe.library.fingerprints import Fingerprint


class Copies:
    def __init__(self, home: Path) -> None:
        self._home = home
        self.folder = home / "files"
        self._imports = home / "imports"

    def scratch(self) -> AbstractContextManager[Path]:
        """A place to receive a file, from which `keep` can move it."""
        self.folder.mkdir(parents=True, exist_ok=True)
        return scratch_in(self.folder)

    def keep(self, received: Path) -> Path:
        """Move a file to a folder named by its content, so that it never replaces another."""
        path = self.folder / str(Fingerprint.of(received).sha256)[:16] / received.name
        path.parent.mkdir(exist_ok=True)
        return received.replace(path)

    def lend(self, received: Path) -> Path:
        """Move a file to a folder that one job has to itself, until `discard` or this process's end."""
        path = partial_in(self.folder) / received.name
        path.parent.mkdir()
        return received.replace(path)

    def discard(self, path: Path) -> None:
        """Delete a copy that no entry has. Any other file is the user's."""
        with open_catalogue(self._home) as catalogue, suppress(OSError):
            if path.parent.parent == self.folder and not catalogue.at(path):
                path.unlink()
                path.parent.rmdir()

    def download(self, url: str) -> Path:
        from ontoloupe.formats.downloads import download, file_name

        progress.announce(f"Downloading {url}")
        with self.scratch() as scratch:
            return self.keep(download(url, scratch / file_name(url)))

    def fetch_import(self, url: str) -> Path:
        from ontoloupe.formats.downloads import download, download_path

        progress.announce(f"Downloading {url}")
        return download(url, download_path(url, self._imports))

    def fetched_import(self, url: str) -> Path:
        """The copy from an earlier `fetch_import`, for a rebuild that nobody asked to download."""
        from ontoloupe.formats.downloads import download_path

        if (path := download_path(url, self._imports)).is_file():
            return path
        raise DownloadError(f"{url} has not been fetched. Add the file again with --fetch-imports.")
