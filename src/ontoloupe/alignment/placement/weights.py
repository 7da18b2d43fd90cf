"""Log-odds for each unit of evidence, as `python -m benchmarks.placement weights` prints them.

The columns are for a top level that has shipped examples, with a definition and without, and for
any other top level, with a definition and without.
"""

WEIGHTS = {
    "not the top": (0.23, 0.32, 1.68, 1.57),
    "narrow": (0.49, 0.39, 0.13, 0.13),
    "head names it": (0.09, 0.38, 0.85, 1.18),
    "head names it or an ancestor": (0.61, 0.74, 1.11, 1.36),
    "genus names it": (0.76, 0.0, 2.1, 0.0),
    "genus ends in it or an ancestor": (0.11, 0.0, 0.95, 0.0),
    "text cosine": (2.02, 2.07, 4.87, 4.12),
    "head cosine": (0.63, 1.1, 0.0, 0.76),
    "genus cosine": (2.24, 0.0, 2.04, 0.0),
    "same kind elsewhere": (0.5, 0.45, 0.92, 0.88),
    "vote": (0.36, 0.54, 0.0, 0.0),
    "vote for its branch": (0.64, 0.53, 0.0, 0.0),
    "regression": (0.26, 0.2, 0.0, 0.0),
    "regression for its parent's branch": (0.51, 0.37, 0.0, 0.0),
}
