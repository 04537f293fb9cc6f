import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fold } from "../../shared/fold.ts";
import { plainDocument } from "../formats/plain-document.ts";
import { outlineOf } from "./outline.ts";
import { Project } from "./project.ts";
import { findSentences } from "./query.ts";
import { readProject } from "./reader.ts";
import { ShardFiller } from "./shard-filler.ts";
import { testFolder } from "./test-folder.ts";

const text = (minLength: number, maxLength: number) =>
  fc.string({ unit: fc.constantFrom("a", "É", "é", " ", "\n", "\u2028", ",", '"', "😀", "语"), minLength, maxLength });

test("a search of the index files finds what a scan of the sentences does", async () => {
  const texts = fc.array(text(1, 12), { minLength: 1, maxLength: 230, size: "max" });
  const property = fc.property(texts, text(1, 3), async (sentences, needle) => {
    const folder = testFolder();
    await using project = await Project.create(folder);
    await project.edit(
      async (draft) => {
        const filler = new ShardFiller(draft, async () => {});
        for (const [name, one] of sentences.entries())
          await filler.add(plainDocument(`${name}`, one, [[0, one.length]]));
        await filler.flush();
      },
      () => {},
    );
    await using reader = await readProject(folder);
    const { snapshot } = reader;
    const expected = sentences.filter((one) => fold(one).includes(fold(needle)));
    const { total, items } = await findSentences(snapshot, { filter: { text: needle }, offset: 2, limit: 20 });
    expect([total, items.map(({ sentence }) => sentence.text)]).toEqual([expected.length, expected.slice(2, 22)]);

    const shard = snapshot.state.shards[0]!;
    expect((await outlineOf(snapshot, shard)).map(({ folded }) => folded)).toEqual(sentences.map(fold));
    expect((await snapshot.read(shard)).sentences.map((sentence) => sentence.text)).toEqual(sentences);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});
