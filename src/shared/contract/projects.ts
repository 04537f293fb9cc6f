import { oc, type } from "@orpc/contract";
import { z } from "zod";
import { Name } from "../schema.ts";
import type { ProjectSummary, Update } from "./views.ts";

export interface RecentProject {
  readonly folder: string;
  readonly name: string;
  /** ISO 8601. */
  readonly opened: string;
  /** The folder no longer holds a project. */
  readonly missing: boolean;
}

export type CoreEvent =
  /** The open project, if any. Always the first event. */
  | { readonly kind: "project"; readonly summary: ProjectSummary | null }
  /** Sent for every change, whoever made it: edits, imports, suggestions, a new extractor. */
  | { readonly kind: "update"; readonly update: Update }
  /** The state of the suggestions. `working` is sent only while there is progress to show, as in a download. */
  | { readonly kind: "suggestions"; readonly state: "ready" }
  | { readonly kind: "suggestions"; readonly state: "working"; readonly stage: string; readonly fraction: number }
  | { readonly kind: "suggestions"; readonly state: "failed"; readonly message: string }
  /** The state of automatic retraining. */
  | { readonly kind: "training"; readonly state: "idle" | "running" }
  | { readonly kind: "training"; readonly state: "failed"; readonly message: string };

const Folder = z.object({ folder: z.string().min(1) });

export const events = oc.output(type<AsyncIteratorObject<CoreEvent, void, void>>());

/** One project is open at a time. Calls that need one fail with "no-project" when none is. */
export const projects = {
  recent: oc.output(type<RecentProject[]>()),
  forget: oc.input(Folder).output(type<void>()),
  /** Creates and opens a project in `folder`, or else in a new folder under the default one, called after `name`. */
  create: oc.input(Folder.partial().extend({ name: Name.optional() })).output(type<ProjectSummary>()),
  open: oc.input(Folder).output(type<ProjectSummary>()),
  close: oc.output(type<void>()),
  current: oc.output(type<ProjectSummary | null>()),
};

export const Preferences = z.object({
  /** Signs every decision. At first it is the account's name. */
  annotator: Name,
  theme: z.enum(["auto", "light", "dark"]),
  /** A size, or the name that `addLanguageModel` gave. */
  languageModel: z.string().optional(),
});
export type Preferences = z.infer<typeof Preferences>;

export interface Settings extends Preferences {
  /** Where new projects go. */
  readonly projectsFolder: string;
  /** The host has native dialogs. Without them the user types paths. */
  readonly hasDialogs: boolean;
}

export const settings = {
  get: oc.output(type<Settings>()),
  set: oc.input(Preferences.partial()).output(type<Settings>()),
  /** Checks the language model in a folder, copies it among the models, and chooses it. */
  addLanguageModel: oc.input(Folder).output(type<Settings>()),
};

/** Each gives null, or no paths, if the user cancels or the host has no dialogs. */
export const dialogs = {
  chooseFolder: oc.output(type<string | null>()),
  chooseFiles: oc.output(type<string[]>()),
  chooseSavePath: oc.input(z.object({ defaultName: z.string() })).output(type<string | null>()),
};
