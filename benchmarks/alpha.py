"""HPO's α-embedding beside Chroma, which the paper uses: `python -m benchmarks.alpha`.

Needs `chromadb`, which runs in this process with its telemetry off.
"""

import statistics
from functools import partial

import chromadb
import numpy as np

import ontoloupe
from benchmarks.harness import HPO, compare, scratch, seconds
from ontoloupe.fuzzy.alpha import Alpha
from ontoloupe.fuzzy.alpha_building import build_alpha
from ontoloupe.fuzzy.interpretation import cosine
from ontoloupe.fuzzy.logics import PRODUCT
from ontoloupe.fuzzy.ranking import best

# The settings of the paper's usage scenario.
ALPHA, SIZE = 0.25, 10_000
K = 10
QUERIES = 200
BATCH = 2000


def compose(embedding: Alpha, nodes) -> np.ndarray:
    """`A and B and not C`."""
    a, b, c = map(embedding.vector, nodes)
    return PRODUCT.t_norm(PRODUCT.t_norm(a, b), 1 - c)


def search(embedding: Alpha, nodes) -> np.ndarray:
    return best(cosine(embedding, compose(embedding, nodes)).astype(np.float32), K)


def chroma_search(collection, query: np.ndarray) -> list[int]:
    found = collection.query(query_embeddings=query[None], n_results=K, include=[])
    return [int(name) for name in found["ids"][0]]


def batches(embedding: Alpha):
    """The nodes and their dense vectors, a few at a time."""
    count = len(embedding.norms)
    for start in range(0, count, BATCH):
        nodes = range(start, min(start + BATCH, count))
        yield nodes, np.array([embedding.vector(node) for node in nodes])


def insert(collection, embedding: Alpha) -> float:
    """The time that Chroma takes, without that of making the vectors."""
    return sum(
        seconds(partial(collection.add, list(map(str, nodes)), vectors.astype(np.float32)))
        for nodes, vectors in batches(embedding)
    )


def dense_cosines(embedding: Alpha, queries: np.ndarray) -> np.ndarray:
    """Each query's cosine with each node, by brute force in double precision."""
    return np.hstack([unit(queries) @ unit(vectors).T for _, vectors in batches(embedding)])


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def recall(cosines: np.ndarray, hits: list) -> float:
    """The share of places held by a true top hit. Whatever ties with the tenth is one."""
    tenths = np.partition(cosines, -K, axis=1)[:, -K] * (1 - 1e-6)
    right = [row[found] >= tenth for row, found, tenth in zip(cosines, hits, tenths, strict=True)]
    return np.concatenate(right).sum() / (K * len(hits))


def searching(collection, embedding: Alpha) -> None:
    drawn = np.random.default_rng(0).integers(len(embedding.norms), size=(QUERIES, 3))
    triples = [nodes for nodes in drawn if compose(embedding, nodes).any()]
    queries = np.array([compose(embedding, nodes) for nodes in triples])
    # Chroma is handed its query ready made, and scaled so that it survives single precision.
    ready = unit(queries).astype(np.float32)

    cosines = dense_cosines(embedding, queries)
    ours = recall(cosines, [search(embedding, nodes) for nodes in triples])
    peer = recall(cosines, [chroma_search(collection, query) for query in ready])
    print(f"recall at {K} over {len(triples)} queries: {ours:.1%}; Chroma: {peer:.1%}")

    times = [
        (seconds(partial(search, embedding, nodes)), seconds(partial(chroma_search, collection, q)))
        for nodes, q in zip(triples, ready, strict=True)
    ]
    our_time, peer_time = map(statistics.median, zip(*times, strict=True))
    compare("compose and search", our_time, "Chroma's search alone", peer_time)


def main() -> None:
    build = partial(build_alpha, ontoloupe.open(HPO).index.hierarchy, ALPHA, SIZE, PRODUCT, 0)
    embedding = Alpha(build(), PRODUCT)
    client = chromadb.EphemeralClient(chromadb.Settings(anonymized_telemetry=False))
    collection = client.create_collection(
        "hpo", metadata={"hnsw:space": "cosine"}, embedding_function=None
    )
    building = statistics.median(seconds(build) for _ in range(3))
    compare("build", building, "Chroma's insertion", insert(collection, embedding))
    searching(collection, embedding)


if __name__ == "__main__":
    with scratch():
        main()
