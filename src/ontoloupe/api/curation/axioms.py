"""An ontology's `axioms`: the calls for curating it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from msgspec import ValidationError, convert

from ontoloupe.api.concept import Concept
from ontoloupe.api.curation.auditing import Audit, audit
from ontoloupe.api.curation.context import Context, kind_named
from ontoloupe.api.curation.models import AxiomModel, train_model
from ontoloupe.api.curation.scoring import Scores, score_axioms
from ontoloupe.api.curation.suggesting import parents_for_new_term, suggest_axioms
from ontoloupe.api.curation.suggestions import Suggestions
from ontoloupe.api.querying import check_count
from ontoloupe.api.table import Table
from ontoloupe.axioms.candidates import FUNCTIONAL
from ontoloupe.axioms.models import Options
from ontoloupe.axioms.sampling import sample_axioms
from ontoloupe.errors import OptionError
from ontoloupe.formats import File
from ontoloupe.ontology.limits import QUICK_REASONING_SECONDS, REASONING_SECONDS

if TYPE_CHECKING:
    from ontoloupe.api.ontology import Ontology


@dataclass(frozen=True)
class Sampled:
    """`label` is 1 for an axiom that holds, and 0 for one that is taken not to."""

    axiom: str
    subject_label: str
    object_label: str
    label: int


class Sample(Table[Sampled]):
    columns = tuple(Sampled.__annotations__)


class Axioms:
    def __init__(self, ontology: "Ontology") -> None:
        self._ontology = ontology
        self._context = Context(ontology)

    @property
    def is_prepared(self) -> bool:
        """Whether the parent model is trained for this release."""
        return (
            "parent_finder" in vars(self._context) or self._context.kept_parent_model() is not None
        )

    def prepare(self) -> None:
        """Train the parent model now, and not in the first call that needs it."""
        self._context.parent_finder  # noqa: B018

    def sample(
        self,
        type: str,
        size: int = 600,
        *,
        negatives: Literal["random", "opposite"] = "random",
        seed: int = 0,
    ) -> Sample:
        """A balanced set of axioms that hold and that do not, to score or to train on."""
        if size < 2 or seed < 0 or negatives not in ("random", "opposite"):
            raise OptionError(
                "The size must be 2 or more, the seed 0 or more, and negatives random or opposite."
            )
        kind, context = kind_named(type), self._context
        pairs, labels = sample_axioms(context.content, kind, size, negatives, seed)
        iris = [concept.iri for concept in context.content.concepts]
        return Sample(
            [
                Sampled(
                    f"{FUNCTIONAL[kind]}(<{iris[a]}> <{iris[b]}>)",
                    context.label(a),
                    context.label(b),
                    int(label),
                )
                for (a, b), label in zip(pairs.tolist(), labels, strict=True)
            ]
        )

    def train(self, scored: File, **options: Any) -> AxiomModel:
        """Learn from a file of scored axioms. Takes `method`, `learner`, `task`, `dimensions`, `seed`."""
        try:
            chosen = convert(options, Options)
        except ValidationError as error:
            raise OptionError(str(error)) from error
        if unknown := options.keys() - set(Options.__struct_fields__):
            raise OptionError(f"There is no option {min(unknown)!r}.")
        return train_model(self._context, scored, chosen)

    def score(
        self,
        candidates: File | Iterable[str],
        *,
        model: AxiomModel | File | None = None,
        instances: File | None = None,
        time_limit: float = QUICK_REASONING_SECONDS,
    ) -> Scores:
        """Score a file of axioms, or a list of texts such as `SubClassOf(A B)`."""
        if model is not None and not isinstance(model, AxiomModel):
            model = AxiomModel.load(model)
        return score_axioms(self._context, candidates, model, instances, time_limit)

    def suggest(
        self,
        *concepts: Concept | str,
        type: str = "subclass",
        k: int | None = None,
        imported: bool = False,
        time_limit: float = QUICK_REASONING_SECONDS,
    ) -> Suggestions:
        """Missing axioms of one type or "all": k for each concept (10), or for the ontology (100)."""
        k = (10 if concepts else 100) if k is None else k
        check_count(k)
        kinds = [kind_named(name) for name in (FUNCTIONAL if type == "all" else [type])]
        chosen = [self._ontology[c.iri if isinstance(c, Concept) else c].number for c in concepts]
        return suggest_axioms(self._context, kinds, chosen, k, imported, time_limit)

    def suggest_for_new(self, label: str, definition: str = "", k: int = 10) -> Suggestions:
        """Parents for a term that the ontology does not have yet."""
        check_count(k)
        return parents_for_new_term(self._context, label, definition, k)

    def audit(
        self, *, instances: File | None = None, k: int = 50, time_limit: float = REASONING_SECONDS
    ) -> Audit:
        """Every logical conflict, then the k oddest is-a edges and the k oddest type assertions."""
        check_count(k)
        return audit(self._context, instances, k, time_limit)
