import createClient from "openapi-fetch";
import type { components, paths } from "./schema";

export type Schemas = components["schemas"];
export type Name = Schemas["Name"];
/** `short` is a label for tight places, which the page works out. */
export type Brief = Schemas["Brief"] & { short?: string };
export type Step = Schemas["Step"];
export type Job = Schemas["Job"];
export type Problem = Schemas["Problem"];

/** The part of a request that says which ontology it is about. */
export interface Scope {
  path: { name: string };
  query: { language: string };
}

export const api = createClient<paths>();

export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export const UNREACHABLE = "Ontoloupe's server does not answer. Is it still running?";

/** The body of a successful answer. Anything else is thrown as a `Refusal`. */
export async function body<T>(
  request: Promise<{ data?: T; error?: Problem; response: Response }>,
): Promise<T> {
  const { data, error, response } = await request.catch(() => {
    throw new Refusal({ message: UNREACHABLE });
  });
  if (response.ok) return data as T;
  throw new Refusal(
    error?.message ? error : { message: `The server failed (${response.status}).` },
  );
}

export function problemOf(error: unknown): Problem {
  return error instanceof Refusal ? error.problem : { message: String(error) };
}

/** A request's scope, with further query parameters. */
export function within<Q extends object>(scope: Scope, query: Q) {
  return { params: { path: scope.path, query: { ...scope.query, ...query } } };
}
