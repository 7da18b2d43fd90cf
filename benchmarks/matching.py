"""Accuracy, calibration and cost of matching: `python -m benchmarks.matching [accuracy|scale]`.

The weights in `scoring.py` were fitted on the development half: Anatomy's subjects with an even
checksum, and every other Conference pair. The errors of both halves, and of DBpedia against
schema.org, were read when choosing what to measure.
"""

import random
import resource
import sys
import time
import zlib
from collections.abc import Callable
from dataclasses import replace

import ontoloupe
from benchmarks.harness import CORPUS, scratch
from ontoloupe.alignment.coherence import Coherence
from ontoloupe.alignment.matching.matcher import match
from ontoloupe.alignment.side import Side
from ontoloupe.formats.oaei import read_alignment
from ontoloupe.ontology.entities import Entity, Text
from ontoloupe.ontology.mappings import CONFIDENT, Mapping
from ontoloupe.text.encoders import TextEncoder
from ontoloupe.text.sentences import sentence_model

Pair = tuple[str, str]
DATA = CORPUS / "alignment"


def side(name: str) -> Side:
    return ontoloupe.open(CORPUS / name).index.side()


def pairs_of(mappings: list[Mapping]) -> set[Pair]:
    return {(mapping.subject, mapping.object) for mapping in mappings}


def timed(source: Side, target: Side, encoder: TextEncoder | None) -> tuple[list[Mapping], str]:
    start = time.process_time()
    mappings = match(source, target, encoder=encoder).mappings
    return mappings, f"{time.process_time() - start:.1f} CPU s"


def score(mappings: list[Mapping], reference: set[Pair]) -> str:
    found = pairs_of(mappings)
    confident = pairs_of([m for m in mappings if m.confidence >= CONFIDENT])
    right = len(found & reference)
    return (
        f"precision {right / max(1, len(found)):.3f}, recall {right / len(reference):.3f}, "
        f"F1 {2 * right / (len(found) + len(reference)):.3f}; {len(confident):,} of {len(found):,} "
        f"confident, {len(confident & reference) / max(1, len(confident)):.1%} of those right"
    )


def report(
    name: str, mappings: list[Mapping], reference: set[Pair], is_development: Callable[[Pair], bool]
) -> None:
    print(f"{name}: {score(mappings, reference)}")
    for half, wanted in (("development half", True), ("other half", False)):
        found = [m for m in mappings if is_development((m.subject, m.object)) == wanted]
        print(f"  {half}: {score(found, {p for p in reference if is_development(p) == wanted})}")


def anatomy(encoder: TextEncoder | None) -> None:
    mouse, human = side("alignment/anatomy/mouse.owl.gz"), side("alignment/anatomy/human.owl.gz")
    mappings, cost = timed(mouse, human, encoder)
    reference = pairs_of(read_alignment(DATA / "anatomy/reference.rdf.gz"))
    report(f"Anatomy ({cost})", mappings, reference, lambda p: zlib.crc32(p[0].encode()) % 2 == 0)

    coherence = Coherence(mouse, human)
    for mapping in mappings:
        coherence.add(mapping)
    start = time.process_time()
    for one, other in zip(mappings, reversed(mappings), strict=True):
        coherence.conflict(replace(one, object=other.object))
    print(f"  a coherence check: {(time.process_time() - start) / len(mappings) * 1e3:.2f} ms")


def conference(encoder: TextEncoder | None) -> None:
    mappings, reference, development = [], set(), set()
    for number, file in enumerate(sorted((DATA / "conference/reference").iterdir())):
        sides = [side(f"alignment/conference/{name}.owl") for name in file.stem.split("-")]
        found, answers = match(*sides, encoder=encoder).mappings, pairs_of(read_alignment(file))
        mappings += found
        reference |= answers
        if number % 2 == 0:
            development |= pairs_of(found) | answers
    report("Conference", mappings, reference, development.__contains__)


def dbpedia(encoder: TextEncoder | None) -> None:
    """DBpedia's own links to schema.org are far from complete, so only linked subjects count."""
    source = side("axioms/dbpedia-2015-04.owl.gz")
    target = side("ontologies/schemaorg/schemaorg-current-https.ttl.gz")
    own = {e.iri for e in source.concepts if e.iri.startswith("http://dbpedia.org/")}
    known = {e.iri for e in target.concepts if e.iri.startswith("https://schema.org/")}
    stated = [axiom.arguments for axiom in source.axioms if axiom.kind == "EquivalentClasses"]
    reference = {
        (one, secure)
        for ends in stated
        for one, other in (ends, ends[::-1])
        if one in own and (secure := other.replace("http:", "https:")) in known
    }
    source = Side(
        **vars(
            source.with_axioms(
                [axiom for axiom in source.axioms if axiom.kind != "EquivalentClasses"]
            )
        ),
        data_properties=source.data_properties,
    )
    mappings, cost = timed(source, target, encoder)
    linked = [m for m in mappings if m.subject in dict(reference)]
    print(f"DBpedia to schema.org ({cost}, {len(mappings)} mappings): {score(linked, reference)}")


def perturbed(original: Side) -> Side:
    """New IRIs and labels alone, with a word dropped, moved or misspelt in many."""
    rng = random.Random(0)

    def copy(entity: Entity) -> Entity:
        words = entity.label().split()
        place, change = rng.randrange(len(words)), rng.randrange(4)
        if change == 0 and len(words) > 3:
            del words[place]
        elif change == 1:
            words.append(words.pop(place))
        elif change == 2 and len(word := words[place]) > 4:
            cut = rng.randrange(len(word))
            words[place] = word[:cut] + word[cut + 1 :]
        return Entity(f"{entity.iri}-copy", f"{entity.id}-copy", (Text(" ".join(words)),))

    return replace(original, concepts=[*map(copy, original.concepts)], roles=[], axioms=[])


def scale(encoder: TextEncoder | None) -> None:
    def run(name: str, source: Side, target: Side) -> list[Mapping]:
        mappings, cost = timed(source, target, encoder)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
        sizes = f"{len(source.concepts):,} by {len(target.concepts):,}"
        print(f"{name}, {sizes}: {cost}, peak so far {peak:.1f} GB, {len(mappings):,} mappings")
        return mappings

    go = side("ontologies/go/go.obo.gz")
    for name, original in (
        ("PO", side("ontologies/po/po.obo.gz")),
        ("HPO", side("ontologies/hpo/hp.obo.gz")),
        ("GO", go),
    ):
        mappings = run(f"{name} to a perturbed copy", original, perturbed(original))
        print(f"  {score(mappings, {(e.iri, f'{e.iri}-copy') for e in original.concepts})}")
    run("GO to ChEBI", go, side("ontologies/large/chebi-2013.obo.gz"))


def main() -> None:
    groups = {"accuracy": (anatomy, conference, dbpedia), "scale": (scale,)}
    with scratch():
        for encoder in (None, sentence_model()):
            print("With the text model" if encoder else "Without a text model")
            for group in sys.argv[1:] or groups:
                for benchmark in groups[group]:
                    benchmark(encoder)


if __name__ == "__main__":
    main()
