import { activities } from "../state/jobs";

export function Activities() {
  return (
    <>
      {activities.value.map(({ id, title, step, done, cancel }) => (
        <div class="activity" key={id}>
          <span>
            <strong class="ellipsis">{title}</strong>
            <small class="ellipsis">{step}</small>
            {typeof done === "number" ? (
              <progress key="share" aria-label={title} value={done} />
            ) : (
              <progress key="busy" aria-label={title} />
            )}
          </span>
          <button type="button" class="button" onClick={cancel}>
            Cancel
          </button>
        </div>
      ))}
    </>
  );
}
