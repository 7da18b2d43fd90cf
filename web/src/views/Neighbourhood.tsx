import type { ComponentProps } from "preact";
import { useCallback, useLayoutEffect, useState } from "preact/hooks";
import { api, body, within } from "../api/client";
import { graphPage, layoutGraph } from "../layout/graph";
import type { Cell, Lens } from "../layout/scene";
import { useAnswer, useSession, useSize } from "../ui/hooks";
import { Stage } from "./Stage";

/** The network graph around one concept: the central view, or, without `locus`, a locus's. */
export function Neighbourhood({
  id,
  locus,
}: { id: string } & Pick<ComponentProps<typeof Stage>, "locus">) {
  const session = useSession();
  const [box, size] = useSize<HTMLDivElement>();
  const [offset, setOffset] = useState(0);
  useLayoutEffect(() => setOffset(0), [id]);
  const limit = graphPage(size);
  const around = useAnswer(
    () =>
      body(
        api.GET(
          "/api/ontologies/{name}/neighbourhood",
          within(session.scope, { concept: id, offset, limit }),
        ),
      ),
    [id, offset, limit],
  );
  const layout = useCallback(
    (lens: Lens) => (around ? layoutGraph(size, around, lens) : { cells: [], edges: [] }),
    [around, size],
  );

  const activate = ({ concept }: Cell) => {
    if (!concept) setOffset(offset + limit < (around?.below_total ?? 0) ? offset + limit : 0);
    else if (locus) void session.reveal(concept.id);
    else session.select(concept.id);
  };
  return (
    <div class="view" ref={box}>
      <Stage
        label="Graph"
        size={size}
        place={`${id} ${offset}`}
        layout={layout}
        activate={activate}
        locus={locus}
      />
    </div>
  );
}
