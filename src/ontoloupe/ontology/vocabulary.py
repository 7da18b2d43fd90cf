"""The namespaces and built-in names of RDF, OWL and the OBO conventions."""

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
SWRL = "http://www.w3.org/2003/11/swrl#"
DC = "http://purl.org/dc/elements/1.1/"
DCTERMS = "http://purl.org/dc/terms/"
SSSOM = "https://w3id.org/sssom/"
OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"

THING = OWL + "Thing"
NOTHING = OWL + "Nothing"
LABEL = RDFS + "label"
COMMENT = RDFS + "comment"
DEPRECATED = OWL + "deprecated"
VERSION_INFO = OWL + "versionInfo"
DEFINITION = OBO + "IAO_0000115"
REPLACED_BY = OBO + "IAO_0100001"
XREF = OBO_IN_OWL + "hasDbXref"
ALT_ID = OBO_IN_OWL + "hasAlternativeId"
CONSIDER = OBO_IN_OWL + "consider"
IN_SUBSET = OBO_IN_OWL + "inSubset"
SHORTHAND = OBO_IN_OWL + "shorthand"
EXACT_SYNONYM = OBO_IN_OWL + "hasExactSynonym"
BROAD_SYNONYM = OBO_IN_OWL + "hasBroadSynonym"
NARROW_SYNONYM = OBO_IN_OWL + "hasNarrowSynonym"
RELATED_SYNONYM = OBO_IN_OWL + "hasRelatedSynonym"

# Besides those of XML Schema.
BUILT_IN_DATATYPES = {
    RDFS + "Literal",
    *(RDF + name for name in ("PlainLiteral", "XMLLiteral", "langString", "HTML", "JSON")),
    *(OWL + name for name in ("real", "rational")),
}
