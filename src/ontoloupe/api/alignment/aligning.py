"""Finding the equivalent classes and properties of two ontologies."""

from ontoloupe.alignment.accuracy import precision_and_recall
from ontoloupe.alignment.matching.matcher import match
from ontoloupe.api.alignment.mappings import Mappings
from ontoloupe.api.alignment.pair import Pair, Source, opened
from ontoloupe.api.alignment.remote import Remote
from ontoloupe.formats import File
from ontoloupe.text.sentences import sentence_model


def align(
    source: Source,
    target: Source,
    output: File | None = None,
    *,
    model: bool = True,
    reference: File | None = None,
    remote: Remote | None = None,
) -> Mappings:
    """Match two ontologies one to one. The decisions in `output` are heeded and kept.

    Without the text `model` nothing is downloaded. A `remote` language model gives a second opinion
    on the uncertain matches.
    """
    pair = Pair(opened(source), opened(target))
    if output is not None:
        pair.check_output(output, reference)
    expected = pair.reference_in(reference)
    decided = pair.decided_in(output)
    sides = pair.source.index.side(), pair.target.index.side()
    matching = match(*sides, encoder=sentence_model() if model else None, decided=decided)
    found = matching.mappings
    if remote:
        from ontoloupe.alignment.judge import second_opinion

        found = second_opinion(*sides, found, remote.endpoint(), trials=remote.trials)
    accepted = [mapping for mapping in decided if mapping.decision == "accepted"]
    result = Mappings(pair, [*accepted, *found], matching.alternatives)
    if expected is not None:
        result.accuracy = precision_and_recall(result.mappings, expected)
    if output is not None:
        result.write(output)
    return result
