import { ArrowLeftRight, Library, ListChecks, Moon, Sun, X } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { activate, activeTab, closeTab, openDialog, reviewOf, tabs, titleOf } from "../state/app";
import { isDark, theme } from "../state/preferences";
import { DEFAULTS } from "../state/settings";
import type { Tab } from "../state/tab";
import { IconButton } from "../ui/controls";
import { SessionContext } from "../ui/hooks";
import { Search } from "./Search";

export function Header() {
  const session = activeTab.value?.session.value;
  const switchTheme = () => {
    theme.value = isDark.value ? "light" : "dark";
  };
  return (
    <header class="header">
      <h1>
        <img src="/icon.svg" alt="" width="22" height="22" />
        Ontoloupe
      </h1>
      <nav class="tabs" aria-label="Open ontologies">
        {tabs.value.map((tab) => (
          <TabButton key={tab.id} tab={tab} />
        ))}
      </nav>
      <IconButton wide icon={Library} label="Library" onClick={() => openDialog("library")} />
      {session && (
        <IconButton wide icon={ListChecks} label="Curate" onClick={() => openDialog("curate")} />
      )}
      <IconButton wide icon={ArrowLeftRight} label="Align" onClick={() => openDialog("align")} />
      <span class="spacer" />
      {session && !activeTab.value?.review.value && (
        <SessionContext.Provider value={session}>
          <Search key={activeTab.value?.id} />
        </SessionContext.Provider>
      )}
      <IconButton
        icon={isDark.value ? Sun : Moon}
        label={isDark.value ? "Light theme" : "Dark theme"}
        onClick={switchTheme}
      />
    </header>
  );
}

function TabButton({ tab }: { tab: Tab }) {
  const name = titleOf(tab);
  const isActive = tab === activeTab.value;
  const box = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    if (isActive) box.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [isActive, name]);
  const unusual = (["embedding", "logic", "similarity", "language"] as const)
    .filter((setting) => tab.settings[setting].value !== DEFAULTS[setting])
    .map((setting) => tab.settings[setting].value);
  if (reviewOf(tab)?.task === "file") unusual.push("file");
  if (tab.settings.marks.value) unusual.push("marked");
  return (
    <span class="tab" data-active={isActive} ref={box}>
      <button
        type="button"
        class="ellipsis"
        title={name}
        aria-current={isActive}
        onClick={() => activate(tab)}
      >
        {tab.review.value && <ListChecks size={14} aria-label="Review:" />}{" "}
        {name.replace(/^Review: /, "")} <small>{unusual.join(" · ")}</small>
      </button>
      <IconButton icon={X} label={`Close ${name}`} onClick={() => closeTab(tab)} />
    </span>
  );
}
