/** The API's reference page, drawn from its OpenAPI schema. */

import { render } from "preact";
import "../state/preferences";
import "../styles/base.css";
import "../styles/reference.css";

interface Shape {
  $ref?: string;
  type?: string;
  description?: string;
  enum?: string[];
  anyOf?: Shape[];
  items?: Shape;
  default?: unknown;
  properties?: Record<string, Shape>;
}

interface Content {
  content?: Record<string, { schema: Shape }>;
}

interface Operation {
  summary: string;
  description?: string;
  parameters?: { name: string; in: string; schema: Shape }[];
  requestBody?: Content;
  responses: Record<string, Content>;
}

interface Api {
  info: { version: string };
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Shape> };
}

function Type({ shape }: { shape: Shape }) {
  const name = shape.$ref?.split("/").at(-1);
  if (name) return <a href={`#${name}`}>{name}</a>;
  if (shape.items) return <>list of {<Type shape={shape.items} />}</>;
  if (shape.anyOf)
    return (
      <>
        {shape.anyOf.map((option, place) => [
          place > 0 && " or ",
          <Type key={place} shape={option} />,
        ])}
      </>
    );
  return <>{shape.enum?.join(" | ") ?? shape.type ?? "any"}</>;
}

function Fields({ fields }: { fields: [string, Shape | undefined][] }) {
  return (
    <dl>
      {fields.map(
        ([name, shape]) =>
          shape && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>
                <Type shape={shape} />{" "}
                {shape.default !== undefined && (
                  <small>default {JSON.stringify(shape.default)}</small>
                )}
              </dd>
            </div>
          ),
      )}
    </dl>
  );
}

const bodyOf = (part?: Content) => part?.content?.["application/json"]?.schema;

function Reference({ api }: { api: Api }) {
  return (
    <main>
      <h1>Ontoloupe API {api.info.version}</h1>
      <p>
        <a href="/">The explorer</a> · <a href="/openapi.json">The OpenAPI schema</a>
      </p>
      <h2>Routes</h2>
      {Object.entries(api.paths).flatMap(([path, methods]) =>
        Object.entries(methods).map(
          ([method, { summary, description, parameters = [], requestBody, responses }]) => (
            <section key={method + path}>
              <h3>
                <code>{`${method.toUpperCase()} ${path}`}</code>
              </h3>
              <p>{description ?? summary}</p>
              <Fields
                fields={[
                  ...parameters.map(({ name, schema, in: where }): [string, Shape] => [
                    `${name} (${where})`,
                    schema,
                  ]),
                  ["Body", bodyOf(requestBody)],
                  ...Object.entries(responses).map(
                    ([status, part]): [string, Shape | undefined] => [
                      `Answer ${status}`,
                      bodyOf(part),
                    ],
                  ),
                ]}
              />
            </section>
          ),
        ),
      )}
      <h2>Schemas</h2>
      {Object.entries(api.components.schemas).map(([name, { description, properties = {} }]) => (
        <section key={name} id={name}>
          <h3>{name}</h3>
          {description && <p>{description}</p>}
          <Fields fields={Object.entries(properties)} />
        </section>
      ))}
    </main>
  );
}

const answer = await fetch("/openapi.json");
render(<Reference api={await answer.json()} />, document.body);
