import { notifications } from "@mantine/notifications";
import { BRIDGE } from "../../shared/bridge.ts";
import { COMMANDS } from "../../shared/commands.ts";
import { currentSchema } from "../core/project.ts";
import { isDialogOpen } from "../parts/dialog.tsx";
import { hintedMention, takeMention } from "../review/draft-commands.ts";
import { pressHotkey } from "../review/hotkey-commands.ts";
import { hotkeysOf } from "./hotkeys.ts";
import { chordOf, chordOfCharacter } from "./keys.ts";
import { handle, perform } from "./run.ts";
import { activeScopes, availableCommands } from "./scopes.ts";

const TEXT_FIELD = "input:not([type=checkbox], [type=radio]), textarea, select, [role=menu]";
const CONTROL = "button, a, input, summary";

/** What a key does in the present state, if anything. */
function meaningOf(chord: string, isRepeat: boolean): (() => unknown) | undefined {
  if (isDialogOpen()) return undefined;
  const isReviewing = activeScopes().includes("sentence");
  const mention = isReviewing && !isRepeat ? hintedMention(chord) : undefined;
  if (mention) return () => takeMention(mention);

  const command = availableCommands().find(({ keys }) => keys?.includes(chord));
  if (command) return isRepeat && !command.repeats ? undefined : () => handle(command.id);

  if (!(isReviewing || activeScopes().includes("example")) || isRepeat) return undefined;
  const hotkey = hotkeysOf(currentSchema()).find(({ character }) => chordOfCharacter(character) === chord);
  return hotkey && (isReviewing || hotkey.list === "labels") ? () => pressHotkey(hotkey) : undefined;
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.isComposing || event.key === "Process" || event.defaultPrevented || isDialogOpen()) return;
  const target = event.target as HTMLElement;
  const chord = chordOf(event);
  // The key that has just closed a dialog does nothing more.
  if (target.closest("[role=dialog]")) return;
  if (target.closest(TEXT_FIELD) && chord !== "Mod+K") {
    if (chord === "Escape") target.blur();
    return;
  }
  if (chord === "Escape") notifications.clean();
  if (target.closest(CONTROL) && (chord === "Enter" || chord === "Space")) return;

  // The key's meaning is settled when its turn comes, but the browser must be told now to leave it alone.
  const isOurs = activeScopes().some((scope) => scope === "sentence" || scope === "examples")
    ? COMMANDS.some(({ keys }) => keys?.includes(chord))
    : meaningOf(chord, false) !== undefined;
  if (isOurs || /^(Shift\+)?.$/.test(chord)) event.preventDefault();
  perform(() => meaningOf(chord, event.repeat)?.());
}

/** Listens to the keyboard and to the native menus. */
export function listenForCommands(): void {
  window.addEventListener("keydown", onKeyDown);

  // A clicked button must not keep the focus, or the next Enter would press it again.
  window.addEventListener(
    "click",
    ({ target, detail }) =>
      detail > 0 && (target as Element).closest<HTMLElement>("button, summary, [type=checkbox]")?.blur(),
    { capture: true },
  );

  window.addEventListener("message", ({ source, data }: MessageEvent<{ type?: string; id?: string } | null>) => {
    if (source !== window || data?.type !== BRIDGE.command) return;
    perform(() => {
      const command = availableCommands().find(({ id }) => id === data.id);
      return command && !isDialogOpen() && handle(command.id);
    });
  });
}
