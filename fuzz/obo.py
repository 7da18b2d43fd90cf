"""Any bytes given to the OBO reader make a model or one of our own errors."""

from contextlib import suppress
from pathlib import Path

from fuzz.harness import fuzz
from ontoloupe.errors import OntoloupeError
from ontoloupe.formats.obo.reader import read
from ontoloupe.ontology.model import Model

SEEDS = (
    'ontology: k\nidspace: X urn:x:\nsubsetdef: s "Some"\nsynonymtypedef: t "T" EXACT\nimport: ro\n'
    "owl-axioms: Prefix(:=<urn:x:>)\\nOntology(DisjointClasses(:1 :2))\n",
    '[Term]\nid: K:1\nname: kite ! c\ndef: "A \\"kite\\"" [A:1 "a" {b="c"}, B:2]\n'
    'synonym: "k" EXACT t []\nxref: C:3 "c"\nproperty_value: p "1" xsd:int\nis_obsolete: true\n',
    '[Term]\nid: K:2\nis_a: K:1 {gci_relation="r", gci_filler="K:3"}\nunion_of: K:1\n'
    'relationship: r K:1 {cardinality="2", all_only="true"}\nintersection_of: r K:3\n',
    "[Typedef]\nid: r\nxref: RO:1\nis_transitive: true\nholds_over_chain: r s\ndomain: K:1\n"
    "is_metadata_tag: false\n\n[Instance]\nid: i\ninstance_of: K:1\nrelationship: r i\n",
)


def check(content: bytes) -> None:
    with suppress(OntoloupeError):
        Model.of(read(content, Path("fuzzed.obo")))


if __name__ == "__main__":
    fuzz(check, SEEDS, "ontoloupe.formats.obo")
