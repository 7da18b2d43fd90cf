import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from ontoloupe.text.folding import name_key
from ontoloupe.text.mentions import find_mentions
from ontoloupe.text.tfidf import nearest, tfidf
from ontoloupe.text.tokens import Tokens


@pytest.mark.parametrize(
    ("written", "key"),
    [("Sjögren’s  Syndrome", "sjogren's syndrome"), ("STRAẞE", "strasse"), ("Łódź", "lodz")],
)
def test_name_key(written, key):
    assert name_key(written) == key


def test_tokens_are_stems_without_stop_words():
    tokens = Tokens.of(["Seizures of the arm", "", "a\0seizure"])
    assert [tokens.vocabulary[word] for word in tokens.words] == ["seizur", "arm", "seizur"]
    assert tokens.texts.tolist() == [0, 0, 2]


phrases = st.lists(st.sampled_from(["red", "hot", "pot"]), max_size=5).map(" ".join)


@given(st.lists(phrases, unique=True, max_size=6), st.lists(phrases, max_size=6))
def test_mentions_agree_with_substring_search(names, others):
    texts = names + others
    found = find_mentions(Tokens.of(texts), np.arange(len(texts)) < len(names))
    assert set(zip(*found, strict=True)) == {
        (t, n)
        for t, text in enumerate(texts)
        for n, name in enumerate(names)
        if name and name in text
    }


@pytest.mark.parametrize("compiled", [True, False])
def test_nearest_agrees_with_all_pairs(compiled, monkeypatch):
    if not compiled:
        monkeypatch.setattr("ontoloupe.text.tfidf.sp_matmul_topn", None)
    vectors = tfidf(csr_array(np.random.default_rng(0).poisson(0.2, (60, 40))))
    cosines = (vectors @ vectors.T).toarray()
    found = np.sort(nearest(vectors, vectors, 5).toarray())
    np.testing.assert_allclose(found[:, -5:], np.sort(cosines)[:, -5:], atol=1e-6)
    assert not found[:, :-5].any()
