"""Mappings as the rows of an SSSOM table, and the decisions on them."""

import re
import zlib
from collections.abc import Iterable

from ontoloupe.formats.sheets import Cells, Sheet
from ontoloupe.formats.spreadsheets import number_in
from ontoloupe.formats.tables import inert, plain
from ontoloupe.ontology.identifiers import STANDARD_PREFIXES, Prefixes, expand
from ontoloupe.ontology.mappings import MANUAL, UNSPECIFIED, Decision, Mapping

LAYOUT = ("subject_id", "predicate_id", "object_id")
COLUMNS = (
    *("subject_id", "subject_label", "predicate_id", "predicate_modifier"),
    *("object_id", "object_label", "mapping_justification", "confidence", "comment", "other"),
)
FINGERPRINT = "fingerprint="
NO_TERM = "sssom:NoTermFound"

_BUILT_IN = {
    **{prefix: STANDARD_PREFIXES[prefix] for prefix in ("owl", "rdfs", "skos")},
    "semapv": "https://w3id.org/semapv/vocab/",
    "sssom": "https://w3id.org/sssom/",
}
_ORCID = re.compile(r"(?:orcid:|https?://orcid\.org/)?((?:\d{4}-){3}\d{3}[\dX])")
_STANDARD = Prefixes(_BUILT_IN)


class MappingTable:
    """Reads and edits a sheet's rows, whose CURIEs follow its `curie_map`."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        if not isinstance(sheet.about.get("curie_map"), dict):
            sheet.about = {**sheet.about, "curie_map": {}}
        self.prefixes: dict[str, str] = sheet.about["curie_map"]
        self._namespaces = _BUILT_IN | {str(p): str(ns) for p, ns in self.prefixes.items()}

    def iri(self, curie: str) -> str:
        return expand(curie.strip("<>"), self._namespaces)

    def curie(self, iri: str, preferred: Prefixes = _STANDARD) -> str:
        """Declares its prefix, under another name if the table uses that one otherwise."""
        short = preferred.compress(iri)
        prefix, _, local = (Prefixes({}, [iri]).compress(iri) if short == iri else short).partition(
            ":"
        )
        namespace = iri.removesuffix(local)
        if self.prefixes.get(prefix) != namespace:
            named = [name for name, other in self.prefixes.items() if other == namespace]
            names = (prefix + (str(n) if n > 1 else "") for n in range(1, 10**6))
            prefix = (
                named or [next(n for n in names if self._namespaces.get(n, namespace) == namespace)]
            )[0]
            self.prefixes[prefix] = self._namespaces[prefix] = namespace
        return f"{prefix}:{local}"

    def mapping(self, row: Cells) -> Mapping | None:
        """None for a row that does not link two entities."""
        subject, predicate, target = (row.get(column, "") for column in LAYOUT)
        if (
            not (subject and predicate and target)
            or NO_TERM in (subject, target)
            or subject[0] == "#"
        ):
            return None
        justification = self._standard(row.get("mapping_justification") or UNSPECIFIED)
        decision: Decision = "accepted" if justification.lower() == MANUAL.lower() else ""
        return Mapping(
            subject=self.iri(subject),
            predicate=self._standard(predicate),
            object=self.iri(target),
            confidence=confidence_in(row.get("confidence", "")),
            justification=justification,
            reason=plain(row.get("comment", "")),
            decision="rejected" if row.get("predicate_modifier", "").lower() == "not" else decision,
            reviewer=row.get("reviewer_id") or plain(row.get("reviewer_label", "")),
            date=row.get("review_date", ""),
        )

    def row(self, mapping: Mapping, labels: Iterable[str], prefixes: Iterable[Prefixes]) -> Cells:
        """A row of the product's own, which bears a fingerprint so that an edit to it shows."""
        subject, target = map(self.curie, (mapping.subject, mapping.object), prefixes)
        row = dict(zip(("subject_label", "object_label"), map(inert, labels), strict=True))
        row |= {
            "subject_id": subject,
            "predicate_id": self.curie(expand(mapping.predicate, _BUILT_IN)),
            "object_id": target,
            "mapping_justification": self.curie(expand(mapping.justification, _BUILT_IN)),
            "confidence": "" if mapping.confidence is None else f"{mapping.confidence:.4g}",
            "comment": inert(mapping.reason),
        }
        return row | {"other": self._fingerprint(row)}

    def is_untouched(self, row: Cells) -> bool:
        """Whether the product wrote the row and nobody has decided on it, changed it or added to it."""
        added = any(
            text for name, text in row.items() if name not in (*COLUMNS, "other_candidates")
        )
        mapping = self.mapping(row)
        return bool(mapping and not mapping.decision and not added) and (
            row.get("other") == self._fingerprint(row)
        )

    def decide(self, row: Cells, decision: Decision, reviewer: str, date: str) -> None:
        """An empty decision takes an earlier one back."""
        given = row.get("proposed_justification") or row.get("mapping_justification") or UNSPECIFIED
        proposed = UNSPECIFIED if self._standard(given) == MANUAL else given
        orcid = _ORCID.fullmatch(reviewer.strip()) if decision else None
        if orcid:
            self._namespaces["orcid"] = self.prefixes.setdefault("orcid", "https://orcid.org/")
        earlier = self.mapping(row)
        # Those who judged the same before are joined, not replaced.
        agrees = bool(decision and earlier and (earlier.decision or "accepted") == decision)

        def signed(column: str, name: str) -> str:
            names = [*(row.get(column, "").split("|") if agrees else []), name]
            return "|".join(dict.fromkeys(filter(None, names)))

        row |= {
            "predicate_modifier": "Not" * (decision == "rejected"),
            "mapping_justification": MANUAL if decision else proposed,
            "proposed_justification": proposed if decision else "",
            "reviewer_id": signed("reviewer_id", f"orcid:{orcid[1]}" if orcid else ""),
            "reviewer_label": signed(
                "reviewer_label", inert(reviewer) if decision and not orcid else ""
            ),
            "review_date": date if decision else "",
        }
        self.sheet.add_columns(*(name for name, text in row.items() if text))

    def _standard(self, curie: str) -> str:
        return (
            curie if curie.partition(":")[0] in _BUILT_IN else _STANDARD.compress(self.iri(curie))
        )

    def _fingerprint(self, row: Cells) -> str:
        ends = self.iri(row["subject_id"]), row["predicate_id"], self.iri(row["object_id"])
        words = plain(row.get("comment", "")).split()
        return f"{FINGERPRINT}{zlib.crc32(' '.join([*ends, *words]).encode()):08x}"


def confidence_in(cell: str) -> float | None:
    """From 0 to 1. A spreadsheet may show it as a percentage."""
    number = number_in(cell.removesuffix("%"))
    if number is not None and cell.endswith("%"):
        number /= 100
    return number if number is not None and 0 <= number <= 1 else None
