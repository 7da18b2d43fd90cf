import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import { problemOf, type Schemas } from "../api/client";
import { report } from "../state/notices";
import { bound, count, IconButton, Select, typed } from "../ui/controls";
import { useDropTarget } from "../ui/drag";
import { useSession } from "../ui/hooks";
import { RULE_KINDS } from "../views/legend";

type Kind = Schemas["SavedRule"]["kind"];

/** None is near the stain's orange or the pins' red. */
const COLOURS = ["#2f6fde", "#17a673", "#a349d6", "#d4b500", "#0ea5c6", "#e060b8"];

const EXAMPLES: Record<Kind, string> = {
  label: "word, another word",
  text: "word, another word",
  under: "A concept, or drop one here",
  depth: "3, 2-4 or 5+",
  subset: "",
  query: "A and not B",
};

export function Highlights() {
  const { work, profile } = useSession();
  const { rules } = work.saved.value;
  const kind = useSignal<Kind>("label");
  const value = useSignal("");
  const problem = useSignal("");

  const add = async (rule: { kind: Kind; value: string }) => {
    const colour =
      COLOURS.find((free) => rules.every((other) => other.colour !== free)) ?? "#7d8aa0";
    try {
      await work.saveRule({
        ...rule,
        colour,
        enabled: true,
        key: Math.random().toString(36).slice(2),
      });
      value.value = problem.value = "";
    } catch (error) {
      problem.value = problemOf(error).message;
    }
  };
  const target = useDropTarget<HTMLDivElement>(
    ({ item }) => item.kind === "concept" && add({ kind: "under", value: item.id }),
  );
  const kinds = (Object.entries(RULE_KINDS) as [Kind, string][]).filter(
    ([name]) => name !== "subset" || profile.subsets.length,
  );
  const subset = profile.subsets.includes(value.value) ? value.value : (profile.subsets[0] ?? "");

  return (
    <div class="scroll form" ref={target}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          void add({ kind: kind.value, value: kind.value === "subset" ? subset : value.value });
        }}
      >
        <Select label="Rule" options={kinds} {...bound(kind)} />
        {kind.value === "subset" ? (
          <Select
            label="Subset"
            options={profile.subsets.map((name) => [name, name] as const)}
            {...bound(value)}
            value={subset}
          />
        ) : (
          <input
            type="text"
            aria-label="Rule value"
            required
            placeholder={EXAMPLES[kind.value]}
            {...typed(value)}
          />
        )}
        {problem.value && (
          <p class="problem" role="alert">
            {problem.value}
          </p>
        )}
        <button type="submit" class="button primary">
          Add rule
        </button>
      </form>
      {!rules.length && (
        <p class="muted">
          Rules colour concepts in every view. Where several apply, their colours blend.
        </p>
      )}
      <ul class="rules" aria-label="Rules">
        {rules.map((rule) => (
          <li key={rule.key}>
            <input
              type="color"
              aria-label={`Colour of ${rule.value}`}
              value={rule.colour}
              onChange={(event) =>
                work.saveRule({ ...rule, colour: event.currentTarget.value }).catch(report)
              }
            />
            <label>
              <span>
                <small>{RULE_KINDS[rule.kind]}</small>
                <strong>{rule.value}</strong>
                <small class={rule.problem ? "warning" : undefined}>
                  {rule.problem ?? count(rule.matches ?? 0, "concept")}
                </small>
              </span>
              <input
                type="checkbox"
                checked={rule.enabled}
                disabled={rule.matches === null}
                onChange={() => work.saveRule({ ...rule, enabled: !rule.enabled }).catch(report)}
              />
            </label>
            <IconButton
              icon={X}
              label={`Remove rule ${rule.value}`}
              onClick={() => work.remove("rules", rule.key)}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}
