"""The sizes and times past which input is refused."""

MAX_UNPACKED_BYTES = 4 * 2**30
MAX_CONCEPTS = 5_000_000
MAX_NESTING = 200
# Pairs of a concept and one of its ancestors. ChEBI, the densest ontology seen, has 5 million.
MAX_CLOSURE = 150_000_000
# Defaults only. The shorter is for work that has an answer without the reasoner too.
REASONING_SECONDS = 120.0
QUICK_REASONING_SECONDS = 20.0
