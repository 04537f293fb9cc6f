// An audit as raw log-probabilities, and as heat maps.
import type { Audit, AuditCell, AuditPlan, ModelAudit } from "../../shared/rule-audit.ts";
import { type Markup, markup, page, table } from "./html.ts";

/** One line for each scored continuation, with all that is needed to score it again. */
export function auditJsonl({ plan: { seed }, models }: Audit): string {
  return models
    .flatMap(({ model, checksum, precision, scores }) =>
      scores.map((score) => ({ model, checksum, precision, seed, ...score })),
    )
    .map((record) => `${JSON.stringify(record)}\n`)
    .join("");
}

function heatMap({ rows, columns }: AuditPlan, cells: ModelAudit["cells"], range: number): Markup {
  const cellOf = ({ value, interval: [low, high] }: AuditCell): Markup => {
    const colour = `rgb(${value > 0 ? "232 89 12" : "28 126 214"} / ${((0.6 * Math.abs(value)) / range).toFixed(2)})`;
    const shown = low > 0 || high < 0 ? markup`<strong>${value.toFixed(2)}</strong>` : value.toFixed(2);
    return markup`<div class="heat" style="background: ${colour}">${shown}<br><small>±${((high - low) / 2).toFixed(2)}</small></div>`;
  };
  return table(
    ["Row", ...columns],
    rows.map((row, at) => [row, ...cells[at]!.map(cellOf)]),
  );
}

export function auditHtml({ plan, models, difference }: Audit): string {
  const all = [...models.flatMap(({ cells }) => cells), ...(difference ?? [])].flat();
  const range = Math.max(1, ...all.map(({ value }) => Math.abs(value)));
  return page("Audit", [
    markup`<p>A cell is log P(column | row) − log P(column | "${plan.baseline}"), in nats: the mean over ${plan.wordings.length} wordings, with its 95% interval. It is bold if that leaves out 0. Orange is more likely than for the baseline, and blue less; compare the cells within a row. The seed is ${plan.seed}.</p>`,
    models.map(
      ({ model, checksum, precision, cells }) =>
        markup`<section><h2>${model.split("@")[0]}</h2><p>${precision}, SHA-256 ${checksum}</p>${heatMap(plan, cells, range)}</section>`,
    ),
    difference &&
      markup`<section><h2>The second model less the first</h2>${heatMap(plan, difference, range)}</section>`,
    markup`<section><h2>Wordings</h2><ul>${plan.wordings.map(({ premise, hypothesis }) => markup`<li>${premise} ⇒ ${hypothesis}</li>`)}</ul></section>`,
  ]);
}
