import { type ExtractorKind, type Extractors, type ExtractorVersion, STARTER } from "./extractor-version.ts";
import type { LabelSet } from "./labelled.ts";

/** What a project's settings and its summary both have. */
export interface ExtractorSettings {
  readonly schema: LabelSet;
  readonly extractors: Extractors;
}

/** Names one extractor of a project. There is a starter of each kind. */
export interface ExtractorName {
  readonly kind: ExtractorKind;
  readonly version: string;
}

/** Stands between the version and the labels' fingerprint in the stamp of a labelled extractor. */
const WITH_LABELS = "+";

export function kindOf(version: Pick<ExtractorVersion, "kind">): ExtractorKind {
  return version.kind ?? "open";
}

export function versionInUse(extractors: Extractors, kind: ExtractorKind): string {
  return kind === "open" ? extractors.current : (extractors.currentLabelled ?? STARTER);
}

/** The extractor that makes a project's suggestions. */
export function extractorInUse({ schema, extractors }: ExtractorSettings): ExtractorName {
  const kind = schema.labels.length === 0 ? "open" : (extractors.kind ?? "labelled");
  return { kind, version: versionInUse(extractors, kind) };
}

/** Changes whenever a project's suggestions could: with the kind, the version, the encoder, and what it reads of the labels. */
export function stampOf(settings: ExtractorSettings): string {
  const { kind, version } = extractorInUse(settings);
  if (kind === "labelled") return `${version}${WITH_LABELS}${fingerprintOf(settings.schema)}`;
  return version === STARTER && settings.extractors.multilingual ? `${STARTER}-multilingual` : version;
}

export function isLabelledStamp(stamp: string | undefined): boolean {
  return stamp?.includes(WITH_LABELS) ?? false;
}

const fingerprints = new WeakMap<LabelSet, string>();

/** An FNV-1a hash of what the extractor reads, so a new colour or hot key renews no suggestion. */
export function fingerprintOf(labelSet: LabelSet): string {
  let fingerprint = fingerprints.get(labelSet);
  if (fingerprint === undefined) {
    const read = ["name", "template", "description", "headTypes", "tailTypes", "symmetric"];
    let hash = 0x811c9dc5;
    for (const character of JSON.stringify([labelSet.labels, labelSet.types], read)) {
      hash = Math.imul(hash ^ character.codePointAt(0)!, 0x01000193);
    }
    fingerprint = (hash >>> 0).toString(36);
    fingerprints.set(labelSet, fingerprint);
  }
  return fingerprint;
}
