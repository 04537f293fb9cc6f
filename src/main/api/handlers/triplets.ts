import type { TripletRow } from "../../../shared/contract/triplets.ts";
import { findTriplets } from "../../project/query.ts";
import { applyRewrite, rewritten } from "../../project/rewrite.ts";
import { bulkRewrite, changedTriplets, describeBulk } from "../bulk.ts";
import { facetsOf } from "../tally.ts";
import { viewOf } from "../views.ts";
import { inProject } from "./procedures.ts";

const PREVIEW_ROWS = 50;

export const triplets = {
  list: inProject.triplets.list.handler(({ context: { workspace }, input, signal }) =>
    workspace.read(async (snapshot) => {
      const { total, items } = await findTriplets(snapshot, input, signal);
      const rows = await Array.fromAsync(items, async (item) => ({
        sentence: await viewOf(snapshot, item),
        triplet: item.triplet,
      }));
      return { total, items: rows };
    }),
  ),

  facets: inProject.triplets.facets.handler(({ context: { workspace }, signal }) =>
    workspace.read((snapshot) => facetsOf(snapshot, signal)),
  ),

  preview: inProject.triplets.preview.handler(({ context: { workspace }, input, signal }) =>
    workspace.job(signal, (options) =>
      workspace.read(async (snapshot) => {
        const rewrite = await bulkRewrite(snapshot, input, workspace.editor(snapshot, { bulk: true }));
        const items: TripletRow[] = [];
        let total = 0;
        for await (const changed of rewritten(snapshot, rewrite, options)) {
          for (const located of changed) {
            for (const triplet of changedTriplets(located)) {
              if (total++ >= PREVIEW_ROWS) continue;
              items.push({ sentence: await viewOf(snapshot, { ...located, sentence: located.after }), triplet });
            }
          }
        }
        return { total, items };
      }),
    ),
  ),

  bulk: inProject.triplets.bulk.handler(({ context: { workspace }, input, signal }) =>
    workspace.job(signal, async (options) => {
      let changed = 0;
      const update = await workspace.edit(async (draft) => {
        const rewrite = await bulkRewrite(draft.snapshot, input, workspace.editor(draft, { bulk: true }));
        await applyRewrite(
          draft,
          rewrite,
          options,
          (sentences) => (changed += sentences.flatMap(changedTriplets).length),
        );
        return { description: describeBulk(input, changed) };
      });
      return { ...update, changed };
    }),
  ),
};
