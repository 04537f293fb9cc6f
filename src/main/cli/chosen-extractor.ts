import { TercetError } from "../../shared/error.ts";
import { extractorInUse, versionInUse } from "../../shared/extractor-in-use.ts";
import { type ExtractorKind, STARTER } from "../../shared/extractor-version.ts";
import type { LabelSet } from "../../shared/labelled.ts";
import { type Extractor, extractorPath, labelSetOf } from "../api/extractor.ts";
import { readExtractorHeader } from "../extraction/extractor-file.ts";
import { fileInput } from "../formats/input.ts";
import { readLabelList } from "../formats/label-list.ts";
import { paths } from "../paths.ts";
import { warn } from "./terminal.ts";

/** The options by which a command chooses its extractor. */
export interface ExtractorOptions {
  readonly labels?: string;
  readonly project?: string;
  readonly extractor?: string;
  readonly multilingual?: true;
  readonly fast?: true;
  readonly threads?: number;
}

/** Disposing of it lets the project's writer delete files again, such as this very version. */
export type ChosenExtractor = Extractor & AsyncDisposable & { readonly version: string };

const NOTHING_HELD: AsyncDisposable = { [Symbol.asyncDispose]: () => Promise.resolve() };

/** Without `wanted`, the extractor is labelled if labels are given, and otherwise as its project or file has it. */
export async function chooseExtractor(options: ExtractorOptions, wanted?: ExtractorKind): Promise<ChosenExtractor> {
  const listed = options.labels === undefined ? undefined : await readLabelList(await fileInput(options.labels));
  const kind = listed ? "labelled" : wanted;
  /** A listed label that the extractor has already keeps what the list cannot say, such as its types. */
  const narrowed = (own?: LabelSet): LabelSet | undefined =>
    listed && {
      labels: listed.map((label) => ({ ...own?.labels.find(({ name }) => name === label.name), ...label })),
      types: own?.types ?? [],
    };

  if (options.project !== undefined) {
    const { readProject } = await import("../project/reader.ts");
    await using held = new AsyncDisposableStack();
    const project = held.use(await readProject(options.project));
    warn(project.notices);
    const { settings } = project.snapshot.state;
    const name = kind ? { kind, version: versionInUse(settings.extractors, kind) } : extractorInUse(settings);
    const labelSet = name.kind === "open" ? undefined : (narrowed(settings.schema) ?? labelSetOf(settings));
    const path = extractorPath(options.project, name, settings.extractors);
    return Object.assign(held.move(), { path, version: name.version, labelSet });
  }

  if (options.extractor !== undefined) {
    const { place: path, name } = await fileInput(options.extractor);
    const header = await readExtractorHeader(path);
    if (kind && kind !== header.kind) {
      const is = header.kind === "open" ? "an open extractor, which takes no labels" : "a labelled extractor";
      throw new TercetError("bad-input", `${path} is ${is}.`);
    }
    const labelSet = narrowed(header.labelSet) ?? header.labelSet;
    if (header.kind === "labelled" && !labelSet) throw needsLabels();
    return { ...NOTHING_HELD, path, version: name.replace(/\.safetensors$/, ""), labelSet };
  }

  if (kind === "labelled" && !listed) throw needsLabels();
  const path = options.fast
    ? paths.starters.fast
    : extractorPath("", { kind: kind ?? "open", version: STARTER }, options);
  return { ...NOTHING_HELD, path, version: STARTER, labelSet: narrowed() };
}

function needsLabels(): TercetError {
  return new TercetError(
    "bad-input",
    "This needs labels. Give a file of them with --labels, or a project that has some.",
  );
}
