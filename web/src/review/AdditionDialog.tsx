/** Another target or relation for an item, or a new item. */

import { type Signal, useSignal } from "@preact/signals";
import { useId } from "preact/hooks";
import { api, body, type Name, type Schemas } from "../api/client";
import type { Review } from "../state/review";
import { Alert, useInquiry } from "../ui/attempt";
import { bound, Select } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { useAnswer } from "../ui/hooks";
import { useSuggestions } from "../ui/suggestions";
import { Cautions } from "./Case";
import { CHOOSABLE, relation } from "./words";

interface Props {
  review: Review;
  page: Schemas["Page"];
  item?: Schemas["Case"];
}

const nameOf = (end?: Schemas["End"]) => (end?.id ? { id: end.id, label: end.label } : null);

export function AdditionDialog({ review, page, item }: Props) {
  const usual = CHOOSABLE[page.kind];
  const types = item && page.kind === "mappings" ? [...new Set([item.type, ...usual])] : usual;
  const subject = useSignal(nameOf(item?.left));
  const object = useSignal(review.offered ?? nameOf(item?.right));
  const type = useSignal(types.find((name) => name === item?.type) ?? types[0] ?? "");
  const addition = subject.value &&
    object.value && {
      subject: subject.value.id,
      type: type.value,
      object: object.value.id,
      // An audit's finding is not contradicted by putting the class somewhere else.
      instead_of: item && types.includes(item.type) ? item.key : "",
    };
  const cautions = useInquiry(
    addition &&
      (() => body(api.POST("/api/reviews/{review_id}/cautions", review.signed(addition)))),
    [addition],
  );
  const words = `${subject.value?.label} ${relation(type.value)} ${object.value?.label}`;
  const close = () => review.ask("");
  return (
    <Dialog narrow title={item ? "Change this item" : "Add an item"} onClose={close}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (addition) void review.add(addition, words);
          close();
        }}
      >
        <Picker label="Subject" ontology={page.source} choice={subject} isFirst={!item} />
        <Select
          label="Relation"
          options={types.map((name) => [name, relation(name)] as const)}
          {...bound(type)}
        />
        <Picker label="Object" ontology={page.target} choice={object} isFirst={Boolean(item)} />
        <Cautions cautions={cautions.isPending ? [] : (cautions.answer ?? [])} />
        <Alert>{cautions.problem ?? ""}</Alert>
        <button type="submit" class="button primary" disabled={!addition}>
          {addition?.instead_of ? "Accept this instead" : "Accept this"}
        </button>
      </form>
    </Dialog>
  );
}

interface PickerProps {
  label: string;
  ontology: string;
  choice: Signal<Name | null>;
  isFirst: boolean;
}

function Picker({ label, ontology, choice, isFirst }: PickerProps) {
  const id = useId();
  const text = useSignal("");
  const wanted = choice.value ? "" : text.value.trim();
  const params = { path: { name: ontology }, query: { text: wanted, k: 6 } };
  const found = useAnswer(
    () => (wanted ? body(api.GET("/api/ontologies/{name}/search", { params })) : undefined),
    [wanted],
  );
  const { field, list } = useSuggestions(
    wanted ? (found ?? []) : [],
    bound(choice).onChange,
    () => {
      text.value = "";
    },
  );
  return (
    <div class="field picker">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        role="combobox"
        aria-expanded={Boolean(list)}
        data-first={isFirst || undefined}
        placeholder={`Search ${ontology}`}
        maxLength={500}
        value={choice.value?.label ?? text.value}
        {...field}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onInput={({ currentTarget }) => {
          text.value = currentTarget.value;
          choice.value = null;
        }}
      />
      {list}
    </div>
  );
}
