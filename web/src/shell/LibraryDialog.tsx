import { activeTab, closeDialog, openTab } from "../state/app";
import type { Session } from "../state/session";
import type { Tab } from "../state/tab";
import { Select } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Embeddings, LOGICS } from "./Embeddings";
import { Library } from "./Library";

const SIMILARITIES = [
  ["cosine", "Cosine"],
  ["euclidean", "Euclidean"],
  ["dot", "Dot product"],
] as const;

export function LibraryDialog() {
  const tab = activeTab.value;
  const session = tab?.session.value;
  return (
    <Dialog title="Library" closeLabel="Close the library" onClose={closeDialog}>
      <Library />
      {tab && session && !tab.review.value && <TabSettings tab={tab} session={session} />}
    </Dialog>
  );
}

function TabSettings({ tab, session: { profile } }: { tab: Tab; session: Session }) {
  const settings = tab.snapshot.value;
  const languages = [...new Set(["en", settings.language, ...profile.languages])].map(
    (tag) => [tag, languageName(tag)] as const,
  );
  return (
    <section class="stack" aria-label="This tab">
      <h3>This tab: {profile.name}</h3>
      <Embeddings tab={tab} />
      <Select
        label="Logic"
        value={settings.logic}
        options={[["", "The embedding's own"], ...LOGICS]}
        onChange={(logic) => tab.change({ logic })}
      />
      <Select
        label="Similarity"
        value={settings.similarity}
        options={SIMILARITIES}
        onChange={(similarity) => tab.change({ similarity })}
      />
      <Select
        label="Language"
        value={settings.language}
        options={languages}
        onChange={(language) => tab.change({ language })}
      />
      <button type="button" class="button" onClick={() => openTab(settings)}>
        Duplicate this tab
      </button>
    </section>
  );
}

function languageName(tag: string): string {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(tag) ?? tag;
  } catch {
    // A file may use any text as a language tag.
    return tag;
  }
}
