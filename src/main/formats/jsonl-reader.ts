import { documentOf } from "./jsonl-document.ts";
import { DocumentRecord } from "./jsonl-record.ts";
import { readJsonRecords } from "./json-records.ts";
import { type Reader, RecordFault } from "./reading.ts";

/** An export of offsets has the hash of each text in its place. */
const StoredRecord = DocumentRecord.extend({ text: DocumentRecord.shape.text.optional() });

export const read: Reader = (reading) =>
  readJsonRecords(reading, StoredRecord, (record, extra) => ({
    async finish(namer, signal) {
      const { textSha256 } = record;
      const found =
        record.text === undefined && textSha256
          ? await reading.findText?.(textSha256, record.id ?? undefined)
          : undefined;
      const text = record.text ?? found?.text;
      if (text === undefined) {
        const missing = "it has offsets without text, and the project does not have that text. Import the text first.";
        throw new RecordFault(textSha256 ? missing : "text: expected string, received undefined.");
      }
      // Fields of the user's own are metadata too.
      const metadata = { ...extra, ...record.metadata };
      reading.onColumns?.(["text", ...Object.keys(extra).filter((key) => typeof extra[key] === "string")], "text");
      return documentOf(found?.name ?? record.id ?? namer.next(text), { ...record, text, metadata }, signal);
    },
  }));
