"""The manual's examples run as written, and it names the real commands and options."""

import doctest
import re
import shlex
from pathlib import Path

import click
import pytest

from ontoloupe.cli.commands import cli

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
REFERENCE = ROOT / "docs" / "command-line.md"
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
OPTION = r"(?<![\w-])--?[a-z][a-z-]*"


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
def test_command_examples(page, workplace, run, request):
    if "dolce-lite.owl" in page.read_text("utf-8"):
        corpus = request.getfixturevalue("corpus")
        Path("dolce-lite.owl").symlink_to(corpus / "alignment/top-level/dolce-lite.owl")
    for table in blocks(page, "csv"):
        Path("candidates.csv").write_text(table, "utf-8")
    for example in "".join(blocks(page, "console")).split("$ ontoloupe ")[1:]:
        command, _, expected = example.partition("\n")
        output = run(*shlex.split(command)).output
        assert doctest.OutputChecker().check_output(expected, output, LOOSELY), output


def options_by_command(group, prefix=""):
    found = {}
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            found |= options_by_command(command, f"{name} ")
        else:
            options = [p for p in command.params if isinstance(p, click.Option)]
            found[prefix + name] = {word for p in options for word in p.opts + p.secondary_opts}
    return found


OPTIONS = options_by_command(cli)


@pytest.mark.parametrize("name", OPTIONS)
def test_the_reference_has_a_commands_options_and_no_others(name):
    text = REFERENCE.read_text("utf-8")
    (row,) = re.findall(rf"^\| `{name}[ `].*", text, re.M)
    common = re.findall(r"^\| `-.*?\| ", text, re.M)
    shared = [part for part in text.split("\n\n") if f"`{name}` " in part and part[0] != "|"]
    assert set(re.findall(OPTION, row)) <= OPTIONS[name]
    assert OPTIONS[name] <= set(re.findall(OPTION, " ".join([row, *common, *shared])))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_names_only_real_options(page):
    text = page.read_text("utf-8")
    inline = re.findall(r"`([^`]+)`", re.sub(r"^```.*?^```", "", text, flags=re.S | re.M))
    lines = "".join(blocks(page, "sh") + blocks(page, "console")).splitlines()
    anywhere = {"--help", "--version"}.union(*OPTIONS.values())
    for code in inline + lines:
        code = re.sub(r"^(\$ )?ontoloupe ", "", code)
        command = next((name for name in OPTIONS if code.startswith(f"{name} ")), None)
        if command or code.startswith("-"):
            assert set(re.findall(OPTION, code)) <= OPTIONS.get(command, anywhere), code


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
