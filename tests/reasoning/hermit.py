"""HermiT's answers, through owlready2, as an independent oracle."""

import io
import re
import shutil
import subprocess

import owlready2
import pytest

needs_java = pytest.mark.skipif(not shutil.which("java"), reason="HermiT needs Java")


def classify(*paths):
    """The unsatisfiable classes of some RDF/XML files together, and the others' ancestors."""
    world = owlready2.World()
    for path in paths:
        # Each file is given, so owlready2 must not go and fetch the imports.
        lines = path.read_bytes().splitlines()
        text = b"\n".join(line for line in lines if b"owl:imports" not in line)
        world.get_ontology(f"urn:{path.name}").load(fileobj=io.BytesIO(text), only_local=True)
    owlready2.sync_reasoner_hermit(world, debug=0)
    unsatisfiable = {c.iri for c in world.inconsistent_classes()} - {owlready2.Nothing.iri}
    ancestors = {
        c.iri: {a.iri for a in c.ancestors()} - {owlready2.Thing.iri}
        for c in world.classes()
        if c.iri not in unsatisfiable
    }
    return unsatisfiable, ancestors


def unsatisfiable(path, seconds=60):
    """The unsatisfiable classes of a file that HermiT reads itself, in any syntax."""
    program = ["java", "-cp", owlready2.reasoning._HERMIT_CLASSPATH]
    options = ["org.semanticweb.HermiT.cli.CommandLine", "--ignoreUnsupportedDatatypes", "-U"]
    command = [*program, *options, path.as_uri()]
    done = subprocess.run(command, capture_output=True, text=True, timeout=seconds, check=False)
    assert "equivalent to" in done.stdout, done.stderr[:500]
    return set(re.findall(r"^\t(\S+)", done.stdout, re.MULTILINE)) - {"owl:Nothing"}
