"""The paper's Table 2, which describes a similarity matrix, and the projection of its Figure 7."""

import numpy as np

from ontoloupe.alignment.paper.method import PaperRun
from ontoloupe.alignment.paper.selection import own_classes
from ontoloupe.ontology.arrays import Vector
from ontoloupe.ontology.content import Content


def table_2(domain: Content, top: Content, run: PaperRun) -> dict[str, float]:
    """By the paper's names. Without GraphSAGE there is only "before"."""
    columns = own_classes(domain, top)
    cells = run.before[:, columns]
    if not cells.size:
        return {}
    before = row_statistics(cells)
    if run.after is None:
        return {f"{name}_before": value for name, value in before.items()}
    from scipy.stats import ks_2samp

    refined = run.after[:, columns]
    table = {}
    for name, value in row_statistics(refined).items():
        table[f"{name}_before"] = before[name]
        table[f"{name}_after"] = value
        table[f"delta_{name}"] = value - before[name]
    test = ks_2samp(cells.ravel(), refined.ravel())
    return table | {"ks_D": float(test.statistic), "ks_p": float(test.pvalue)}


def row_statistics(similarity: Vector) -> dict[str, float]:
    rows = similarity.astype(np.float64)
    lower, upper = np.percentile(rows, [25, 75], axis=1)
    return {
        "mean_var": float(rows.var(axis=1).mean()),
        "median_IQR": float(np.median(upper - lower)),
        "mean_Hnorm": float(_normalised_entropy(rows).mean()),
        "mean_max": float(rows.max(axis=1).mean()),
    }


def _normalised_entropy(rows: Vector) -> Vector:
    """Of each row less its minimum; 1 where it is flat.

    The paper does not say how cosines become a distribution. This way gives figures in the range
    of its own, 0.95 to 0.98, where a softmax would give 0.999.
    """
    from scipy.stats import entropy

    if rows.shape[1] < 2:
        return np.ones(len(rows))
    shifted = rows - rows.min(axis=1, keepdims=True) + 1e-12
    return np.asarray(entropy(shifted, base=rows.shape[1], axis=1))


def pca(vectors: Vector) -> Vector:
    """Each row on the first two principal components; 0 where there are fewer."""
    points = np.zeros((len(vectors), 2))
    if len(vectors) > 1 and np.ptp(vectors, axis=0).any():
        from sklearn.decomposition import PCA

        count = min(2, *vectors.shape)
        points[:, :count] = PCA(count, random_state=0).fit_transform(vectors)
    return points
