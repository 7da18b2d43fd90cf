import { useMemo } from "preact/hooks";
import { AlignDialog } from "../curation/AlignDialog";
import { CurateDialog } from "../curation/CurateDialog";
import { DISCLAIMER } from "../panels/Help";
import { ReviewWorkspace } from "../review/ReviewWorkspace";
import { activeTab, dialog, library } from "../state/app";
import { Alert } from "../ui/attempt";
import { openDialogs } from "../ui/Dialog";
import { dragged } from "../ui/drag";
import { SessionContext } from "../ui/hooks";
import { Menu } from "../ui/Menu";
import { Notices } from "../ui/Notices";
import { Activities } from "./Activities";
import { Header } from "./Header";
import { Library } from "./Library";
import { LibraryDialog } from "./LibraryDialog";
import { Tour } from "./Tour";
import { Workspace } from "./Workspace";

export function App() {
  return (
    <>
      <Header />
      <Body />
      <OpenDialog />
      <Corner />
      <Tour />
      <Menu />
      <Ghost />
    </>
  );
}

function OpenDialog() {
  const session = activeTab.value?.session.value;
  if (dialog.value === "library") return <LibraryDialog />;
  if (dialog.value === "align") return <AlignDialog />;
  return dialog.value === "curate" && session ? <CurateDialog session={session} /> : null;
}

function Body() {
  const tab = activeTab.value;
  const session = tab?.session.value;
  // A new session starts with new components.
  const key = useMemo(() => Math.random(), [session]);
  if (!tab) return library.value && <Welcome isEmpty={!library.value.entries.length} />;
  const review = tab.review.value;
  if (session && review) return <ReviewWorkspace key={tab.id} review={review} />;
  if (session) {
    return (
      <SessionContext.Provider value={session}>
        <Workspace key={key} />
      </SessionContext.Provider>
    );
  }
  return (
    <main class="welcome">
      {tab.failure.value ? (
        <div class="stack">
          <h2>{tab.settings.ontology.value} cannot be opened</h2>
          <Alert>{tab.failure.value}</Alert>
          <button type="button" class="button" onClick={() => tab.open()}>
            Try again
          </button>
        </div>
      ) : (
        <p class="muted">Opening {tab.settings.ontology.value}…</p>
      )}
    </main>
  );
}

function Welcome({ isEmpty }: { isEmpty: boolean }) {
  return (
    <main class="welcome">
      <div class="stack">
        <h2>{isEmpty ? "Add your first ontology" : "Open an ontology"}</h2>
        <p class="muted">
          Browse it, and ask for the concepts that are like “A and B but not C”.{" "}
          <strong>Curate</strong> finds its missing and suspect axioms, and <strong>Align</strong>{" "}
          links it to another.
        </p>
        <Library />
        <p class="muted">
          In a terminal, <code>ontoloupe add FILE</code> adds a file too, and{" "}
          <code>ontoloupe serve --demo</code> opens the Human Phenotype Ontology.
        </p>
        <small>{DISCLAIMER}</small>
      </div>
    </main>
  );
}

function Corner() {
  return (
    <div class="corner" role="status">
      {!openDialogs.value && activeTab.value && <Activities />}
      {!openDialogs.value && <Notices />}
    </div>
  );
}

function Ghost() {
  const drag = dragged.value;
  return (
    drag && (
      <div
        class="ghost popover ellipsis"
        style={{ transform: `translate(${drag.x + 10}px, ${drag.y + 10}px)` }}
      >
        {drag.cargo.label}
      </div>
    )
  );
}
