// Streams sentences, none of them twice, through `tercet extract --lines`, and samples its memory on the way.
// npm run build && node bench/cluster/memory.ts DATA_DIR [SENTENCES]
import { TERCET } from "../command.ts";
import { Filter } from "../filter.ts";
import { megabytesOf } from "../processes.ts";
import { lsoieSentences } from "../sentences.ts";
import { printTable } from "../table.ts";

const SAMPLES = 10;

const [data, count = "6000"] = process.argv.slice(2);
if (!data) throw new Error("Usage: memory.ts DATA_DIR [SENTENCES]");
const sentences = [...lsoieSentences(data, "wiki"), ...lsoieSentences(data, "sci")].slice(0, Number(count));
const stretches = Map.groupBy(sentences, (_, index) => Math.floor((index * SAMPLES) / sentences.length));

// With one thread, as on a cluster.
await using filter = new Filter(...TERCET, "extract", "--lines", "--search", "off", "--threads", 1);
let done = 0;
const rows = await Array.fromAsync(stretches.values(), async (stretch) => {
  done += (await filter.ask(stretch)).length;
  const [command, ...models] = filter.pids;
  return {
    Sentences: done,
    "Command, MB": Math.round(megabytesOf([command!], "now")),
    "Model process, MB": Math.round(megabytesOf(models, "now")),
  };
});
printTable("Resident memory over a stream", rows);
