import json
import logging
import shutil
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

import ontoloupe
from ontoloupe import progress
from ontoloupe.alignment.paper.accuracy import Accuracy, table_3
from ontoloupe.alignment.paper.method import Settings, place_by_paper
from ontoloupe.alignment.paper.selection import select
from ontoloupe.alignment.paper.statistics import pca, row_statistics, table_2
from ontoloupe.alignment.paper.walks import biased_walks, triple_walks
from ontoloupe.api.fine_tuning import fine_tune
from ontoloupe.cli.finetune import command
from ontoloupe.errors import CancelledError, DownloadError, FileError, LimitError, OptionError
from ontoloupe.ontology.arrays import Adjacency
from ontoloupe.ontology.mappings import CONFIDENT, SEMANTIC, SUBCLASS, Mapping
from ontoloupe.reports.placement import write_report
from ontoloupe.text.sentences import sentence_model
from ontoloupe.text.transformer import TransformerModel, model_folder
from tests.samples import PREFIXES

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

TOY = "https://example.org/toy#"
TOP = ":Animal rdfs:subClassOf :Entity . :Vehicle rdfs:subClassOf :Entity ."
DOMAIN = """
:Puppy rdfs:subClassOf :Dog . :Terrier rdfs:subClassOf :Dog . :Poodle rdfs:subClassOf :Dog .
:Taxi rdfs:subClassOf :Car . :Jeep rdfs:subClassOf :Car . :Sedan rdfs:subClassOf :Car .
"""
WORDS = "dog puppy terrier poodle car taxi jeep sedan animal vehicle entity a is".split()
SENTENCES = [f"a {one} is a {other}" for one in WORDS[:8] for other in WORDS[8:11]]


@pytest.fixture
def content(write):
    return lambda name, body: ontoloupe.open(write(f"{name}.ttl", PREFIXES + body)).index.content()


@pytest.fixture
def pair(content):
    return content("domain", DOMAIN), content("top", TOP)


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """A folder with an untrained DeBERTa."""
    folder = tmp_path_factory.mktemp("tiny")
    names = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS]
    (folder / "vocab.txt").write_text("\n".join(names))
    transformers.BertTokenizer.from_pretrained(folder).save_pretrained(folder)
    config = transformers.DebertaV2Config(
        vocab_size=len(names),
        hidden_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=16,
        max_position_embeddings=32,
    )
    torch.manual_seed(0)
    transformers.DebertaV2ForMaskedLM(config).save_pretrained(folder)
    return folder


def under(lower, upper, confidence=None, **fields):
    return Mapping(TOY + lower, SUBCLASS, TOY + upper, confidence, **fields)


def pairs(selection):
    return [(m.subject.removeprefix(TOY), m.object.removeprefix(TOY)) for m in selection.mappings]


def chosen(domain, top, scores, **rule):
    return select(domain, top, scores, justification=SEMANTIC, measure="score", **rule)


@pytest.mark.parametrize(("beta", "z", "candidates"), [(0, 0, 3), (0.8, 0.5, 2), (0, 1.3, 3)])
def test_selection_is_the_papers_rule(pair, beta, z, candidates):
    from scipy.stats import zscore

    domain, top = pair
    for seed in range(20):
        scores = np.random.default_rng(seed).random((3, 8))
        expected = [
            (upper, lower)
            for upper, row in enumerate(scores)
            for lower in sorted(range(8), key=row.__getitem__, reverse=True)[:candidates]
            if row[lower] >= beta and zscore(row)[lower] >= z
        ]
        selection = chosen(domain, top, scores, beta=beta, z=z, candidates=candidates)
        assert [(m.object, m.subject) for m in selection.mappings] == [
            (top.concepts[upper].iri, domain.concepts[lower].iri) for upper, lower in expected
        ]
        assert set(selection.unmatched) == {0, 1, 2} - {upper for upper, _ in expected}
        confidences = [m.confidence for m in selection.mappings]
        assert list(np.argsort(confidences)) == list(np.argsort([scores[p] for p in expected]))


def test_flat_and_unscored_rows_have_no_match_and_no_link_is_confident(pair):
    scores = np.array([[0.1] * 8, [np.nan] * 8, [1e9, np.nan, 0, 0, 0, 0, 0, 0]])
    selection = chosen(*pair, scores, beta=0, z=0.5)
    assert (pairs(selection), selection.unmatched) == ([("Car", "Vehicle")], [0, 1])
    assert selection.mappings[0].confidence < CONFIDENT / 2
    assert f"z = {6**0.5:.2f}" in selection.mappings[0].reason


def test_an_imported_top_level_is_not_placed_under_itself(content):
    domain, top = content("domain", DOMAIN + TOP), content("top", TOP)
    found = pairs(place_by_paper(domain, top, Settings(candidates=1, z=1)).selection)
    assert {("Dog", "Animal"), ("Car", "Vehicle")} <= set(found)
    assert not {lower for lower, _ in found} & {"Animal", "Vehicle", "Entity"}


@pytest.mark.parametrize("encoder", ["random", "node2vec", "rdf2vec"])
def test_a_seed_decides_the_run(pair, encoder):
    one, same, other = (place_by_paper(*pair, Settings(encoder, True, seed=s)) for s in (1, 1, 2))
    assert np.array_equal(one.after, same.after)
    assert not np.allclose(one.after, other.after)
    assert one.after == pytest.approx(one.top_vectors @ one.domain_vectors.T, abs=1e-5)


@pytest.mark.parametrize("settings", [Settings("node2vec"), Settings("random", graphsage=True)])
def test_structure_draws_a_family_together(pair, settings):
    domain, _ = pair
    run = place_by_paper(*pair, settings)
    is_dog = np.array([c.label().lower() in WORDS[:4] for c in domain.concepts])
    cosines = run.domain_vectors @ run.domain_vectors.T
    assert cosines[is_dog][:, is_dog].min() > cosines[is_dog][:, ~is_dog].max()
    if settings.graphsage:
        assert run.losses["total"][-1] < 0.8 * run.losses["total"][0]


def test_node2vec_weighs_its_steps_by_p_and_q():
    one, other = np.array([0, 1, 0, 1]), np.array([1, 2, 2, 3])
    graph = Adjacency.from_pairs(np.r_[one, other], np.r_[other, one], 4)
    rng = np.random.default_rng(0)
    walks = np.vstack([biased_walks(graph, rng, p=2, q=0.25) for _ in range(8)])
    counts = Counter(walks[:, 2:][(walks[:, :-2] == 0) & (walks[:, 1:-1] == 1)].tolist())
    shares = [counts[vertex] / counts.total() for vertex in (0, 2, 3)]
    assert shares == pytest.approx(np.array([0.5, 1, 4]) / 5.5, abs=0.04)


def test_rdf2vec_walks_spell_out_triples():
    walks = triple_walks(np.array([[0, 3, 1], [1, 4, 2], [0, 4, 2]]), 5, np.random.default_rng(0))
    assert {tuple(w[w >= 0].tolist()) for w in walks} == {(0, 3, 1, 4, 2), (0, 4, 2), (1, 4, 2)}


@pytest.mark.parametrize("encoder", ["minilm", "node2vec", "rdf2vec"])
@pytest.mark.parametrize("body", ["", ':One a owl:Class ; rdfs:label "犬"@ja .'])
def test_the_smallest_ontologies_have_no_match(content, tmp_path, encoder, body):
    small = content("small", "<https://example.org/toy> a owl:Ontology . " + body)
    for domain, top in (small, content("top", ":Top a owl:Class .")), (small, small):
        run = place_by_paper(domain, top, Settings(encoder, graphsage=True))
        assert run.selection.mappings == []
        assert len(run.selection.unmatched) == len(top.concepts)
        write_report(tmp_path / "report.html", domain, top, [], run, [])
        assert "nan" not in (tmp_path / "report.html").read_text().split()


def test_what_would_not_fit_is_refused_before_encoding(pair, monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=1000))
    with pytest.raises(LimitError, match="8 classes with 3"):
        place_by_paper(*pair, Settings(), pytest.fail)


@pytest.mark.parametrize("bad", [{"beta": 2}, {"z": np.nan}, {"candidates": 0}, {"seed": -1}])
def test_bad_settings(bad):
    with pytest.raises(OptionError):
        Settings(**bad)


def test_table_2(pair):
    assert row_statistics(np.array([[0, 0, 0.5, 0.5], [0.2, 0.2, 0.2, 0.2]])) == pytest.approx(
        {"mean_var": 0.03125, "median_IQR": 0.25, "mean_Hnorm": 0.75, "mean_max": 0.35}
    )
    run = place_by_paper(*pair, Settings("random"))
    table = table_2(*pair, replace(run, after=run.before + 2))
    assert [table[k] for k in ("delta_mean_max", "delta_mean_var", "ks_D")] == pytest.approx(
        [2, 0, 1], abs=1e-6
    )


def test_table_3(pair):
    reference = [under("Dog", "Animal"), under("Dog", "Entity"), under("Taxi", "Vehicle")]
    mappings = [
        under("Puppy", "Animal", 0.2),
        under("Taxi", "Animal", 0.3),
        under("Dog", "Entity", 0.1),
        under("Jeep", "Entity", 0.4),
        under("Taxi", "Vehicle", 0.4, decision="rejected"),
    ]
    assert table_3(*pair, mappings, reference) == Accuracy(0, 1 / 2, 4, 2 / 3, 3, 1 / 3)
    assert table_3(*pair, mappings, reference, exact=False) == Accuracy(0.5, 1, 4, 2 / 3, 3, 2 / 3)
    assert table_3(*pair, mappings, reference, by="domain").coverage == 4 / 8
    turned = [Mapping(m.object, "skos:narrowMatch", m.subject) for m in reference]
    assert table_3(*pair, mappings, turned) == table_3(*pair, mappings, reference)


def test_pca_keeps_the_distances_in_a_plane():
    from scipy.spatial.distance import pdist

    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(20, 2)) @ rng.normal(size=(2, 9)) + 5
    assert pdist(pca(vectors)) == pytest.approx(pdist(vectors))
    assert [pca(vectors[:count]).shape for count in (0, 1, 2)] == [(0, 2), (1, 2), (2, 2)]


def test_the_report(content, tmp_path):
    label = "<script>alert(1)</script> $x^$"
    domain, top = content("domain", DOMAIN + f':Dog rdfs:label "{label}" .'), content("top", TOP)
    mappings = [
        under("Dog", "Vehicle", 0.1),
        under("Dog", "Animal", 0.3),
        under("Taxi", "Animal", 0.9),
        under("Taxi", "Vehicle", decision="accepted"),
        under("Jeep", "Animal", 0.9, decision="rejected"),
    ]
    run = place_by_paper(domain, top, Settings("random", graphsage=True))
    write_report(tmp_path / "r.html", domain, top, mappings, run, [under("Dog", "Animal")])
    page = BeautifulSoup((tmp_path / "r.html").read_text(), "lxml")
    assert not page.select("script, [src], link")
    assert len(page.select(".pca title")) == len(page.select(".tree span")) == 11
    assert {
        span.text[2:]: span.parent.find_parents("details")[span.parent.name == "summary"].span.text
        for span in page.select(".tree .placed")
    } == {label: "■ Animal", "Taxi": "■ Vehicle"}
    for part in ("Table 2", "Table 3", "Coverage", "Kolmogorov", "GraphSAGE loss"):
        assert part in page.text

    write_report(tmp_path / "r.html", domain, top, mappings, None, None)
    page = BeautifulSoup((tmp_path / "r.html").read_text(), "lxml")
    assert [heading.text for heading in page("h2")] == ["The merged hierarchy"]


def test_the_report_takes_a_deep_hierarchy(content, tmp_path):
    chain = content("chain", "".join(f":C{n + 1} rdfs:subClassOf :C{n} .\n" for n in range(1100)))
    write_report(tmp_path / "r.html", chain, content("top", TOP), [], None, None)
    assert (tmp_path / "r.html").read_text().count(" title=") == 1104


def test_a_sentence_transformer_agrees_with_its_onnx_export():
    texts = ["dog", "a motor car with four wheels", "犬", ""]
    ours = TransformerModel("sentence-transformers/all-MiniLM-L6-v2")(texts)
    assert ours == pytest.approx(sentence_model()(texts), abs=1e-4)


def test_bert(pair):
    run = place_by_paper(*pair, Settings("google-bert/bert-base-uncased", candidates=1, z=0))
    assert run.top_vectors.shape == (3, 768)
    assert ("Dog", "Animal") in pairs(run.selection)


def test_a_folder_says_how_to_pool_and_long_texts_are_cut(tiny, tmp_path):
    folder = shutil.copytree(tiny, tmp_path / "model")
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling/config.json").write_text('{"pooling_mode_cls_token": true}')
    ids = transformers.AutoTokenizer.from_pretrained(tiny)("a dog", return_tensors="pt").input_ids
    states = transformers.AutoModel.from_pretrained(tiny)(ids)[0][0].detach().numpy()
    for model, expected in (tiny, states.mean(axis=0)), (folder, states[0]):
        vector, _ = TransformerModel(str(model))(["a dog", "dog " * 1000])
        assert vector == pytest.approx(expected / np.linalg.norm(expected), abs=1e-5)


@pytest.mark.parametrize("fault", ["pickle", "code", "cut short", "no tokenizer", "other weights"])
def test_unsafe_and_broken_models_are_refused(tiny, tmp_path, fault):
    folder = shutil.copytree(tiny, tmp_path / "model")
    weights = folder / "model.safetensors"
    if fault == "pickle":
        weights.rename(folder / "pytorch_model.bin")
    elif fault == "code":
        (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
        classes = {"AutoConfig": "own.Config", "AutoModel": "own.Model"}
        (folder / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": classes}))
    elif fault == "cut short":
        weights.write_bytes(weights.read_bytes()[:100])
    elif fault == "other weights":
        from safetensors.torch import save_file

        save_file({"other": torch.zeros(1)}, weights)
    else:
        for name in ("vocab.txt", "tokenizer.json"):
            (folder / name).unlink()
    with pytest.raises(FileError) as caught:
        TransformerModel(str(folder))
    assert "\n" not in str(caught.value)
    assert not (tmp_path / "ran").exists()


def test_a_download_is_announced_and_a_path_is_never_sent(monkeypatch, caplog, tmp_path):
    def fail(_name, *, local_files_only, **_):
        assert local_files_only or "Downloading" in caplog.text
        raise OSError

    monkeypatch.setattr("huggingface_hub.snapshot_download", fail)
    with caplog.at_level(logging.WARNING):
        with pytest.raises(FileError, match="no such folder"):
            TransformerModel(str(tmp_path / "missing"))
        assert not caplog.text
        with pytest.raises(DownloadError, match="OSError"):
            TransformerModel("some/model")


def test_a_pickled_model_comes_from_the_hubs_own_conversion(tiny, tmp_path, monkeypatch):
    snapshots = tmp_path / "snapshots"
    (snapshots / "main").mkdir(parents=True)

    def download(_name, *, revision, local_files_only, **_):
        if revision and not local_files_only:
            return shutil.copytree(tiny, snapshots / revision)
        return snapshots / "main"

    requests = [
        SimpleNamespace(author=author, is_pull_request=True, git_reference=author)
        for author in ("stranger", "SFconvertbot")
    ]
    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    for listing in (lambda *_, **__: requests), (lambda *_, **__: pytest.fail("asked again")):
        monkeypatch.setattr("huggingface_hub.get_repo_discussions", listing)
        assert model_folder("some/model") == snapshots / "SFconvertbot"


def test_fine_tuning_learns_and_gives_an_encoder(tiny, write, tmp_path, pair):
    text = write("texts/notes.txt", "\n\n".join([*SENTENCES, "a dog " * 40]))
    arguments = [text.parent, "-o", tmp_path / "tuned", "--encoder", tiny, "--format", "json"]
    result = CliRunner().invoke(
        command, [*map(str, arguments), "--epochs", "10", "--learning-rate", "0.01"]
    )
    training = json.loads(result.stdout)
    assert training["passages"] == len(SENTENCES) + 3
    assert training["loss_after"] < training["loss_before"]
    base, tuned = (place_by_paper(*pair, Settings(str(f))) for f in (tiny, tmp_path / "tuned"))
    assert not np.allclose(base.before, tuned.before, atol=0.01)

    defined = write("defined.ttl", PREFIXES + ':Dog a owl:Class ; skos:definition "a animal" .')
    for name in "ab":
        assert fine_tune(defined, tmp_path / name, encoder=str(tiny)).passages == 1
    assert len({(tmp_path / name / "model.safetensors").read_bytes() for name in "ab"}) == 1


def test_fine_tuning_overwrites_nothing_and_leaves_nothing_half_done(tiny, write, tmp_path):
    text = write("notes.txt", "a dog is a animal")
    with pytest.raises(FileError, match="never overwritten"):
        fine_tune(text, tmp_path, encoder=str(tiny))
    with pytest.raises(FileError, match="no text"):
        fine_tune(write("empty.txt", " \n"), tmp_path / "out", encoder=str(tiny))
    files = set(tmp_path.iterdir())

    def cancel(step, _done):
        if step == "Saving the model":
            raise CancelledError

    with progress.listening(cancel), pytest.raises(CancelledError):
        fine_tune(text, tmp_path / "out", encoder=str(tiny))
    assert set(tmp_path.iterdir()) == files

    with (
        progress.listening(lambda *_: write("out/mine.txt", "mine")),
        pytest.raises(FileError),
    ):
        fine_tune(text, tmp_path / "out", encoder=str(tiny))
    assert [file.name for file in (tmp_path / "out").iterdir()] == ["mine.txt"]
