import { oc, type } from "@orpc/contract";
import { z } from "zod";
import { job } from "./job.ts";

/** A base model that is on this machine, or that Tercet can download. */
export interface ModelEntry {
  /** Names it in calls and on the command line. */
  readonly name: string;
  readonly use: string;
  /** Its repository on the hub. A user's own model has neither this nor a known licence. */
  readonly repository?: string;
  readonly licence?: string;
  readonly state: "installed" | "partial" | "absent";
  /** Of its published files. */
  readonly bytes: number;
  /** With unfinished downloads and the rounded weights that Tercet derives. */
  readonly bytesOnDisk: number;
  readonly folder: string;
}

export interface ModelList {
  readonly folder: string;
  readonly models: ModelEntry[];
  /** Why no model can run on this machine. */
  readonly problem?: string;
}

const Named = z.object({ name: z.string() });
const Path = z.object({ path: z.string().min(1) });

/** None of these needs a project. The jobs return the names of the models that they dealt with. */
export const models = {
  list: oc.output(type<ModelList>()),
  /** Fetches what is missing or damaged. */
  download: oc.input(Named).output(job<string[]>()),
  /** Cancels the model process's jobs. */
  remove: oc.input(Named).output(type<void>()),
  /** From a bundle, a model's folder, or a folder of such folders. */
  load: oc.input(Path).output(job<string[]>()),
  /** Writes every installed model into one file. */
  bundle: oc.input(Path.extend({ replace: z.boolean().optional() })).output(job<string[]>()),
};
