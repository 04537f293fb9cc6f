import { STARTER } from "../../shared/extractor-version.ts";
import { paths } from "../paths.ts";
import { extractorName, pathIn } from "../project/layout.ts";

/** The file of a project's extractor version. */
export function extractorPath(folder: string, version: string): string {
  return version === STARTER ? paths.starter : pathIn(folder, "extractors", extractorName(version));
}
