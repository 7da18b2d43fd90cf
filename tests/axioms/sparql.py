"""The counts of an axiom by plain SPARQL, as an oracle and as the benchmark's peer."""

from pyoxigraph import NamedNode, Quad, Store

from ontoloupe.ontology.vocabulary import RDF, RDFS

MEMBER = f"a/<{RDFS}subClassOf>*"


def store_of(edges, assertions):
    def node(name):
        return NamedNode(f"urn:x:{name}")

    store = Store()
    store.extend(Quad(node(a), NamedNode(RDFS + "subClassOf"), node(b)) for a, b in edges)
    store.extend(Quad(node(f"i{one}"), NamedNode(RDF + "type"), node(c)) for one, c in assertions)
    return store


def counts_by_sparql(store, kind, left, right):
    def count(pattern):
        [row] = store.query(f"SELECT (COUNT(DISTINCT ?x) AS ?n) {{ {pattern} }}")
        return int(row["n"].value)

    def member(name, who="?x"):
        return f"{who} {MEMBER} <urn:x:{name}> ."

    def against(one, other):
        sharing = f"SELECT DISTINCT ?t {{ {member(other, '?y')} ?y {MEMBER} ?t }}"
        return count(f"{member(one)} ?x a ?t MINUS {{ {sharing} }}")

    both = count(member(left) + member(right))
    if kind == "subclass":
        return count(member(left)), both, against(left, right)
    either = count(f"{{ {member(left)} }} UNION {{ {member(right)} }}")
    if kind == "equivalent":
        return either, both, against(left, right) + against(right, left)
    support = either if count(member(left)) and count(member(right)) else 0
    return support, support - both, both
