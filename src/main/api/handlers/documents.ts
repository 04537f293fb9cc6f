import { join } from "node:path";
import type { Source } from "../../../shared/contract/documents.ts";
import { finish } from "../../../shared/contract/job.ts";
import { inputsAt } from "../../formats/gather.ts";
import { blobInput, fileInput, type Input } from "../../formats/input.ts";
import { paths } from "../../paths.ts";
import { listDocuments } from "../../project/documents.ts";
import { filesIn } from "../../project/durable-file.ts";
import { exportBatches } from "../export/export.ts";
import { saveExport } from "../export/save.ts";
import { importInputs } from "../import/import.ts";
import { previewInputs } from "../import/preview.ts";
import { draftPurge } from "../purge.ts";
import { typedPath } from "../session.ts";
import { inProject, procedures } from "./procedures.ts";

/** How much of the files a preview reads. */
const PREVIEW_SCOPE = { sentences: 5000, files: 200 };

async function inputsFrom(source: Source, signal: AbortSignal | undefined): Promise<Input[]> {
  switch (source.kind) {
    case "path":
      return inputsAt(typedPath(source.path), signal);
    case "file":
      return [
        { ...blobInput(source.inFolder ?? source.file.name, source.file), isListed: source.inFolder !== undefined },
      ];
    case "pasted":
      return [blobInput("Pasted text", new Blob([source.text]))];
    case "sample":
      return Array.fromAsync(await filesIn(paths.sampleCorpus, /\.txt$/), (name) =>
        fileInput(join(paths.sampleCorpus, name)),
      );
  }
}

async function inputsOf(sources: readonly Source[], signal: AbortSignal | undefined): Promise<Input[]> {
  return (await Array.fromAsync(sources, (source) => inputsFrom(source, signal))).flat();
}

export const documents = {
  preview: procedures.documents.preview.handler(async ({ context: { session }, input, signal }) => {
    const inputs = await inputsOf(input.sources, signal);
    using snapshot = session.summary ? session.opened.workspace.project.snapshot() : undefined;
    return await previewInputs(inputs, input, { ...PREVIEW_SCOPE, snapshot, signal });
  }),

  import: inProject.documents.import.handler(({ context: { workspace }, input, signal }) =>
    workspace.job(signal, async (job) => {
      const report = await importInputs(workspace, await inputsOf(input.sources, job.signal), input, job);
      void workspace.prepareSearch();
      return report;
    }),
  ),

  planExport: inProject.documents.planExport.handler(({ context: { workspace }, input, signal }) =>
    workspace.read((snapshot) => finish(exportBatches(snapshot, input, input.name, signal))),
  ),

  export: inProject.documents.export.handler(({ context: { workspace }, input, signal }) => {
    const request = { ...input, path: typedPath(input.path) };
    return workspace.job(signal, (job) =>
      workspace.read((snapshot) => saveExport(snapshot, workspace.project.folder, request, job)),
    );
  }),

  download: inProject.documents.download.handler(async function* ({ context: { workspace }, input }) {
    using snapshot = workspace.project.snapshot();
    return yield* exportBatches(snapshot, input, input.name, workspace.signal);
  }),

  list: inProject.documents.list.handler(({ context: { workspace }, input, signal }) =>
    workspace.read((snapshot) => listDocuments(snapshot, input, signal)),
  ),

  purge: inProject.documents.purge.handler(({ context: { session, workspace, trainings }, input, signal }) =>
    workspace.job(signal, (options) => {
      session.restartModels();
      return trainings.run(async () => {
        const examples = [...workspace.project.state.examples.keys()];
        await workspace.project.purge((draft) => draftPurge(draft, input.document, options));
        session.restartModels();
        const remove = examples.filter((id) => !workspace.project.state.examples.has(id));
        return workspace.announce({ sentences: [], examples: [{ put: [], remove }], refetch: true });
      });
    }),
  ),
};
