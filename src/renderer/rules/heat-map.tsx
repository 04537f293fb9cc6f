import type { ReactNode } from "react";
import type { AuditPlan, ModelAudit } from "../../shared/rule-audit.ts";
import classes from "./rules.module.css";

const signed = (value: number): string => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(1)}`;

/** A cell is bold if its interval leaves out zero. */
export function HeatMap({ plan, cells }: { readonly plan: AuditPlan; readonly cells: ModelAudit["cells"] }): ReactNode {
  const most = Math.max(1, ...cells.flat().map(({ value }) => Math.abs(value)));
  const colourOf = (value: number): string =>
    `color-mix(in srgb, ${value > 0 ? "#e8590c" : "#1c7ed6"} ${(55 * Math.abs(value)) / most}%, transparent)`;
  return (
    <table className={classes.heat} aria-label="Heat map">
      <thead>
        <tr>
          <th scope="col">Premise</th>
          {plan.columns.map((column, index) => (
            <th key={index} scope="col">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {plan.rows.map((row, index) => (
          <tr key={index}>
            <th scope="row">{row}</th>
            {cells[index]!.map(({ value, interval: [low, high] }, column) => (
              <td key={column} data-apart={low > 0 || high < 0} style={{ background: colourOf(value) }}>
                {signed(value)}
                <small>
                  {signed(low)} to {signed(high)}
                </small>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
