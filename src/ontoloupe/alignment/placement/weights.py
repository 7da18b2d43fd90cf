"""Log-odds for each unit of evidence, as `python -m benchmarks.placement weights` prints them.

The columns are for a top level that has shipped examples, with a definition and without, and for
any other top level, with a definition and without.
"""

WEIGHTS = {
    "not the top": (0.45, 0.84, 3.62, 3.56),
    "narrow": (0.3, 0.18, 0.0, 0.0),
    "head names it": (0.22, 0.6, 1.17, 1.69),
    "head names it or an ancestor": (1.27, 1.08, 0.62, 1.33),
    "genus names it": (1.27, 0.0, 3.8, 0.0),
    "genus ends in it or an ancestor": (0.0, 0.0, 1.24, 0.0),
    "text cosine": (0.23, 0.82, 4.74, 4.02),
    "head cosine": (0.12, 1.3, 0.0, 0.0),
    "genus cosine": (3.49, 0.0, 0.72, 0.0),
    "same kind elsewhere": (0.5, 0.43, 1.11, 1.02),
    "vote": (0.53, 0.7, 0.0, 0.0),
    "vote for its branch": (0.5, 0.42, 0.0, 0.0),
    "regression": (0.11, 0.07, 0.0, 0.0),
    "regression for its parent's branch": (0.81, 0.55, 0.0, 0.0),
}
