import { perform } from "../commands/run.ts";
import { showFailure, showHint } from "../core/notices.ts";
import { watchIdleness } from "./editor.ts";

/** How long the next keys wait for the model, which may first have to load or even be downloaded. */
const PATIENCE_MS = 500;

/** Acts on the model's answer. One that comes late is used only if the user has done nothing since. */
export async function consultModel<Answer>(question: Promise<Answer>, act: (answer: Answer) => void): Promise<void> {
  const late = Symbol("late");
  const early = await Promise.race([question, new Promise<typeof late>((end) => setTimeout(end, PATIENCE_MS, late))]);
  if (early !== late) return act(early);

  showHint("Waiting for the model…");
  const isIdle = watchIdleness();
  question.then((answer) => perform(() => isIdle() && act(answer)), showFailure);
}
