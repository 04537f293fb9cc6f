import { csvLine, jsonLine, onOneLine, type Output, SafeNames, type StartWriter } from "../writing.ts";
import { type Graph, graphWriter, identifier } from "./graph.ts";

/** The label of every node. */
const ENTITY = "Entity";

/** Lists are written as JSON, since Neo4j's own lists end an item at each ";" and its fields at each line break. */
function json(value: unknown): string {
  return value === undefined ? "" : jsonLine(value).trimEnd();
}

export const write: StartWriter = (writing) => {
  const labels = new SafeNames(identifier);
  const types = new SafeNames((name) => identifier(name.toUpperCase()));
  labels.of(ENTITY);

  function* filesOf(folder: string, { nodes, edges }: Graph): Generator<Output> {
    let file = `${folder}nodes.csv`;
    yield { file, text: "id:ID,name,aliases,externalId,:LABEL\n" };
    for (const { id, name, entity, types: own } of nodes) {
      const aliases = entity?.aliases.length ? entity.aliases : undefined;
      const all = new Set([ENTITY, ...own.map((type) => labels.of(type))]);
      yield {
        file,
        text: csvLine([id, onOneLine(name), json(aliases), onOneLine(entity?.externalId ?? ""), [...all].join(";")]),
      };
    }
    file = `${folder}relationships.csv`;
    yield { file, text: ":START_ID,:END_ID,:TYPE,name,status,attributes,count:int,sentences,documents\n" };
    for (const { head, tail, name, status, attributes, sources } of edges) {
      const [sentences, documents] = [sources.map(({ text }) => text), sources.map(({ document }) => document)];
      const cells = [
        head.id,
        tail.id,
        types.of(name),
        onOneLine(name),
        status,
        json(attributes),
        String(sources.length),
        json(sentences),
        json(documents),
      ];
      yield { file, text: csvLine(cells) };
    }
  }

  return { open: (split) => graphWriter(writing, (graph) => filesOf(split ? `${split}/` : "", graph)) };
};
