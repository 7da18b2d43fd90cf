import shutil

import pytest

import ontoloupe
from tests.faults.libraries import RELEASES, unpack


@pytest.fixture(scope="session")
def indexed(tmp_path_factory):
    home = tmp_path_factory.mktemp("indexed")
    unpack(RELEASES[-1], home)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ONTOLOUPE_HOME", str(home))
        for name in ("garden", "plants"):
            ontoloupe.open(name)
    return home


@pytest.fixture
def library(indexed, home, tmp_path, monkeypatch):
    """The newest fixture library, indexed. Children's temporary files go to tmp_path/tmp."""
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    return shutil.copytree(indexed, home)
