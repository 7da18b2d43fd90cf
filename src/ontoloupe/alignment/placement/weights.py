"""Log-odds for each unit of evidence, as `python -m benchmarks.placement weights` prints them.

The columns are for a top level that has shipped examples, with a definition and without, and for
any other top level, with a definition and without.
"""

WEIGHTS = {
    "not the top": (0.95, 1.21, 3.33, 3.19),
    "narrow": (0.51, 0.38, 0.11, 0.11),
    "head names it": (0.0, 0.18, 0.6, 1.06),
    "head names it or an ancestor": (1.13, 1.18, 1.67, 1.84),
    "genus names it": (0.69, 0.0, 2.54, 0.0),
    "genus ends in it or an ancestor": (0.0, 0.0, 0.8, 0.0),
    "text cosine": (3.3, 3.26, 6.7, 5.69),
    "head cosine": (0.2, 1.0, 0.0, 0.34),
    "genus cosine": (2.66, 0.0, 1.76, 0.0),
    "same kind elsewhere": (0.46, 0.42, 0.91, 0.87),
    "vote": (0.35, 0.54, 0.0, 0.0),
    "vote for its branch": (0.63, 0.52, 0.0, 0.0),
    "regression": (0.25, 0.2, 0.0, 0.0),
    "regression for its parent's branch": (0.54, 0.38, 0.0, 0.0),
}
