import { join } from "node:path";
import type { Source } from "../../../shared/contract/documents.ts";
import { blobInput, fileInput, type Input } from "../../formats/input.ts";
import { paths } from "../../paths.ts";
import { listDocuments } from "../../project/documents.ts";
import { filesIn } from "../../project/durable-file.ts";
import { exportFile, exportText } from "../export.ts";
import { importInputs } from "../import.ts";
import { draftPurge } from "../purge.ts";
import { typedPath } from "../session.ts";
import { inProject } from "./procedures.ts";

async function inputsOf(source: Source): Promise<Input[]> {
  switch (source.kind) {
    case "path":
      return [await fileInput(typedPath(source.path))];
    case "file":
      return [blobInput(source.file.name, source.file)];
    case "pasted":
      return [blobInput("Pasted text", new Blob([source.text]))];
    case "sample":
      return Array.fromAsync(await filesIn(paths.sampleCorpus, /\.txt$/), (name) =>
        fileInput(join(paths.sampleCorpus, name)),
      );
  }
}

export const documents = {
  import: inProject.documents.import.handler(({ context: { workspace }, input, signal }) =>
    workspace.job(signal, async (options) => {
      const inputs = (await Array.fromAsync(input.sources, inputsOf)).flat();
      const report = await importInputs(workspace, inputs, input.format, options);
      void workspace.prepareSearch();
      return report;
    }),
  ),

  export: inProject.documents.export.handler(({ context: { workspace }, input, signal }) => {
    const request = { ...input, path: typedPath(input.path) };
    return workspace.job(signal, (options) =>
      workspace.read((snapshot) => exportFile(snapshot, workspace.project.folder, request, options)),
    );
  }),

  download: inProject.documents.download.handler(async function* ({ context: { workspace }, input }) {
    using snapshot = workspace.project.snapshot();
    yield* exportText(snapshot, input, { signal: workspace.signal });
  }),

  list: inProject.documents.list.handler(({ context: { workspace }, input, signal }) =>
    workspace.read((snapshot) => listDocuments(snapshot, input, signal)),
  ),

  purge: inProject.documents.purge.handler(({ context: { session, workspace, trainings }, input, signal }) =>
    workspace.job(signal, (options) => {
      session.restartModels();
      return trainings.run(async () => {
        await workspace.project.purge((draft) => draftPurge(draft, input.document, options));
        session.restartModels();
        return workspace.announce({ sentences: [], refetch: true });
      });
    }),
  ),
};
