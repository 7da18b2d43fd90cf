"""The fixture library, and what must be true of it after any fault."""

import zipfile
from pathlib import Path

import ontoloupe
from ontoloupe.api.reviewing.runs import kept_reviews

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASES = sorted(path.parent for path in FIXTURES.glob("*/library.zip"))


def unpack(release, home):
    with zipfile.ZipFile(release / "library.zip") as archive:
        archive.extractall(home)


def saved_work():
    work = ontoloupe.open("garden").work
    return {
        "pins": [saved.concept.id for saved in work.pins.all()],
        "collection": [saved.concept.id for saved in work.collection.all()],
        "queries": [(saved.name, saved.text) for saved in work.queries.all()],
        "rules": [(saved.key, saved.rule) for saved in work.rules.all()],
        "decisions": {
            kept.task: [
                (item.subject_label, item.object_label, item.status, item.reviewer, item.comment)
                for item in ontoloupe.open_review(kept.path).items(status="all", order="label")
                if item.is_decided
            ]
            for kept in kept_reviews()
        },
    }


SAVED_WORK = {
    "pins": ["G:8", "G:3"],
    "collection": ["G:4"],
    "queries": [("green", "leaf and not needle")],
    "rules": [("veins", ontoloupe.Rule("under", "vein"))],
    "decisions": {
        "match": [
            ("leaf", "leaf", "accepted", "Zoë", ""),
            (*["plant structure"] * 2, "rejected", "orcid:0000-0002-1825-0097", 'not "the same"'),
        ],
        "axioms": [
            ("midrib", "leaf", "accepted", "Zoë", ""),
            ("needle tip", "needle", "rejected", "0000-0002-1825-0097", 'not "the same"'),
        ],
    },
}


def mappings_file():
    return next(kept.path for kept in kept_reviews() if kept.task == "match")


def refusal(errors):
    """The one line that a failure may print, besides warnings."""
    (line,) = [line for line in errors.splitlines() if not line.startswith("Warning")]
    assert line.startswith("Error: ")
    return line
