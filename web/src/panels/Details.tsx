import { Bookmark, CircleMinus, CirclePlus, Pin } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Name, Schemas } from "../api/client";
import { SuggestedParents } from "../curation/Parents";
import { ConceptLink, conceptActions, conceptHandle } from "../ui/concepts";
import { count, IconButton } from "../ui/controls";
import { useSession } from "../ui/hooks";

export function Details() {
  const session = useSession();
  const details = session.details.value;
  if (!details) return <About />;
  const icons = [CirclePlus, CircleMinus, Pin, Bookmark];
  const pressed = [
    undefined,
    undefined,
    ...(["pins", "collection"] as const).map((kind) =>
      Boolean(session.work.find(kind, details.id)),
    ),
  ];
  return (
    <div class="scroll" key={details.id}>
      <div class="details-head">
        <h2 class="handle" {...conceptHandle(session, details)}>
          {details.label}
        </h2>
        {conceptActions(session, details).map(({ label, run }, place) => {
          const icon = icons[place];
          return (
            icon && (
              <IconButton
                key={place}
                icon={icon}
                label={label}
                pressed={pressed[place]}
                onClick={run}
              />
            )
          );
        })}
      </div>
      <DetailsCard details={details} />
    </div>
  );
}

function About() {
  const { name, title, version, classes, syntax, warnings } = useSession().profile;
  return (
    <div class="scroll details">
      <h2>{title ?? name}</h2>
      <p class="id">{[count(classes, "concept"), syntax, version].filter(Boolean).join(" · ")}</p>
      <p class="muted">Select a concept to see its definition, parents and children.</p>
      {warnings.length > 0 && (
        <details>
          <summary>{count(warnings.length, "warning")} about this file</summary>
          {warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </details>
      )}
    </div>
  );
}

export function DetailsCard({ details }: { details: Schemas["Details"] }) {
  const session = useSession();
  const links = (concepts: Name[]) =>
    concepts.map((concept) => <ConceptLink key={concept.id} concept={concept} />);
  const unlisted = details.children - details.below.length;
  const unlistedAxioms = details.axiom_total - details.axioms.length;
  return (
    <div class="details">
      <p class="id">
        {details.id} · depth {details.depth} · {count(details.descendants, "descendant")}
        {!details.declared && " · not declared in this file"}
      </p>
      {details.definition && <p>{details.definition}</p>}
      <dl>
        <Field name="Synonyms">
          {details.synonyms.map(({ text, scope, language }) => (
            <>
              {text}{" "}
              <small>
                {[scope !== "exact" && scope, language !== "en" && language]
                  .filter(Boolean)
                  .join(", ")}
              </small>
            </>
          ))}
        </Field>
        <Field name="Other labels">{details.other_labels}</Field>
        <Field name="Parents">{links(details.above)}</Field>
        <Field name="Suggested">{[<SuggestedParents key="" id={details.id} />]}</Field>
        <Field name="Equivalent">{links(details.equivalents)}</Field>
        <Field name="Children">
          {[
            ...links(details.below),
            unlisted > 0 && (
              <button type="button" class="link" onClick={() => session.enter(details.id)}>
                and {unlisted.toLocaleString("en")} more
              </button>
            ),
          ]}
        </Field>
        <Field name="Relations">
          {details.relations.map(({ relation, concept }) => (
            <>
              <small>{relation}</small> <ConceptLink concept={concept} />
            </>
          ))}
        </Field>
        <Field name="Comments">{details.comments}</Field>
        <Field name="IRI">{[reference(details.iri)]}</Field>
        <Field name="Former ids">{details.alt_ids}</Field>
        <Field name="References">{details.xrefs.map(reference)}</Field>
        <Field name="Subsets">{details.subsets}</Field>
        <Field name="Axioms">
          {[
            ...details.axioms,
            unlistedAxioms > 0 && `and ${unlistedAxioms.toLocaleString("en")} more`,
          ]}
        </Field>
        <Field name="Other">
          {details.annotations.map(({ property, value }) => (
            <>
              <small>{property}</small> {value}
            </>
          ))}
        </Field>
      </dl>
    </div>
  );
}

function Field({ name, children }: { name: string; children: ComponentChildren[] }) {
  const values = children.filter(Boolean);
  if (!values.length) return null;
  return (
    <>
      <dt>{name}</dt>
      {values.map((value, place) => (
        <dd key={place}>{value}</dd>
      ))}
    </>
  );
}

/** Only a web address becomes a link; any other scheme could run code. */
function reference(text: string) {
  if (!/^https?:\/\//i.test(text)) return text;
  return (
    <a href={text} target="_blank" rel="noreferrer">
      {text}
    </a>
  );
}
