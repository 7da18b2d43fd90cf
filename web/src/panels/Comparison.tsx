/** Two queries side by side: the one that was set aside, and the one being built. */

import { ArrowLeftRight, X } from "lucide-preact";
import { api, body, type Schemas } from "../api/client";
import { IconButton } from "../ui/controls";
import { useAnswer, useSession } from "../ui/hooks";
import { Hits, Notices } from "./Results";

type Answer = Schemas["Answer"] | null | undefined;

export function Comparison() {
  const session = useSession();
  const { query, settings } = session;
  const [text, k] = [settings.compare.value, query.k.value];
  const kept = useAnswer(
    () =>
      body(
        api.POST("/api/ontologies/{name}/query", {
          params: session.scope,
          body: { ...session.semantics, text, k },
        }),
      ),
    [text, k],
  );
  const current = query.answer.value;
  const shared =
    current?.hits.filter(({ id }) => kept?.hits.some((hit) => hit.id === id)).length ?? 0;
  const setAside = (next: string) => {
    settings.compare.value = next;
  };
  const swap = () => {
    setAside(current?.text ?? "");
    query.load(text);
  };
  return (
    <section class="comparison" aria-label="Comparison">
      <header class="panel-head">
        <h2>Comparison</h2>
        <small class="spacer">
          {text === current?.text ? "Now change the query on the right" : `${shared} hits in both`}
        </small>
        <IconButton
          icon={ArrowLeftRight}
          label="Swap the queries"
          disabled={!current}
          onClick={swap}
        />
        <IconButton icon={X} label="Close the comparison" onClick={() => setAside("")} />
      </header>
      <Column name="Set aside" answer={kept} other={current} />
      <Column name="Current" answer={current} other={kept} />
    </section>
  );
}

function Column({ name, answer, other }: { name: string; answer: Answer; other: Answer }) {
  const remark = ({ id }: Schemas["Hit"]) => {
    const place = other?.hits.findIndex((hit) => hit.id === id) ?? -1;
    return place < 0 ? "only here" : `↔ ${place + 1}`;
  };
  return (
    <div class="scroll">
      <p class="padded">
        <strong>{name}:</strong> {answer?.text ?? "no query"}
      </p>
      {answer && <Notices answer={answer} />}
      <Hits label={`${name} results`} hits={answer?.hits ?? []} remark={remark} />
    </div>
  );
}
