import type { MentionKey, MergeProposal } from "../../shared/contract/entities.ts";
import { type Phrase, phraseAt, spansKey } from "../../shared/phrase.ts";
import type { Span } from "../../shared/span.ts";
import { counted } from "../../shared/wording.ts";
import { hotkeyChord } from "../commands/hotkeys.ts";
import { client } from "../core/client.ts";
import { showHint } from "../core/notices.ts";
import { currentSchema, shown } from "../core/project.ts";
import { type Choice, choose } from "../parts/chooser.tsx";
import { type AttributeHolder, chooseAttribute } from "./choices.ts";
import { edit, firstWord, focusedTriplet, sentence, showFocus, useEditor, visibleTriplets } from "./editor.ts";
import { type ListedMention, listedMentions, mentionAt } from "./sentence-contents.ts";
import { hull, moveSelection, overlaps, selectedSpans, selectionOf, wordsOf } from "./word-spans.ts";

export function visibleMentions(): ListedMention[] {
  return listedMentions(sentence(), visibleTriplets(), useEditor.getState().draft !== undefined);
}

export function selectSpans(spans: readonly Span[]): void {
  useEditor.setState({ selection: selectionOf(wordsOf(sentence()), spans) });
}

export function selectedPhrase(): Phrase {
  return phraseAt(sentence(), selectedSpans(useEditor.getState().selection!));
}

function selectedMention(): ListedMention | undefined {
  const key = useEditor.getState().selection && spansKey(selectedPhrase().spans);
  return visibleMentions().find(({ spans }) => spansKey(spans) === key);
}

/** Runs a command on the selected words, or else on the head or tail that is being adjusted. */
export function withMention(command: (mention: Phrase) => unknown): unknown {
  const { selection, part } = useEditor.getState();
  const mention = selection ? selectedPhrase() : focusedTriplet()?.[part === "relation" ? "head" : part];
  return mention?.spans.length ? command(mention) : showHint("Select words first: press V, or drag over them.");
}

function moveBy(step: 1 | -1, extend: boolean): void {
  useEditor.setState(({ selection }) => ({ selection: moveSelection(wordsOf(sentence()), selection!, step, extend) }));
}

function stepMention(step: 1 | -1): void {
  const mentions = visibleMentions();
  const key = spansKey(selectedMention()?.spans ?? []);
  const index = mentions.findIndex(({ spans }) => spansKey(spans) === key);
  const next = mentions.at((Math.max(index, step > 0 ? -1 : 0) + step) % mentions.length);
  if (next) selectSpans(next.spans);
  else showHint("This sentence has no mentions yet.");
}

export function setMentionType({ spans }: Phrase, type: string | null): Promise<void> {
  return edit({ kind: "put-mention", spans, type });
}

export function mentionAttributes({ spans }: Phrase): AttributeHolder {
  return {
    target: "mention",
    values: mentionAt(sentence(), spans)?.attributes,
    set: (name, value) => edit({ kind: "put-mention", spans, attribute: { name, value } }),
  };
}

function chooseType(mention: Phrase): void {
  const schema = currentSchema();
  const types = schema.types.map(({ name }) => ({
    name,
    chord: hotkeyChord(schema, "types", name),
    onChoose: () => setMentionType(mention, name),
  }));
  choose({
    title: `Entity type of “${mention.text}”`,
    choices: [...types, { name: "No type", onChoose: () => setMentionType(mention, null) }],
    create: { noun: "type", onCreate: (name) => setMentionType(mention, name) },
  });
}

/** Gives the selected words to a mention that overlaps them, with its type, its entity and its triplets. */
function moveMention(): unknown {
  const to = selectedPhrase().spans;
  const choices = visibleMentions()
    .filter(({ spans, term }) => !term && overlaps(hull(spans), hull(to)) && spansKey(spans) !== spansKey(to))
    .map(({ text, spans }) => ({ name: text, onChoose: () => edit({ kind: "move-mention", spans, to }) }));
  if (choices.length === 1) return choices[0]!.onChoose();
  return choose({ title: "Which mention?", empty: "No other mention overlaps these words.", choices });
}

type Link = Parameters<typeof client.entities.link>[0];

async function link(input: Link): Promise<void> {
  await shown(client.entities.link(input));
  await showFocus(undefined);
}

export function acceptProposal({ mentions, entity }: MergeProposal): Promise<void> {
  return link({ mentions, entity: entity?.id });
}

export function namesIn({ mentions }: MergeProposal): string {
  return [...new Set(mentions.map(({ text }) => text))].join(", ");
}

async function chooseProposal(): Promise<void> {
  const proposals = await client.entities.proposals({ sentence: sentence().key });
  choose({
    title: "Merge into one entity",
    empty: "No names in this document look like variants of each other.",
    choices: proposals.map((proposal) => ({ name: namesIn(proposal), onChoose: () => acceptProposal(proposal) })),
  });
}

async function chooseEntity({ text, spans }: Phrase): Promise<void> {
  const mention: MentionKey = { sentence: sentence().key, spans };
  const isLinked = mentionAt(sentence(), spans)?.entity !== undefined;
  const antecedents = (await client.entities.antecedents(mention)).map((earlier): Choice => ({
    name: earlier.entity?.name ?? earlier.text,
    detail: "earlier in this document",
    onChoose: () =>
      link(earlier.entity ? { mentions: [mention], entity: earlier.entity.id } : { mentions: [earlier, mention] }),
  }));
  const unlink = { name: "No entity", onChoose: () => shown(client.entities.unlink({ mentions: [mention] })) };
  choose({
    title: `Entity of “${text}”`,
    choices: [
      ...antecedents,
      { name: "A new entity", onChoose: () => link({ mentions: [mention] }) },
      ...(isLinked ? [unlink] : []),
    ],
    search: async (name) =>
      (await client.entities.list({ name, offset: 0, limit: 20 })).items.map((entity) => ({
        name: entity.name,
        detail: [entity.externalId, counted(entity.mentions, "mention")].filter(Boolean).join(" · "),
        onChoose: () => link({ mentions: [mention], entity: entity.id }),
      })),
  });
}

export const mentionCommands = {
  "select-words"(): void {
    const spans = focusedTriplet()?.[useEditor.getState().part]?.spans;
    const isHere = spans?.length && spans[0]![0] >= sentence().start;
    if (isHere) selectSpans(spans);
    else useEditor.setState({ selection: firstWord(sentence()) });
  },
  "word-left": () => moveBy(-1, false),
  "word-right": () => moveBy(1, false),
  "extend-left": () => moveBy(-1, true),
  "extend-right": () => moveBy(1, true),
  "add-piece"(): void {
    useEditor.setState(({ selection }) => ({ selection: { ...selection!, kept: selectedSpans(selection!) } }));
    moveBy(1, false);
  },
  "next-mention": () => stepMention(1),
  "previous-mention": () => stepMention(-1),

  "mention-type": () => withMention(chooseType),
  "link-entity": () => withMention(chooseEntity),
  "merge-names": chooseProposal,
  "mention-attribute": () => withMention((mention) => chooseAttribute(mentionAttributes(mention))),
  "move-mention": moveMention,
  "accept-mention"(): Promise<void> {
    const { spans } = selectedPhrase();
    const { type, externalId } = selectedMention()?.term ?? {};
    if (externalId === undefined) return edit({ kind: "put-mention", spans, type });
    return link({ mentions: [{ sentence: sentence().key, spans }], type, externalId });
  },
  "remove-mention"(): unknown {
    const { spans, stored, term } = selectedMention() ?? {};
    if (!spans || !(stored ?? term)) return showHint("These words are no mention of their own.");
    return edit({ kind: stored?.status === "accepted" ? "remove-mention" : "reject-mention", spans });
  },
};
