import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

import ontoloupe
from ontoloupe.cli.commands import cli
from tests.samples import GARDEN, PREFIXES

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    """The folder of real ontologies, which is not part of the repository."""
    folder = Path(os.environ.get("ONTOLOUPE_CORPUS", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip(f"no corpus at {folder}; set ONTOLOUPE_CORPUS")
    return folder


@pytest.fixture(scope="session")
def hpo_file():
    return ontoloupe.demo_file()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has an empty library of its own."""
    monkeypatch.setenv("ONTOLOUPE_HOME", str(tmp_path / "library"))
    return tmp_path / "library"


@pytest.fixture(scope="session")
def shared_home(tmp_path_factory):
    """A library that all workers share, so that each real ontology is indexed once."""
    base = tmp_path_factory.getbasetemp()
    return (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "shared-library"


@pytest.fixture(scope="session")
def open_shared(shared_home):
    def open_(path):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("ONTOLOUPE_HOME", str(shared_home))
            return ontoloupe.open(path)

    return open_


@pytest.fixture(scope="session")
def hpo(open_shared, hpo_file):
    return open_shared(hpo_file)


@pytest.fixture
def write(tmp_path):
    def write_(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write_


@pytest.fixture
def turtle(write):
    """Opens an ontology from Turtle statements, in which `:` and the usual prefixes are known."""
    return lambda body, **options: ontoloupe.open(write("toy.ttl", PREFIXES + body), **options)


@pytest.fixture
def garden_file(write):
    return write("garden.obo", GARDEN)


@pytest.fixture
def garden(garden_file):
    return ontoloupe.open(garden_file)


@pytest.fixture
def run():
    """Runs the command line in this process."""
    return lambda *arguments: CliRunner().invoke(
        cli, [*map(str, arguments)], catch_exceptions=False
    )
