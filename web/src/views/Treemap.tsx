import { useMemo } from "preact/hooks";
import type { Brief } from "../api/client";
import { type Cell, type Lens, pathOf } from "../layout/scene";
import { layoutTreemap, PAGE } from "../layout/treemap";
import { STRONG_HIT } from "../state/paint";
import { useSession, useSize } from "../ui/hooks";
import { locus } from "./Locus";
import { Stage } from "./Stage";

export function Treemap() {
  const session = useSession();
  const { settings, bySize, work } = session;
  const [box, size] = useSize<HTMLDivElement>();
  const path = session.path.value;
  const page = settings.page.value;
  const show = settings.show.value;
  const options = {
    page,
    depth: settings.depth.value,
    tiling: settings.tiling.value,
    size: settings.size.value,
    dense: settings.dense.value,
  };
  const [paints, pinned] = [session.paints.value, work.pinned.value];

  const shows = (concept: Brief) => {
    if (show !== "marked") return show === "all" || concept.children > 0;
    const { rules, rulesBelow, score, scoreBelow } = paints.of(concept.id);
    return (
      pinned.has(concept.id) ||
      rules.length + rulesBelow.length > 0 ||
      Math.max(score, scoreBelow) >= STRONG_HIT
    );
  };
  const filter = show === "marked" ? [paints, paints.watch(), pinned] : [show, 0, 0];
  const layout = useMemo(() => {
    const all = path && size.width ? { ...options, path, shows, childrenOf: bySize.page } : null;
    return (lens: Lens) => (all ? layoutTreemap(size, all, lens) : { cells: [], edges: [] });
  }, [size, path, bySize.watch(), ...Object.values(options), ...filter]);

  const activate = (cell: Cell) => {
    const trail = pathOf(cell.key);
    if (cell.concept)
      return cell.concept.children ? session.focus(trail) : session.select(cell.concept.id);
    if (cell.level > 1) return session.focus(trail.slice(0, -1));
    const total = bySize.total(path?.at(-1)?.id ?? null) ?? 0;
    if (show === "all") settings.page.value = (page + 1) * PAGE < total ? page + 1 : 0;
    else settings.show.value = "all";
  };
  return (
    <div class="view" ref={box}>
      <Stage
        label="Treemap"
        size={size}
        place={`${path?.at(-1)?.id} ${page}`}
        layout={layout}
        activate={activate}
        locus={locus}
      />
    </div>
  );
}
