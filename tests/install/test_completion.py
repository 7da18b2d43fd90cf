"""Completion, by click's protocol and in those shells that are installed."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.shell_completion import ShellComplete

from ontoloupe.cli.commands import cli
from ontoloupe.fuzzy.interpretation import SIMILARITIES
from ontoloupe.fuzzy.logics import LOGICS

FILES = "<files>"


@pytest.fixture(autouse=True)
def folder(garden, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


def offers(line):
    *words, start = line.split(" ")
    items = ShellComplete(cli, {}, "ontoloupe", "").get_completions(words, start)
    return [FILES if item.type == "file" else item.value for item in items]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("se", ["serve", "search"]),
        ("axioms s", ["sample", "score", "suggest"]),
        ("query garden --ex", ["--explain"]),
        ("query garden --format j", ["json"]),
        ("query garden --logic ", list(LOGICS)),
        ("evaluate garden --similarity ", list(SIMILARITIES)),
        ("query ga", ["garden", "garden.obo"]),
        ("align garden ", ["garden", "garden.obo", "library/"]),
        ("query other/", [FILES]),
        ("remove ", ["garden"]),
        ("query garden ", []),
    ],
)
def test_offers(line, expected):
    assert offers(line) == expected


def parameters(group):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield from parameters(command) if isinstance(command, click.Group) else command.params


def test_whatever_names_a_file_offers_files():
    context = click.Context(cli)
    marks = ("FILE", "FOLDER", "MODEL", "SOURCE", "TARGET", "DOMAIN", "TOP")
    found = [p for p in parameters(cli) if any(m in p.make_metavar(context) for m in marks)]
    assert len(found) > 30
    for parameter in found:
        assert [item.type for item in parameter.shell_complete(context, "./")] == ["file"]


def test_a_damaged_library_still_offers_files(home):
    (home / "catalogue.sqlite").write_bytes(b"not a database" * 100)
    assert offers("query ga") == [FILES]


def test_completion_imports_nothing_heavy():
    asking = {"_ONTOLOUPE_COMPLETE": "bash_complete", "COMP_WORDS": "ontoloupe finetune g"}
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "ontoloupe"],
        env={**os.environ, **asking, "COMP_CWORD": "2"},
        capture_output=True,
        text=True,
    )
    assert "plain,garden" in done.stdout.split()
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"numpy", "scipy", "tantivy", "pyoxigraph", "lxml", "rich", "fastapi"}


# Each loads the script as the manual says, and prints what Tab would offer after `query ga`.
SCRIPTS = {
    "bash": """eval "$(_ONTOLOUPE_COMPLETE=bash_source ontoloupe)"
        COMP_WORDS=(ontoloupe query ga) COMP_CWORD=2
        _ontoloupe_completion ontoloupe; echo "${COMPREPLY[@]}" """,
    "zsh": """compdef() {}; compadd() { echo ${(P)@[-1]} }
        eval "$(_ONTOLOUPE_COMPLETE=zsh_source ontoloupe)"
        words=(ontoloupe query ga) CURRENT=3; _ontoloupe_completion""",
    "fish": """_ONTOLOUPE_COMPLETE=fish_source ontoloupe | source
        complete --do-complete 'ontoloupe query ga'""",
}


@pytest.mark.parametrize("shell", SCRIPTS)
def test_in_a_shell(shell):
    if not shutil.which(shell) or sys.platform == "win32":
        pytest.skip(f"no {shell}")
    done = subprocess.run([shell, "-c", SCRIPTS[shell]], capture_output=True, text=True)
    assert done.stdout.split() == ["garden", "garden.obo"], done.stderr
