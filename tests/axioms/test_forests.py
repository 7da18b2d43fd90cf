import numpy as np
import pytest
from sklearn import ensemble

from ontoloupe.axioms.forests import Forest


@pytest.mark.parametrize(
    "learner",
    [
        ensemble.ExtraTreesRegressor(10, random_state=0),
        ensemble.RandomForestClassifier(10, random_state=0),
        ensemble.HistGradientBoostingClassifier(max_iter=20),
    ],
    ids=lambda learner: type(learner).__name__,
)
def test_agrees_with_scikit_learn(learner):
    rows = np.random.default_rng(0).random((600, 5))
    targets = (rows[:, 0] * rows[:, 1] > 0.2) * 1.0
    rows[::7, 0] = np.nan
    learner.fit(rows[:300], targets[:300])
    is_classifier = hasattr(learner, "predict_proba")
    expected = learner.predict_proba(rows)[:, 1] if is_classifier else learner.predict(rows)
    np.testing.assert_allclose(Forest.of(learner).predict(rows), expected, atol=1e-6)
