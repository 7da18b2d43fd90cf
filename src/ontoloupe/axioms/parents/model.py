"""The trained model, and the rule of thumb that stands in where there is little to learn from."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit, logit

from ontoloupe.axioms.forests import Forest
from ontoloupe.axioms.parents.features import Features, as_matrix
from ontoloupe.ontology.arrays import Vector

_SURE = 1e-9


@dataclass(frozen=True)
class ParentModel:
    forest: Forest
    # One value: the forest's weight against the rule of thumb, which is 0 where it has no trees.
    trust: Vector
    # A slope and an offset, from the log odds for a term that is known to lack a parent to those
    # for one that has parents and may well lack none.
    calibration: Vector

    def log_odds(self, features: Features, trees: int | None = None) -> Vector:
        """That each pair is the edge that its term lacks. Fewer `trees` give a rough answer."""
        trust = float(self.trust[0])
        odds = (1 - trust) * _rule_of_thumb(features)
        if trust and len(odds):
            forest = replace(self.forest, roots=self.forest.roots[:trees])
            odds += trust * logit(forest.predict(as_matrix(features)).clip(_SURE, 1 - _SURE))
        return odds

    def probabilities(self, features: Features) -> Vector:
        odds = self.log_odds(features)
        slope, offset = self.calibration
        chances: Vector = expit(np.where(features["known_parents"], slope * odds + offset, odds))
        return chances


def _rule_of_thumb(features: Features) -> Vector:
    """A parent's name is in its child's words, and its other children are like that child."""
    odds: Vector = (
        -5.0
        + 4.0 * features["name_in_names"] ** 2
        + 1.5 * features["label_in_text"] ** 2
        + 2.0 * features["text_cosine"]
        + 1.0 * features["spelling_cosine"]
        + 2.0 * features["text_like_children"]
        + 2.0 * features["share_of_siblings"]
        + 0.5 * (features["children"] > 0)
    )
    return odds
