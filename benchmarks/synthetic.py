"""Generated ontologies of any size, with the names, depth and multiple parents of real ones."""

import random
from itertools import accumulate
from pathlib import Path

_SYLLABLES = [c + v for c in [*"bcdfghklmnprstvz", "ch", "st", "ph", "tr"] for v in "aeiouy"]


def generate(path: Path, size: int, prefix: str = "G", reworded: float = 0) -> Path:
    """The same size gives the same ontology, in which a share of the names may be `reworded`.

    A child keeps some of its parent's words. Words are as unevenly common as in real text, and
    there are more of them in a larger ontology. About a fifth of the classes have a second parent.
    """
    rng, edits = random.Random(0), random.Random(1)
    vocabulary = [
        "".join(rng.choices(_SYLLABLES, k=rng.randint(2, 4))) for _ in range(int(25 * size**0.62))
    ]
    commonness = list(accumulate(1 / (rank + 10) for rank in range(len(vocabulary))))

    def words(count: int) -> list[str]:
        return rng.choices(vocabulary, cum_weights=commonness, k=count)

    names, first_parent, children, inner = [["entity"]], [0], {0: [0]}, [0]
    with path.open("w", encoding="utf-8") as file:
        file.write(f"ontology: {prefix.lower()}\n\n[Term]\nid: {prefix}:0\nname: entity\n")
        for number in range(1, size):
            parent = rng.choice(inner)
            parents = {parent}
            if rng.random() < 0.25:
                parents.add(rng.choice(children[first_parent[first_parent[parent]]]))
            name = [*words(rng.randint(1, 2)), *names[parent][: rng.randint(0, 3)]]
            names.append(name)
            first_parent.append(parent)
            if rng.random() < 0.3 or number < 20:
                inner += [number] * rng.choice([1, 1, 1, 2, 8])
                children.setdefault(parent, []).append(number)
            shown = [*name[1:], name[0][:-1]] if edits.random() < reworded else name
            lines = ["", "[Term]", f"id: {prefix}:{number}", f"name: {' '.join(shown)}"]
            if rng.random() < 0.6:
                lines.append(f'def: "A {" ".join([*names[parent], "that", *words(9)])}." []')
            if rng.random() < 0.4:
                lines.append(f'synonym: "{" ".join([*words(1), *name[1:]])}" EXACT []')
            file.write("\n".join([*lines, *(f"is_a: {prefix}:{up}" for up in parents), ""]))
    return path
