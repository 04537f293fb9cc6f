import { COMMANDS, type ListedCommand } from "../../shared/commands.ts";
import type { Scope } from "../../shared/commands/command.ts";
import { useCore } from "../core/project.ts";
import { currentExample } from "../examples/examples.ts";
import { useScreen } from "../frame/screen.ts";
import { modeOf, useEditor } from "../review/editor.ts";
import { currentSentence } from "../review/queue.ts";
import { useRules } from "../rules/rules.ts";

export function activeScopes(): Scope[] {
  if (!useCore.getState().summary) return ["app"];
  const screen = useScreen.getState();
  if (screen === "table") return ["app", "project", "table"];
  if (screen === "rules" && useRules.getState().tab === "Review") return ["app", "project", "rules"];
  if (screen === "examples") {
    const isAtExample = currentExample() && !useEditor.getState().selection;
    return ["app", "project", "examples", ...(isAtExample ? (["example"] as const) : [])];
  }
  if (screen !== "review" || !currentSentence()) return ["app", "project"];
  return ["app", "project", "sentence", modeOf(useEditor.getState())];
}

/** The commands that can be run now. */
export function availableCommands(): ListedCommand[] {
  const active = activeScopes();
  const editing = active.includes("examples") && currentExample() ? ["sentence", modeOf(useEditor.getState())] : [];
  return COMMANDS.filter(({ scopes, onExamples }) =>
    scopes.some((scope) => active.includes(scope) || (onExamples && editing.includes(scope))),
  );
}
