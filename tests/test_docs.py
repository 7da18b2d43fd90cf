"""The manual's examples run as written, and it names every command and option."""

import doctest
import re
import shlex
from pathlib import Path

import click
import pytest

from ontoloupe.cli.commands import cli

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


@pytest.fixture
def workplace(hpo, hpo_file, shared_home, tmp_path, monkeypatch):
    (tmp_path / "hp.obo").symlink_to(hpo_file)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ONTOLOUPE_HOME", str(shared_home))


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples(page, workplace):
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_command_examples(page, workplace, run):
    for example in "".join(blocks(page, "console")).split("$ ontoloupe ")[1:]:
        command, _, expected = example.partition("\n")
        output = run(*shlex.split(command)).output
        assert doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS), output


def commands(group):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield from commands(command) if isinstance(command, click.Group) else [command]


@pytest.mark.parametrize("command", list(commands(cli)), ids=lambda command: command.name)
def test_the_reference_has_every_option(command):
    reference = (ROOT / "docs" / "command-line.md").read_text("utf-8")
    options = [p.opts[0] for p in command.params if isinstance(p, click.Option)]
    assert [
        word for word in [command.name, *options] if not re.search(rf"[` ]{word}\b", reference)
    ] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
