import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./controls";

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
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("[data-first]")?.focus();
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
    </dialog>
  );
}
