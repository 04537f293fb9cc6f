import { SafeNames, type StartWriter } from "../writing.ts";
import { type Graph, type GraphEdge, type GraphNode, graphWriter, identifier, type SourceSentence } from "./graph.ts";

const PREFIXES = `@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix tercet: <urn:tercet:term:> .
@prefix node: <urn:tercet:node:> .
@prefix type: <urn:tercet:type:> .
@prefix relation: <urn:tercet:relation:> .

`;

/** Turtle has every escape that JSON uses. */
function literal(value: string | number | boolean): string {
  return JSON.stringify(typeof value === "string" ? value.toWellFormed() : value);
}

function describe(subject: string, properties: readonly (string | false | undefined)[]): string {
  return `${subject} ${properties.filter(Boolean).join(" ;\n  ")} .\n`;
}

function sourceOf({ text, document, page }: SourceSentence): string {
  return `tercet:source [ tercet:sentence ${literal(text)} ; tercet:document ${literal(document)}${page ? ` ; tercet:page ${page}` : ""} ]`;
}

export const write: StartWriter = (writing) => {
  const [types, relations] = [new SafeNames(identifier), new SafeNames(identifier)];

  function nodeOf({ id, name, entity, types: own }: GraphNode): string {
    return describe(`node:${id}`, [
      ...own.map((type) => `a type:${types.of(type)}`),
      `rdfs:label ${literal(name)}`,
      ...(entity?.aliases ?? []).map((alias) => `skos:altLabel ${literal(alias)}`),
      entity?.externalId && `tercet:externalId ${literal(entity.externalId)}`,
    ]);
  }

  function edgeOf({ head, tail, name, status, attributes = {}, sources }: GraphEdge): string {
    const [subject, predicate, object] = [`node:${head.id}`, `relation:${relations.of(name)}`, `node:${tail.id}`];
    const statement = describe("[]", [
      `a rdf:Statement ; rdf:subject ${subject} ; rdf:predicate ${predicate} ; rdf:object ${object}`,
      status !== "accepted" && `tercet:status ${literal(status)}`,
      ...Object.entries(attributes).map(
        ([key, value]) => `tercet:attribute [ rdfs:label ${literal(key)} ; rdf:value ${literal(value)} ]`,
      ),
      ...sources.map(sourceOf),
    ]);
    // A flag such as "negated" may deny what the plain triple would assert.
    if (status === "accepted" && !Object.values(attributes).includes(true))
      return `${subject} ${predicate} ${object} .\n${statement}`;
    writing.lose("Edges that are suggested or have a flag are described by a statement, but not asserted");
    return statement;
  }

  function* turtleOf({ nodes, edges }: Graph): Generator<string> {
    for (const node of nodes) yield nodeOf(node);
    for (const edge of edges) yield edgeOf(edge);
    for (const [name, safe] of types.given)
      yield describe(`type:${safe}`, ["a rdfs:Class", `rdfs:label ${literal(name)}`]);
    for (const [name, safe] of relations.given) {
      const { description } = writing.label(name);
      yield describe(`relation:${safe}`, [
        "a rdf:Property",
        `rdfs:label ${literal(name)}`,
        description && `rdfs:comment ${literal(description)}`,
      ]);
    }
  }

  return { open: () => ({ opening: PREFIXES, ...graphWriter(writing, turtleOf) }) };
};
