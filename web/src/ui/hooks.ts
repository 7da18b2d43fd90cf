import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Size } from "../layout/geometry";
import { latest, type Session } from "../state/session";

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("This component needs an open ontology.");
  return session;
}

/** The latest answer to a request, which is made again when `inputs` change. */
export function useAnswer<T>(
  request: () => Promise<T> | undefined,
  inputs: unknown[],
): T | undefined {
  const [answer, setAnswer] = useState<T>();
  useLayoutEffect(
    () => latest<T | undefined>(request() ?? Promise.resolve(undefined), setAnswer),
    inputs,
  );
  return answer;
}

export function useSize<E extends HTMLElement>() {
  const element = useRef<E>(null);
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const box = element.current;
    if (!box) return;
    const observer = new ResizeObserver(() =>
      setSize({ width: box.clientWidth, height: box.clientHeight }),
    );
    observer.observe(box);
    return () => observer.disconnect();
  }, []);
  return [element, size] as const;
}

/** The value as it was once it had stayed the same for a while. */
export function useSettled<T>(value: T, delay: number): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delay);
    return () => clearTimeout(timer);
  }, [value, delay]);
  return settled;
}
