import { X } from "lucide-preact";
import { dismiss, notices } from "../state/notices";
import { IconButton } from "./controls";

export function Notices() {
  return (
    <>
      {notices.value.map((notice) => (
        <div class="toast" data-error={notice.isError} key={notice.text}>
          <span>{notice.text}</span>
          {notice.isError && (
            <IconButton icon={X} label="Dismiss" onClick={() => dismiss(notice)} />
          )}
        </div>
      ))}
    </>
  );
}
