/** The labels of both ontologies in the text model's space, on its first two principal components. */

import { api, body, type Schemas } from "../api/client";
import type { Review } from "../state/review";
import { Alert, useInquiry } from "../ui/attempt";
import { useSize } from "../ui/hooks";

const HEIGHT = 300;
const MARGIN = 22;

export function Plot({
  review,
  page,
  itemKey,
}: {
  review: Review;
  page: Schemas["Page"];
  itemKey: string;
}) {
  const params = { path: { ...review.params.path, key: itemKey } };
  const { answer: dots, problem } = useInquiry(
    () => body(api.GET("/api/reviews/{review_id}/items/{key}/plot", { params })),
    [itemKey],
  );
  const [box, { width }] = useSize<HTMLDivElement>();
  const scale = (axis: 0 | 1, length: number) => {
    const values = (dots ?? []).flatMap(({ points }) => points.map((point) => point[axis] ?? 0));
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return (value = 0) => MARGIN + ((value - low) / (high - low || 1)) * (length - 2 * MARGIN);
  };
  const [x, y] = [scale(0, width), scale(1, HEIGHT)];
  const drawn = (dots ?? []).map(({ key, status, labels, points }) => (
    <g key={key} data-own={key === itemKey} data-status={status}>
      <polyline points={points.map(([a, b]) => `${x(a)},${y(b)}`).join(" ")} />
      {points.map(([a, b], side) => (
        <circle
          key={side}
          class={side ? "target" : "source"}
          cx={x(a)}
          cy={y(b)}
          r={key === itemKey ? 6 : 3}
        >
          <title>{labels[side]}</title>
        </circle>
      ))}
      {key === itemKey &&
        points.map(([a, b], side) => (
          <text
            key={side}
            x={x(a)}
            y={y(b) + (side ? 19 : -10)}
            text-anchor={x(a) > width / 2 ? "end" : "start"}
          >
            {labels[side]}
          </text>
        ))}
    </g>
  ));
  return (
    <div class="plot" ref={box}>
      {dots ? (
        <svg width={width} height={HEIGHT} role="img" aria-label="The plot of the embeddings">
          {drawn.reverse()}
        </svg>
      ) : problem ? (
        <Alert>{problem}</Alert>
      ) : (
        <p class="muted padded">Encoding the labels. The text model is downloaded on first use.</p>
      )}
      <small class="padded">
        <span class="source">● {page.source}</span> <span class="target">● {page.target}</span>{" "}
        Labels that mean much the same lie close together.
      </small>
    </div>
  );
}
