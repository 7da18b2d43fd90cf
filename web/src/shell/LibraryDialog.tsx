import { X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { activeTab, isLibraryOpen, loadLibrary, openTab } from "../state/app";
import type { Session } from "../state/session";
import type { Tab } from "../state/tab";
import { IconButton, Select } from "../ui/controls";
import { Embeddings, LOGICS } from "./Embeddings";
import { Library } from "./Library";

const SIMILARITIES = [
  ["cosine", "Cosine"],
  ["euclidean", "Euclidean"],
  ["dot", "Dot product"],
] as const;

function close() {
  isLibraryOpen.value = false;
}

export function LibraryDialog() {
  const dialog = useRef<HTMLDialogElement>(null);
  const tab = activeTab.value;
  const session = tab?.session.value;
  useLayoutEffect(() => {
    dialog.current?.showModal();
    void loadLibrary();
  }, []);
  return (
    <dialog class="dialog popover" ref={dialog} aria-label="Library" onClose={close}>
      <header class="panel-head">
        <h2 class="spacer">Library</h2>
        <IconButton icon={X} label="Close the library" onClick={() => dialog.current?.close()} />
      </header>
      <div class="dialog-body">
        <Library />
        {tab && session && <TabSettings tab={tab} session={session} />}
      </div>
    </dialog>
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
