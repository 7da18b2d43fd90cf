"""Any text given to the query parser makes a query, or a syntax error that points into it."""

from fuzz.harness import fuzz
from ontoloupe.errors import QuerySyntaxError
from ontoloupe.fuzzy.expressions import Named
from ontoloupe.fuzzy.parser import parse

SEEDS = (
    'box kite and not ("tail \\" end" or K:1)',
    "part_of some (a ⊓ ¬b) || 'Crohn's disease' && ~<urn:x> | “c” ⊔ ‘d’ & https://x.example/a",
    "(" * 199 + "not a" + ")" * 199,
)


def check(content: bytes) -> None:
    text = content.decode(errors="replace")
    try:
        parse(text, lambda name, _position, _is_role: Named(name, name, name, 0))
    except QuerySyntaxError as error:
        if not 0 <= (error.position or 0) <= len(text):
            raise


if __name__ == "__main__":
    fuzz(check, SEEDS, "ontoloupe.fuzzy.parser")
