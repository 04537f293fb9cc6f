import { hash } from "node:crypto";
import type { Attributes } from "../../shared/schema.ts";
import type { MentionRecord } from "./jsonl-record.ts";
import { recordOf } from "./jsonl-writer.ts";
import { jsonLines, type StartWriter } from "./writing.ts";

/** The only relation without spans that is known not to come from the text. */
const IMPLIED = /^(is|be|is related to)$/;

/**
 * Tercet's JSONL with a hash in place of each text. It is built from the fields that cannot quote the text,
 * rather than by removing those that can, so that a new field stays out until it is added here.
 */
export const write: StartWriter = (writing) => {
  const closed = new Set(
    writing.schema.attributes.filter(({ kind }) => kind === "flag" || kind === "choice").map(({ name }) => name),
  );

  function attributesOf(attributes: Attributes | null | undefined): Attributes | undefined {
    const all = Object.entries(attributes ?? {});
    const kept = all.filter(([name]) => closed.has(name));
    writing.lose("Values of text and date attributes are left out", all.length - kept.length);
    return kept.length > 0 ? Object.fromEntries(kept) : undefined;
  }

  function mentionOf({ spans, type, attributes, status, origin }: MentionRecord): MentionRecord {
    return { spans, type, attributes: attributesOf(attributes), status, origin };
  }

  return {
    open: () =>
      jsonLines((document) => {
        const { id, text, metadata, reviewed, triplets, mentions, entities, sentences } = recordOf(document);
        writing.lose("Documents lose their metadata", metadata ? 1 : 0);
        writing.lose("Entities are left out, while their mentions stay", entities?.length ?? 0);
        writing.lose("Sentences lose their note", sentences!.filter(({ note }) => note).length);
        const kept = triplets!.flatMap(
          ({ head, relation, tail, label, status, origin, confidence, attributes, history }) => {
            const words = relation?.spans?.length
              ? { spans: relation.spans }
              : IMPLIED.test(relation?.text ?? "")
                ? relation
                : undefined;
            if (head.spans.length === 0 || (tail.spans.length === 0 && tail.text) || !(words ?? label)) {
              writing.lose("Triplets are left out, as they have words without offsets");
              return [];
            }
            writing.lose("Triplets lose who decided on them", history ? 1 : 0);
            writing.count(label ?? undefined);
            return {
              head: mentionOf(head),
              relation: words,
              tail: mentionOf(tail),
              label,
              status,
              origin,
              confidence,
              attributes: attributesOf(attributes),
            };
          },
        );
        const bounds = sentences!.map(({ span }) => ({ span }));
        return [
          {
            id,
            textSha256: hash("sha256", text),
            reviewed,
            triplets: kept,
            mentions: mentions?.map(mentionOf),
            sentences: bounds,
          },
        ];
      }),
  };
};
