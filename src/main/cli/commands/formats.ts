import { type Command, InvalidArgumentError, Option } from "commander";
import { EXPORT_FORMATS, IMPORT_FORMATS, keysOf, OFFSET_UNITS } from "../../../shared/formats.ts";
import { lazily, numberFrom } from "./declare.ts";

export function addImport(program: Command): void {
  program
    .command("import <project> <files...>")
    .description("add text or annotations from files and folders to a project, which is created if need be")
    .addOption(new Option("--format <format>", "of the files (default: detected)").choices(keysOf(IMPORT_FORMATS)))
    .option("--text-column <name>", "the column or field of a table that holds the text")
    .addOption(
      new Option("--offsets <unit>", "what a doccano file counts (default: utf-16)").choices(keysOf(OFFSET_UNITS)),
    )
    .option("--reviewed", "mark the sentences as reviewed, unless their document has suggestions")
    .option("--no-reviewed", "mark no sentence as reviewed (default: as the format says)")
    .option("--skip-faulty", "leave out and report what cannot be read, instead of importing nothing")
    .option("--dry-run", "only show what the files hold")
    .action(lazily(() => import("../import.ts"), "importFiles"));
}

function parseShares(text: string): [number, number, number] {
  const shares = text.split(/[/,:]/).map((share) => (share.trim() ? Number(share) : NaN));
  const [train = 0, dev = 0, test = 0] = shares.length === 2 ? shares.toSpliced(1, 0, 0) : shares;
  const isValid =
    shares.length <= 3 && shares.every((share) => share >= 0 && share < Infinity) && train > 0 && dev + test > 0;
  if (isValid) return [train, dev, test];
  throw new InvalidArgumentError("Expected the shares of train, dev and test, such as 80/10/10, or of train and test.");
}

export function addExport(program: Command): void {
  program
    .command("export <project>")
    .description("write a project's documents and accepted triplets to a file or folder")
    .addOption(new Option("--format <format>", "of the export").choices(keysOf(EXPORT_FORMATS)).default("jsonl"))
    .requiredOption("--out <path>", "the file or folder to write, or - for standard output")
    .option("--replace", "replace it if it exists")
    .option("--dry-run", "only say what the export would hold and lose")
    .option("--licence <id>", "for the card of a Hugging Face dataset, such as cc-by-4.0")
    .optionsGroup("Which triplets:")
    .addOption(new Option("--all", "suggested and rejected ones too").conflicts("status"))
    .addOption(
      new Option("--status <status...>", "those with such a status").choices(["suggested", "accepted", "rejected"]),
    )
    .option("--examples", "the kept synthetic examples too, marked as such")
    .optionsGroup("Filters:")
    .option("--reviewed", "reviewed sentences")
    .option("--text <words>", "sentences that contain these words")
    .option("--document <name>", "one document, by its name or id")
    .option("--metadata <key[=value]>", "documents with this metadata")
    .option("--label <name>", "triplets of this label, and their sentences")
    .addOption(
      new Option("--origin <origin...>", "triplets of such an origin, and their sentences").choices([
        "model",
        "person",
        "rule",
        "synthetic",
        "import",
      ]),
    )
    .option(
      "--min-confidence <p>",
      "triplets with at least this confidence, and their sentences",
      numberFrom(0, 1, "number"),
    )
    .optionsGroup("Splits:")
    .option("--split <shares>", "write a folder with train, dev and test, such as 80/10/10", parseShares)
    .option("--split-by <key>", "keep documents together that have the same value under this key of their metadata")
    .option("--seed <n>", "of the split", numberFrom(0, Number.MAX_SAFE_INTEGER, "whole number"), 1)
    .option("--drop-repeats", "leave out of dev and test the sentences that an earlier split has too")
    .action(lazily(() => import("../export.ts"), "exportProject"));
}
