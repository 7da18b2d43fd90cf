import { ChevronLeft, ChevronRight, Ellipsis, GitFork, House } from "lucide-preact";
import type { Step } from "../api/client";
import { PAGE } from "../layout/treemap";
import { conceptHandle } from "../ui/concepts";
import { IconButton } from "../ui/controls";
import { useSession } from "../ui/hooks";
import { openMenu } from "../ui/Menu";

const SHOWN = 3;

export function Breadcrumb() {
  const session = useSession();
  const path = session.path.value ?? [];
  const ids = path.map(({ id }) => id);
  const upTo = (step: Step) => ids.slice(0, path.indexOf(step) + 1);
  const folded = path.slice(0, -SHOWN);
  const ancestors = folded.map((step) => ({
    label: step.label,
    run: () => session.focus(upTo(step)),
  }));
  const parentsOf = ({ above }: Step) =>
    above.map(({ id, label }) => ({ label: `Up to ${label}`, run: () => session.enter(id) }));

  return (
    <nav class="breadcrumb" aria-label="Breadcrumb">
      <IconButton icon={House} label="Top of the ontology" onClick={() => session.focus([])} />
      {folded.length > 0 && (
        <IconButton
          icon={Ellipsis}
          label="Higher ancestors"
          onClick={(event) => openMenu(event, ancestors)}
        />
      )}
      {path.slice(-SHOWN).map((step, place) => (
        <span class="crumb" key={step.id}>
          {(place > 0 || folded.length > 0) && <ChevronRight size={13} aria-hidden="true" />}
          {step.above.length > 1 && (
            <IconButton
              icon={GitFork}
              label={`Parents of ${step.label}`}
              onClick={(event) => openMenu(event, parentsOf(step))}
            />
          )}
          <button
            type="button"
            class="ellipsis"
            title={step.label}
            aria-current={step === path.at(-1) ? "location" : undefined}
            onClick={() => session.focus(upTo(step))}
            {...conceptHandle(session, step)}
          >
            {step.label}
          </button>
        </span>
      ))}
      {session.settings.view.value === "treemap" && (
        <Pages total={session.bySize.total(ids.at(-1) ?? null) ?? 0} />
      )}
    </nav>
  );
}

function Pages({ total }: { total: number }) {
  const { page } = useSession().settings;
  if (total <= PAGE) return null;
  const [from, to] = [page.value * PAGE, Math.min(total, (page.value + 1) * PAGE)];
  return (
    <span class="pages">
      <IconButton
        icon={ChevronLeft}
        label="Previous children"
        disabled={!from}
        onClick={() => page.value--}
      />
      <small>{`${(from + 1).toLocaleString("en")}–${to.toLocaleString("en")} of ${total.toLocaleString("en")}`}</small>
      <IconButton
        icon={ChevronRight}
        label="Next children"
        disabled={to === total}
        onClick={() => page.value++}
      />
    </span>
  );
}
