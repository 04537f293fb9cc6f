import { useEffect, useState } from "react";
import { messageOf } from "../../shared/error.ts";

export interface Answer<Value> {
  /** The latest that has arrived, which stays on show while the next is worked out. */
  readonly value?: Value;
  readonly fault?: string;
  readonly isCurrent: boolean;
}

/** Asks the core again whenever `request` is another object, and cancels the question before. */
export function useAnswer<Request, Value>(
  ask: (request: Request, options: { signal: AbortSignal }) => Promise<Value>,
  request: Request,
): Answer<Value> {
  const [answer, setAnswer] = useState<Omit<Answer<Value>, "isCurrent"> & { readonly request?: Request }>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const settle = (outcome: typeof answer): void => {
      if (!signal.aborted) setAnswer({ ...outcome, request });
    };
    ask(request, { signal }).then(
      (value) => settle({ value }),
      (error: unknown) => settle({ fault: messageOf(error) }),
    );
    return () => controller.abort();
  }, [ask, request]);
  return { ...answer, isCurrent: answer.request === request };
}
