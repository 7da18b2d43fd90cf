import csv
import json
import zipfile

import openpyxl
import pytest

import ontoloupe
from ontoloupe.errors import FileError, OntoloupeWarning, OptionError
from tests.samples import PREFIXES

ZOO = f"""{PREFIXES} <https://example.org/toy> a owl:Ontology .
    :Animal a owl:Class . :Plant a owl:Class ; owl:disjointWith :Animal .
    :Bird a owl:Class ; rdfs:subClassOf :Animal . :Fish a owl:Class ; rdfs:subClassOf :Animal .
    :Owl a owl:Class ; rdfs:subClassOf :Bird ; rdfs:label "barn owl" ; skos:definition "It hunts mice." .
    :Tyto a owl:Class ; rdfs:subClassOf :Animal ; rdfs:label "Barn Owl"@la ; skos:definition "It hunts mice." .
    :Fern a owl:Class ; rdfs:subClassOf :Plant . :Pet a owl:Class .
    :eats a owl:ObjectProperty ; rdfs:domain :Animal .
    :Hunter a owl:Class ; rdfs:subClassOf
        [ a owl:Restriction ; owl:onProperty :eats ; owl:someValuesFrom :Fish ] .
"""
INSTANCES = (
    "individual,class\nhedwig,Owl\nhedwig,Pet\nnemo,Fish\nnemo,Pet\nwanda,Fish\nbracken,Fern\n"
)


@pytest.fixture
def zoo_file(write):
    return write("zoo.ttl", ZOO)


@pytest.fixture
def zoo(zoo_file):
    return ontoloupe.open(zoo_file)


def test_logic(zoo):
    verdicts = {
        "SubClassOf(Owl Animal)": "entailed",
        "SubClassOf(Hunter Animal)": "entailed",
        "SubClassOf(Pet owl:Thing)": "entailed",
        "SubClassOf(Hunter Fern)": "contradicted",
        "SubClassOf(Fish Bird)": "open",
        "DisjointClasses(Fern Hunter)": "entailed",
        "DisjointClasses(Animal Hunter)": "contradicted",
        "DisjointClasses(Bird Fish)": "open",
        "EquivalentClasses(Owl Fern)": "contradicted",
        "EquivalentClasses(Owl Tyto)": "open",
    }
    scores = zoo.axioms.score(verdicts)
    assert [axiom.logic for axiom in scores] == list(verdicts.values())
    for axiom in scores:
        assert axiom.score == {"entailed": 1, "contradicted": -1}.get(
            axiom.logic, 2 * (axiom.predicted or 0) - 1
        )
    assert scores[-1].score > 0 > scores[4].score


def test_a_time_out_leaves_the_open_ones_unknown(zoo):
    scores = zoo.axioms.score(
        ["SubClassOf(Owl Animal)", "SubClassOf(Hunter Animal)"], time_limit=0.001
    )
    assert [axiom.logic for axiom in scores] == ["entailed", "unknown"]


@pytest.mark.parametrize("name", ["types.csv", "types.ttl", "types.nt"])
def test_instances(zoo, write, name):
    pairs = [line.split(",") for line in INSTANCES.split()[1:]]
    rdf = "".join(
        f"<urn:{a}> <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <https://example.org/toy#{b}> .\n"
        for a, b in pairs
    )
    path = write(name, INSTANCES if name.endswith("csv") else rdf)
    refuted, confirmed, unsupported = zoo.axioms.score(
        ["SubClassOf(Pet Bird)", "SubClassOf(Owl Pet)", "SubClassOf(Tyto Pet)"], instances=path
    )
    assert (refuted.support, refuted.confirmations, refuted.counterexamples) == (2, 1, 1)
    assert (refuted.score, refuted.basis) == (pytest.approx(-(0.75**0.5)), "instances")
    assert refuted.examples[0].endswith("nemo")
    assert (confirmed.ari, unsupported.ari, unsupported.basis) == (1, 0, "self-trained model")


@pytest.mark.parametrize(
    "text",
    [
        "SubClassOf(<https://example.org/toy#Owl> toy:Animal)\nDisjointClasses( Fern 'Bird' )\n",
        "Prefix(t:=<https://example.org/toy#>)\nOntology(\n"
        'SubClassOf("barn owl" t:Animal)\nDisjointClasses(t:Fern t:Bird)\n)',
        "\ufeffMy candidates;;\r\n\r\nSubject;Type;Object;Score\r\n"
        "barn owl;is a;Animal;0,5\r\n;;;\r\nFern;disjoint;Bird;1",
        "note\tobject\tsubject\tpredicate\nx\tAnimal\tOwl\trdfs:subClassOf\n\tBird\tFern\towl:disjointWith\n",
        "Owl SubClassOf Animal\nFern DisjointWith Bird\n",
        'axiom,label\n"SubClassOf(Owl, Animal)",1\nDisjointClasses(Fern Bird),1\n',
        "xlsx",
    ],
)
def test_candidates_as_people_save_them(zoo, write, tmp_path, text):
    path = tmp_path / "candidates.xlsx"
    if text == "xlsx":
        book = openpyxl.Workbook()
        for row in [
            ["Candidates"],
            [],
            [None, "Owl", "subclass", "Animal"],
            [None, "Fern", "disjoint", "Bird"],
        ]:
            book.active.append(row)
        book.save(path)
    scores = zoo.axioms.score(path if text == "xlsx" else write("candidates.txt", text))
    assert [(a.subject, a.type, a.object) for a in scores] == [
        ("toy:Owl", "subclass", "toy:Animal"),
        ("toy:Fern", "disjoint", "toy:Bird"),
    ]


def test_a_bad_row_loses_no_other(run, zoo_file, write):
    path = write(
        "c.txt",
        "SubClassOf(Owl Animal)\nSubClassOf(Owl)\nSubClassOf(Anmial Pet)\nSubClassOf(Fern Plant)",
    )
    result = run("axioms", "score", zoo_file, path, "--format", "json")
    assert [(a["row"], a["score"]) for a in json.loads(result.stdout)["axioms"]] == [
        (1, 1),
        (3, None),
        (4, 1),
    ]
    assert "row 2: expected two" in result.stderr
    assert 'row 3: No concept is called "Anmial". Did you mean toy:Animal' in result.stderr


@pytest.mark.parametrize("style", ["table", "csv", "json"])
def test_each_step_feeds_the_next(run, corpus, tmp_path, style):
    family = corpus / "ontologies/family/family-benchmark_rich_background.owl"
    sample, scored, model = (
        tmp_path / "sample.tsv",
        tmp_path / f"scored.{style}",
        tmp_path / "model",
    )
    assert run("axioms", "sample", family, "--type", "subclass", "-o", sample).exit_code == 0
    scored.write_text(run("axioms", "score", family, sample, "--format", style).stdout)
    trained = json.loads(
        run("axioms", "train", family, scored, "-o", model, "--format", "json").stdout
    )
    assert trained["rows"] == len(sample.read_text().splitlines()) - 1
    assert trained["errors"][0]["model"] < trained["errors"][0]["baseline"]

    names = ["Son", "Male", "<http://example.org/Cousin>", "Sun"]
    candidates = [f"SubClassOf({name} Male)" for name in names if name != "Male"]
    son, foreign, misspelt = ontoloupe.open(family).axioms.score(candidates, model=model)
    assert (son.predicted > 0.5, son.basis) == (True, "logic")
    assert (foreign.predicted is not None, foreign.score) == (True, None)
    assert (misspelt.predicted, misspelt.score) == (None, None)


def test_classes_called_child_and_parent_are_no_header(turtle, write):
    kin = turtle(":Child a owl:Class . :Parent a owl:Class .")
    for text in ["Child,SubClassOf,Parent\n", "child,parent\nChild,Parent\n"]:
        assert [row.object for row in kin.axioms.score(write("rows.csv", text))] == ["toy:Parent"]


def test_a_class_named_only_as_an_equivalent_stands_for_its_twin(turtle):
    towns = turtle(
        ":Place a owl:Class ; owl:equivalentClass <http://schema.org/Place> ."
        ":Town a owl:Class ; rdfs:subClassOf :Place ."
    )
    (row,) = towns.axioms.score(["SubClassOf(Town schema:Place)"])
    assert (row.logic, row.score) == ("entailed", 1)
    assert row.axiom.endswith("<http://schema.org/Place>)")


def test_a_class_that_is_unsatisfiable_already_contradicts_nothing(turtle):
    town = turtle(
        ":Place a owl:Class ; owl:disjointWith :Agent . :Agent a owl:Class ."
        ":Site a owl:Class ; rdfs:subClassOf :Place . :Park a owl:Class ; rdfs:subClassOf :Place ."
        ":Library a owl:Class ; rdfs:subClassOf :Site, :Agent ."
    )
    rows = town.axioms.score(["SubClassOf(Site Park)", "SubClassOf(Site Agent)"])
    assert [row.logic for row in rows] == ["open", "contradicted"]


def test_a_model_knows_its_ontology_and_holds_no_code(hpo, zoo, tmp_path, write):
    hpo.axioms.sample("subclass", 60).write(tmp_path / "sample.csv")
    model = hpo.axioms.train(tmp_path / "sample.csv", method="paper")
    model.save(tmp_path / "model")
    assert model.version == hpo.info.version
    assert {name.rpartition(".")[2] for name in zipfile.ZipFile(tmp_path / "model").namelist()} == {
        "json",
        "npy",
    }
    with pytest.raises(OptionError, match="another ontology"):
        zoo.axioms.score(["SubClassOf(Fish Bird)"], model=tmp_path / "model")
    with pytest.raises(FileError, match="not a model"):
        zoo.axioms.score(["SubClassOf(Fish Bird)"], model=write("other", "text"))


def test_no_suggestion_is_entailed_circular_or_in_conflict(zoo):
    found = zoo.axioms.suggest(type="all", k=500)
    by_type = {(s.type, s.subject, s.object) for s in found}
    assert {("equivalent", "toy:Owl", "toy:Tyto"), ("disjoint", "toy:Bird", "toy:Fish")} & by_type
    assert all(suggestion.reasons for suggestion in found)
    scores = zoo.axioms.score([f"{s.subject} {s.type} {s.object}" for s in found])
    assert {axiom.logic for axiom in scores} == {"open"}
    assert not any(zoo[s.subject] in zoo[s.object].ancestors for s in found)


def test_duplicates_give_their_signs(zoo):
    [found] = zoo.axioms.suggest("toy:Tyto", type="equivalent")
    assert (found.subject, found.object, len(found.reasons)) == ("toy:Tyto", "toy:Owl", 2)


def test_imported_concepts_are_left_alone(zoo_file, write):
    main = write(
        "main.ttl",
        f"{PREFIXES} <urn:m> a owl:Ontology ; owl:imports <https://example.org/toy> ."
        " :Newt a owl:Class ; rdfs:subClassOf :Animal .",
    )
    axioms = ontoloupe.open(main).axioms
    assert {s.subject for s in axioms.suggest(type="all")} == {"toy:Newt"}
    assert len({s.subject for s in axioms.suggest(type="all", imported=True)}) > 1


@pytest.mark.parametrize("name", ["out.owl", "out.ttl", "out.ofn"])
def test_suggestions_as_owl_load_again(zoo, tmp_path, name):
    found = zoo.axioms.suggest(type="disjoint")
    found.write(tmp_path / name)
    assert ontoloupe.open(tmp_path / name).info.axioms == {"DisjointClasses": len(found)}


def test_a_robot_template(zoo, tmp_path):
    zoo.axioms.suggest("toy:Tyto", type="equivalent").write(tmp_path / "out.robot.tsv")
    _, template, row = [
        line.split("\t") for line in (tmp_path / "out.robot.tsv").read_text().splitlines()
    ]
    assert dict(zip(template, row, strict=True)) == {
        "ID": "https://example.org/toy#Tyto",
        "SC %": "",
        "DC %": "",
        "EC %": "https://example.org/toy#Owl",
    }


def test_a_new_run_keeps_decisions(zoo, write):
    path = write(
        "out.csv", "type;subject;object;decision;who\ndisjoint;toy:Fish;toy:Bird;rejected;me\n"
    )
    zoo.axioms.suggest(type="disjoint").write(path)
    first, *others = csv.DictReader(
        (line for line in path.read_text().splitlines() if line[0] != "#"), delimiter=";"
    )
    assert (first["decision"], first["who"]) == ("rejected", "me")
    assert others
    assert {"toy:Bird", "toy:Fish"} not in [{row["subject"], row["object"]} for row in others]


def test_the_audit_exits_1_only_on_a_conflict(run, zoo_file, write):
    def audit(rows):
        result = run(
            "axioms",
            "audit",
            zoo_file,
            "--instances",
            write("t.csv", INSTANCES + rows),
            "--format",
            "json",
        )
        return result.exit_code, [
            f for f in json.loads(result.stdout)["findings"] if f["type"] == "instance"
        ]

    status, findings = audit(
        "".join(f"b{n},Bird\nf{n},Fish\n" for n in range(30)) + "duck,Bird\nduck,Fish\n"
    )
    assert (status, findings[0]["subject"], findings[0]["conflict"]) == (0, "duck", False)
    status, findings = audit("nemo,Fern\n")
    assert (status, findings[0]["subject"], findings[0]["conflict"]) == (1, "nemo", True)


def test_instances_of_another_ontology_are_refused(zoo, write):
    with pytest.raises(FileError, match="its classes are Car"):
        zoo.axioms.audit(instances=write("t.csv", "herbie,Car\n"))
    with pytest.warns(OntoloupeWarning, match="row 8"):
        zoo.axioms.audit(instances=write("t.csv", INSTANCES + "lonely\n"))


def test_one_axiom_at_a_time_agrees_with_the_whole_inferred_hierarchy(corpus, tmp_path):
    file = next(corpus.glob("ontologies/pizza/pizza.owl*"))
    stated = ontoloupe.open(file)
    (tmp_path / file.name).write_bytes(file.read_bytes())
    inferred = ontoloupe.add(tmp_path / file.name, reason=True)
    empty = {conflict.iri for conflict in stated.check()}
    gained = [
        (concept.iri, above.iri)
        for concept in inferred
        for above in concept.ancestors
        if concept.iri not in empty and above not in stated[concept.iri].ancestors
    ]
    assert len(gained) > 50
    for lower, upper in gained[:: len(gained) // 6]:
        assert stated.axioms.score([f"SubClassOf(<{lower}> <{upper}>)"])[0].logic == "entailed"
