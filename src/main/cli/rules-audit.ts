import { type AuditList, AuditPlan, auditPlan, type AuditRequest } from "../../shared/rule-audit.ts";
import { writeDurably } from "../project/durable-file.ts";
import { auditHtml, auditJsonl } from "../rules/audit-report.ts";
import { startModels } from "./models.ts";
import { checkWritable, readLists, readOverrides } from "./rules-files.ts";
import { printJson, withProgress } from "./terminal.ts";

interface Options
  extends Pick<AuditRequest, "precision">, Partial<Record<"lists" | "plan" | "compare" | "html" | "raw", string>> {
  readonly rows: AuditList;
  readonly columns: AuditList;
  readonly words: number;
  readonly model: string;
  readonly seed?: number;
  readonly threads?: number;
}

export async function audit(options: Options): Promise<void> {
  const { model, compare, precision, html, raw } = options;
  await checkWritable(html, raw);
  const usual = auditPlan(options.rows, options.columns, await readLists(options.lists), options.words);
  const given = options.plan === undefined ? usual : await readOverrides(options.plan, AuditPlan, usual);
  const plan = { ...given, seed: options.seed ?? given.seed };
  using models = startModels(options.threads);
  const request = { plan, precision, models: compare === undefined ? [model] : [model, compare] };
  const result = await withProgress((job) => models.run("auditModels", request, job));
  if (html) await writeDurably(html, auditHtml(result));
  if (raw) await writeDurably(raw, auditJsonl(result));
  for (const [at, row] of plan.rows.entries()) {
    for (const [across, column] of plan.columns.entries()) {
      const [first, second] = result.models.map(({ cells }) => cells[at]![across]);
      await printJson({ row, column, ...first, compared: second, difference: result.difference?.[at]![across] });
    }
  }
}
