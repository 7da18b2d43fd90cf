"""The ways to build an embedding, behind one signature."""

import typing
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec import Struct, to_builtins

from ontoloupe.errors import OptionError
from ontoloupe.fuzzy.alpha import Alpha, AlphaArrays
from ontoloupe.fuzzy.alpha_building import alpha_bytes, build_alpha
from ontoloupe.fuzzy.dense import Dense, Vectors, random_vectors
from ontoloupe.fuzzy.falcon.interpretation import Falcon, FalconArrays
from ontoloupe.fuzzy.interpretation import Interpretation
from ontoloupe.fuzzy.logics import logic_named
from ontoloupe.fuzzy.walk import Walk
from ontoloupe.fuzzy.walk_matrices import WalkMatrices
from ontoloupe.ontology.content import Content
from ontoloupe.ontology.hierarchy import Hierarchy
from ontoloupe.ontology.relations import Relations

Method = typing.Literal["walk", "alpha", "falcon", "random", "imported"]

ARRAYS: dict[Method, type] = {
    "walk": WalkMatrices,
    "alpha": AlphaArrays,
    "falcon": FalconArrays,
    "random": Vectors,
    "imported": Vectors,
}
# The parameters that each method takes, with their defaults. FALCON chooses its own size.
_DEFAULTS: dict[str, dict[str, Any]] = {
    "walk": {"alpha": 0.25},
    "alpha": {"alpha": 0.25, "size": 10_000, "seed": 0},
    "falcon": {"size": None, "seed": 0, "models": 1, "steps": None},
    "random": {"size": 500, "seed": 0},
}


class Parameters(Struct, frozen=True, omit_defaults=True):
    """What an embedding is built from. What its method does not take is None."""

    method: Method
    logic: str
    alpha: float | None = None
    size: int | None = None
    seed: int | None = None
    models: int | None = None
    steps: int | None = None


@dataclass(frozen=True)
class Built:
    arrays: Any
    report: dict[str, Any]


def takes(method: str, parameter: str) -> bool:
    return parameter in _DEFAULTS.get(method, ())


def parameters_for(method: str, logic: str | None = None, **given: float | None) -> Parameters:
    if method not in _DEFAULTS:
        raise OptionError(f"There is no method {method!r}. Choose from {', '.join(_DEFAULTS)}.")
    chosen = {name: value for name, value in given.items() if value is not None}
    for name, value in chosen.items():
        # A seed is harmless where nothing is drawn.
        if not takes(method, name) and name != "seed":
            raise OptionError(f"The method {method} takes no {name}.")
        if name == "alpha" and not 0 <= value <= 1:
            raise OptionError(f"alpha must lie in [0, 1], not {value}.")
        if name != "alpha" and value < (name != "seed"):
            raise OptionError(f"{name} must be at least {int(name != 'seed')}, not {value}.")
    values: dict[str, Any] = {
        name: chosen.get(name, default) for name, default in _DEFAULTS[method].items()
    }
    return Parameters(typing.cast(Method, method), logic_named(logic or "product").name, **values)


def bytes_needed(parameters: Parameters, hierarchy: Hierarchy) -> int:
    """An estimate, for memory and for disk alike."""
    if parameters.method == "falcon":
        from ontoloupe.fuzzy.falcon.training import falcon_bytes

        return falcon_bytes(len(hierarchy), parameters.size, parameters.models or 1)
    if parameters.method == "alpha":
        return alpha_bytes(hierarchy, parameters.size or 0)
    return 4 * len(hierarchy) * (parameters.size or 0)


def build(
    parameters: Parameters, hierarchy: Hierarchy, content: Callable[[], Content], checkpoint: Path
) -> Built:
    """`content` is asked for only by the methods that need more than the hierarchy."""
    logic = logic_named(parameters.logic)
    alpha, size, seed = parameters.alpha or 0, parameters.size or 0, parameters.seed or 0
    if parameters.method == "alpha":
        return Built(build_alpha(hierarchy, alpha, size, logic, seed), {})
    if parameters.method == "random":
        return Built(random_vectors(len(hierarchy), size, seed), {})
    if parameters.method == "walk":
        from ontoloupe.fuzzy.links import find_links
        from ontoloupe.fuzzy.walk_building import build_walk

        return Built(build_walk(hierarchy, find_links(content()), alpha), {})
    from ontoloupe.fuzzy.falcon.training import train_falcon

    whole = content()
    arrays, report = train_falcon(
        hierarchy,
        [concept.iri for concept in whole.concepts],
        [role.iri for role in whole.roles],
        whole.axioms,
        size=parameters.size,
        logic=logic,
        seed=seed,
        models=parameters.models or 1,
        steps=parameters.steps,
        checkpoint=checkpoint,
    )
    return Built(arrays, to_builtins(report))


def interpret(
    parameters: Parameters, arrays: Any, hierarchy: Hierarchy, relations: Relations
) -> Interpretation:
    logic = logic_named(parameters.logic)
    if parameters.method == "walk":
        return Walk(hierarchy, relations, arrays, logic)
    kinds: dict[str, Callable[..., Interpretation]] = {"alpha": Alpha, "falcon": Falcon}
    return kinds.get(parameters.method, Dense)(arrays, logic)
