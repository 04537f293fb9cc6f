import { perform } from "../commands/run.ts";
import { showFailure, showHint } from "../core/notices.ts";
import { useScreen } from "../frame/screen.ts";
import { isDialogOpen } from "../parts/dialog.tsx";
import { useEditor } from "./editor.ts";

/** How long the next keys wait for the model, which may first have to load or even be downloaded. */
const PATIENCE_MS = 500;

/** Acts on the model's answer. One that comes late is used only if the user has done nothing since. */
export async function consultModel<Answer>(question: Promise<Answer>, act: (answer: Answer) => void): Promise<void> {
  const late = Symbol("late");
  const early = await Promise.race([question, new Promise<typeof late>((end) => setTimeout(end, PATIENCE_MS, late))]);
  if (early !== late) return act(early);

  showHint("Waiting for the model…");
  const editor = useEditor.getState();
  const isUntouched = (): boolean =>
    useEditor.getState() === editor && useScreen.getState() === "review" && !isDialogOpen();
  question.then((answer) => perform(() => isUntouched() && act(answer)), showFailure);
}
