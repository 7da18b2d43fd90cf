"""An ontology as its file states it. Every reader fills one of these and interprets nothing."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from ontoloupe.ontology.axioms import Annotation, Axiom, EntityKind
from ontoloupe.ontology.rules import Rule


@dataclass
class Document:
    """The axioms and annotations of one ontology."""

    syntax: str
    iri: str | None = None
    version_iri: str | None = None
    imports: list[str] = field(default_factory=list)
    header: list[Annotation] = field(default_factory=list)
    # Prefix to namespace, as the file declares them.
    prefixes: dict[str, str] = field(default_factory=dict)
    declared: defaultdict[EntityKind, set[str]] = field(default_factory=lambda: defaultdict(set))
    # Annotation assertions by their subject: an IRI or a blank node.
    annotations: defaultdict[str, list[Annotation]] = field(
        default_factory=lambda: defaultdict(list)
    )
    # The names that only an imported file declares.
    imported: set[str] = field(default_factory=set)
    axioms: list[Axiom] = field(default_factory=list)
    # These count as skipped too, since only a writer uses them.
    rules: list[Rule] = field(default_factory=list)
    # The identity and header of each file that was merged into this one.
    parts: "list[Document]" = field(default_factory=list)
    # The imports, direct or not, for which no file was found.
    missing: list[str] = field(default_factory=list)
    # The facts about SKOS concepts that were restated as classes and is-a edges.
    restated: list[Axiom] = field(default_factory=list)
    # What the file states and the model cannot hold, counted by kind.
    skipped: Counter[str] = field(default_factory=Counter)
    warnings: list[str] = field(default_factory=list)
