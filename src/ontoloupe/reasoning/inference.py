"""The inferred hierarchy."""

from ontoloupe.errors import InconsistentError
from ontoloupe.ontology.document import Document
from ontoloupe.reasoning.reasoner import Reasoner


def infer_subclasses(document: Document, time_limit: float) -> list[tuple[str, str]]:
    """Pairs from a class to a superclass. An unsatisfiable class gets none, and a warning."""
    with Reasoner(document.declared["Class"], document.axioms, time_limit) as reasoner:
        found = reasoner.classify()
        if found.inconsistent:
            raise InconsistentError(
                "The ontology is inconsistent, so it has no inferred hierarchy. "
                "'ontoloupe check' says why."
            )
    if not found.complete:
        document.warnings.append(
            f"The reasoner did not finish in {time_limit:g} s. The inferred hierarchy is right "
            "as far as it goes, but may lack some is-a edges."
        )
    if found.unsatisfiable:
        document.warnings.append(
            f"Unsatisfiable classes keep their asserted places: {len(found.unsatisfiable):,}. "
            "'ontoloupe check' lists them."
        )
    return found.subclasses
