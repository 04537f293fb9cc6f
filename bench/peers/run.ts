// Every comparison of speed with a peer, in one run. docs/peers.md has the set-up and the method.
import { mkdtempDisposable } from "node:fs/promises";
import { availableParallelism, cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Extractors } from "../../src/main/model-process/extractors.ts";
import { DEBERTA } from "../../src/main/models/catalog.ts";
import { defaultModelsDir, ensureModel } from "../../src/main/models/download.ts";
import { paths } from "../../src/main/paths.ts";
import { compareEncoders } from "./encoder.ts";
import { compareExtraction } from "./extraction.ts";
import { compareWithPeak } from "./matrix-peak.ts";
import type { Setting } from "./setting.ts";
import { compareTraining } from "./training.ts";

const PARTS = ["extraction", "encoder", "training"];
const USAGE = `Usage: run.ts PEERS_DIR DATA_DIR [SEARCH…] [--only ${PARTS.join("|")}] [--sentences N] [--flops-a-cycle N]`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string", multiple: true, default: PARTS },
    sentences: { type: "string", default: "Infinity" },
    // Two fused multiply-adds of eight numbers each, as with AVX2.
    "flops-a-cycle": { type: "string", default: "32" },
  },
});
const [peers, data, ...searches] = positionals;
if (!peers || !data || values.only.some((part) => !PARTS.includes(part))) throw new Error(USAGE);

await using scratch = await mkdtempDisposable(join(tmpdir(), "tercet-bench-"));
const threads = availableParallelism();
const setting: Setting = { peers, data, scratch: scratch.path, threads, sentences: Number(values.sentences) };

// Not before nn/program.ts has turned the runtime's telemetry off.
const { listSupportedBackends, env } = await import("onnxruntime-node");
const providers = listSupportedBackends().map(({ name, bundled }) => (bundled ? name : `${name} (not bundled)`));
console.log(`${threads} cores of ${cpus()[0]!.model}, at a load of ${loadavg()[0]}`);
console.log(`ONNX Runtime ${env.versions.node} offers ${providers.join(", ")}`);

await ensureModel(DEBERTA, { modelsDir: defaultModelsDir(), fetch });
if (values.only.includes("extraction")) await compareExtraction(setting, searches);

await using starter = await new Extractors(defaultModelsDir(), { threads }).open(paths.starters.open);
if (values.only.includes("encoder")) {
  await compareWithPeak(await compareEncoders(setting, starter.features), threads, Number(values["flops-a-cycle"]));
}
if (values.only.includes("training")) await compareTraining(setting, starter.features);
