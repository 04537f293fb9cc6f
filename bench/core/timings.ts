// Times the core on a generated project, without a window: node bench/core/timings.ts [SENTENCES | FOLDER]
import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout } from "node:timers/promises";
import { finish } from "../../src/shared/contract/job.ts";
import type { Filter } from "../../src/shared/filter.ts";
import { connect } from "./connect.ts";
import { projectToTime } from "./project-to-time.ts";

const PAGE = { offset: 0, limit: 50 };
const QUEUE = { before: 10, after: 30 };

await using home = await mkdtempDisposable(join(tmpdir(), "tercet-"));
const folder = join(home.path, "project");
const client = connect(home.path);
const stalls = monitorEventLoopDelay({ resolution: 1 });

/** Runs `task` several times, and prints a row. */
async function time(name: string, runs: number, task: (run: number) => unknown): Promise<void> {
  const times: number[] = [];
  stalls.reset();
  for (let run = 0; run < runs; run++) {
    const started = performance.now();
    await task(run);
    times.push(performance.now() - started);
    await setTimeout(2);
  }
  times.sort((a, b) => a - b);
  const at = (share: number): number => Number(times[Math.ceil(share * runs) - 1]!.toFixed(1));
  const peak = Math.round(process.resourceUsage().maxRSS * 1.024e-3);
  console.log([name, runs, at(0.5), at(0.95), Math.round(stalls.max / 1e6), peak].join("\t"));
}

console.log("Task\tRuns\tMedian ms\t95% ms\tLongest stall ms\tPeak MB so far");
projectToTime(folder, process.argv[2]);
stalls.enable();

await time("Open, and fetch the queue", 1, async () => {
  await client.projects.open({ folder });
  await client.sentences.around(QUEUE);
});
await time("First search, right after opening", 1, () => client.sentences.list({ filter: { text: "mirno" }, ...PAGE }));
await time("Fetch a document of 2,000 sentences, right after opening", 1, async () => {
  const { current } = await client.sentences.around({ before: 0, after: 0 });
  await client.sentences.list({ filter: { document: current!.document }, offset: 0, limit: 2000 });
});
await time("First filter, right after opening", 1, () =>
  client.triplets.list({ filter: { label: "adviser" }, ...PAGE }),
);

const { counts } = (await client.projects.current())!;
const { items } = await client.sentences.list({ offset: 0, limit: 2000 });
await time("Accept a triplet", 500, (run) => {
  const { key, triplets } = items[run]!;
  return client.edits.apply({ sentence: key, action: { kind: "accept", triplet: triplets[0]!.id } });
});
await time("Review a sentence, and fetch the queue of unreviewed ones", 500, async (run) => {
  await client.edits.apply({ sentence: items[run]!.key, action: { kind: "review", accept: [], reject: [] } });
  await client.sentences.around({ sentence: items[run + 1]!.key, filter: { reviewed: false }, ...QUEUE });
});
await time("Undo", 100, () => client.edits.undo());

const { items: middle } = await client.sentences.list({ offset: Math.floor(counts.sentences / 2), limit: 20 });
await time("Search for a company, 50 results", 20, (run) =>
  client.sentences.list({ filter: { text: middle[run]!.triplets[0]!.tail.text }, ...PAGE }),
);
const filters: Filter[] = [
  { status: ["suggested"], confidence: [0, 0.5] },
  { relation: "moved to" },
  { label: "investor" },
  { metadata: { key: "desk", value: "desk 3" } },
];
await time("Filter the triplets, 50 rows", 20, (run) =>
  client.triplets.list({ filter: filters[run % filters.length], ...PAGE }),
);
await time("Open the graph", 1, () => client.graph.nodes(PAGE));
const { items: nodes } = await client.graph.nodes(PAGE);
await time("Graph around a well-connected node, depth 2", 20, (run) =>
  client.graph.around({ node: nodes[run]!.id, depth: 2, maxEdges: 200 }),
);
await time("Check the health", 1, () => client.health());
await time("Relabel a fifteenth of the triplets", 1, () =>
  finish(
    client.triplets.bulk({
      kind: "filter",
      filter: { label: "investor" },
      action: { kind: "relabel", label: "owner" },
    }),
  ),
);
await time("Undo that", 1, () => client.edits.undo());
await time("Export", 1, () =>
  finish(client.documents.export({ format: "jsonl", path: join(home.path, "export.jsonl") })),
);
await client.projects.close();

console.log(counts);
