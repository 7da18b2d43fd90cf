"""What Windows and other kinds of installation do differently, as far as any system can show it."""

import errno
import mimetypes
import sys
from pathlib import Path

import click
import pytest

import ontoloupe
from ontoloupe.cli.main import main
from ontoloupe.errors import MissingExtraError, MissingPackageError
from ontoloupe.formats.downloads import safe_name
from ontoloupe.server import app
from ontoloupe.text.sentences import SentenceModel


def test_a_query_is_not_expanded_like_a_path(monkeypatch):
    asked = {}
    monkeypatch.setattr(click.Group, "main", lambda _, **options: asked.update(options))
    monkeypatch.setattr("signal.getsignal", lambda _: None)
    main()
    assert asked["windows_expand_args"] is False


@pytest.mark.parametrize(
    ("name", "safe"),
    [("AUX.owl", "AUX_.owl"), ("nul", "nul_"), ("cone.obo", "cone.obo"), ("a:b?.ttl", "a-b-.ttl")],
)
def test_file_names_suit_windows(name, safe):
    assert safe_name(name) == safe


def test_an_import_whose_name_no_file_may_have_is_only_missing(turtle, monkeypatch):
    real = Path.stat

    def stat(path, **options):
        if "?" in path.name:
            error = OSError(errno.EINVAL, "The file name is incorrect")
            error.winerror = 123
            raise error
        return real(path, **options)

    monkeypatch.setattr(Path, "stat", stat)
    toy = turtle(": a owl:Ontology; owl:imports <https://example.org/get?id=1> . :A a owl:Class .")
    assert "get?id=1 is missing" in toy.info.warnings[0]


def test_a_library_may_be_in_any_folder(garden_file, tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOLOUPE_HOME", str(tmp_path / "bibliothèque #1 %20"))
    assert ontoloupe.open(garden_file)["leaf"].id == "G:3"


def test_scripts_are_scripts_whatever_the_system_says(tmp_path, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    monkeypatch.setattr(app, "PAGE", tmp_path)
    app.create_app()
    assert mimetypes.guess_type("index.js")[0] == "text/javascript"


@pytest.mark.parametrize(
    ("has_pip", "start"), [(True, "-m pip install"), (False, "uv pip install")]
)
def test_an_extra_is_installed_by_the_installer_at_hand(has_pip, start, monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda _: has_pip)
    monkeypatch.setenv("PATH", "")
    message = str(MissingExtraError("This plot", "plot"))
    assert start in message
    assert sys.executable in message
    assert '"matplotlib>=' in message
    assert "torch" not in message


def test_without_onnxruntime_the_way_around_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(MissingPackageError, match="--no-model"):
        SentenceModel()
