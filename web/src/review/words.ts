/** What an item's type says, in words. */

const RELATIONS: Record<string, string> = {
  subclass: "is a",
  disjoint: "is disjoint with",
  equivalent: "is the same as",
  "wrong subclass": "should not be under",
  "wrong type": "is not an instance of",
  unsatisfiable: "is unsatisfiable",
  candidate: "Your candidates",
  unreadable: "could not be read",
  "owl:equivalentClass": "is the same as",
  "owl:equivalentProperty": "is the same property as",
  "rdfs:subClassOf": "is a",
  "rdfs:subPropertyOf": "is a sub-property of",
  "skos:exactMatch": "matches exactly",
  "skos:closeMatch": "is close to",
  "skos:broadMatch": "is narrower than",
  "skos:narrowMatch": "is broader than",
  "skos:relatedMatch": "is related to",
};

export const relation = (type: string) => RELATIONS[type] ?? type;

export const sentence = (item: { subject_label: string; type: string; object_label: string }) =>
  `${item.subject_label} ${relation(item.type)} ${item.object_label}`.trim();

/** What an audit finds, as one filter. */
export const FINDINGS = "unsatisfiable|wrong type|wrong subclass";

export const CHOOSABLE = {
  axioms: ["subclass", "equivalent", "disjoint"],
  mappings: [
    "owl:equivalentClass",
    "rdfs:subClassOf",
    "skos:narrowMatch",
    "skos:closeMatch",
    "skos:relatedMatch",
  ],
};

/** Rounding never makes a score look certain. */
export function percent(score: number | null): string {
  return score === null ? "–" : `${Math.min(Math.round(100 * score), score < 1 ? 99 : 100)}%`;
}
