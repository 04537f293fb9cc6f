import type { MentionView } from "../../../shared/contract/entities.ts";
import { fold } from "../../../shared/fold.ts";
import { parseTermList } from "../../formats/term-list.ts";
import { pageOf } from "../../project/query.ts";
import { antecedentsOf } from "../entities/antecedents.ts";
import { entityOf, entityViews, isCalled, linkedMentions, mayBeTheSame } from "../entities/catalog.ts";
import { findNodes, graphOf, neighbourhood } from "../entities/graph.ts";
import { changeMentions, link, merge } from "../entities/linking.ts";
import { mergeProposals } from "../entities/proposals.ts";
import { inProject } from "./procedures.ts";

export const entities = {
  list: inProject.entities.list.handler(({ context: { workspace }, input, signal }) => {
    const needle = fold(input.name ?? "");
    return workspace.read(async (snapshot) =>
      pageOf(await entityViews(snapshot, (entity) => isCalled(entity, needle), signal), input),
    );
  }),

  mentions: inProject.entities.mentions.handler(({ context: { workspace }, input, signal }) =>
    workspace.read(async (snapshot) => {
      const entity = entityOf(snapshot.state, input.entity);
      const views: MentionView[] = [];
      for await (const { sentence, spans, text, entity: id } of linkedMentions(snapshot, signal)) {
        if (id === entity.id) views.push({ sentence, spans, text, entity });
      }
      return pageOf(views, input);
    }),
  ),

  link: inProject.entities.link.handler(({ context: { workspace }, input }) =>
    workspace.edit(async (draft) => {
      await link(draft, input, workspace.editor(draft));
      return { description: "Link mentions to an entity", focus: { sentence: input.mentions.at(-1)!.sentence } };
    }),
  ),

  unlink: inProject.entities.unlink.handler(({ context: { workspace }, input: { mentions } }) =>
    workspace.edit(async (draft) => {
      await changeMentions(draft, mentions, { entity: undefined }, workspace.editor(draft));
      return { description: "Unlink mentions from their entity", focus: { sentence: mentions.at(-1)!.sentence } };
    }),
  ),

  put: inProject.entities.put.handler(({ context: { workspace }, input }) =>
    workspace.edit((draft) => {
      draft.put("entities", [
        { ...input, id: entityOf(draft.state, input.id).id, externalId: input.externalId || undefined },
      ]);
      return { description: "Change an entity" };
    }),
  ),

  merge: inProject.entities.merge.handler(({ context: { workspace }, input, signal }) =>
    workspace.job(signal, (options) =>
      workspace.edit(async (draft) => {
        await merge(draft, input.entities, input.into, options);
        return { description: "Merge entities" };
      }),
    ),
  ),

  proposals: inProject.entities.proposals.handler(({ context: { workspace }, input }) =>
    workspace.read(async (snapshot) => mergeProposals(snapshot, await snapshot.locate(input.sentence))),
  ),

  similar: inProject.entities.similar.handler(({ context: { workspace }, input, signal }) =>
    workspace.read((snapshot) => {
      const entity = entityOf(snapshot.state, input.entity);
      return entityViews(snapshot, (other) => mayBeTheSame(entity, other), signal);
    }),
  ),

  antecedents: inProject.entities.antecedents.handler(({ context: { workspace }, input }) =>
    workspace.read((snapshot) => antecedentsOf(snapshot, input)),
  ),
};

export const terms = {
  list: inProject.terms.list.handler(({ context, input }) =>
    pageOf(context.workspace.project.state.settings.terms, input),
  ),

  set: inProject.terms.set.handler(({ context: { workspace }, input }) =>
    workspace.edit((draft) => {
      draft.putSettings({ terms: parseTermList(input.text) });
      return { description: "Change the term list" };
    }),
  ),
};

export const graph = {
  nodes: inProject.graph.nodes.handler(({ context: { workspace }, input, signal }) =>
    workspace.read(async (snapshot) => findNodes(await graphOf(snapshot, signal), input)),
  ),

  around: inProject.graph.around.handler(({ context: { workspace }, input: { node, depth, maxEdges }, signal }) =>
    workspace.read(async (snapshot) => neighbourhood(await graphOf(snapshot, signal), node, depth, maxEdges)),
  ),
};
