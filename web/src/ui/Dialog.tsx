import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./controls";
import { Notices } from "./Notices";

/** A dialog covers the page's notices and activities, so it shows them itself. */
export const openDialogs = signal(0);

interface DialogProps {
  title: string;
  closeLabel?: string;
  narrow?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, closeLabel = "Close", narrow, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    openDialogs.value++;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("[data-first]")?.focus();
    return () => {
      openDialogs.value--;
      // The browser gives the focus back after a close, but not after a removal.
      if (opener instanceof HTMLElement) queueMicrotask(() => opener.focus());
    };
  }, []);
  return (
    <dialog
      class="dialog popover"
      data-narrow={narrow}
      ref={dialog}
      aria-label={title}
      onClose={onClose}
    >
      <header class="panel-head">
        <h2 class="spacer">{title}</h2>
        <IconButton icon={X} label={closeLabel} onClick={() => dialog.current?.close()} />
      </header>
      <div class="dialog-body">{children}</div>
      <div class="corner" aria-live="polite">
        <Notices />
      </div>
    </dialog>
  );
}
