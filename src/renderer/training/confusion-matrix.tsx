import type { ReactNode } from "react";
import { confusionOf, type Finding } from "../../shared/assessment.ts";
import { Note, SectionTitle } from "../parts/layout.tsx";
import { FindingList } from "./finding-list.tsx";
import { useReports } from "./reports.ts";
import classes from "./training.module.css";

/** The columns after the labels' own. */
const OTHER_COLUMNS = { bounds: "Other bounds", direction: "Reversed", missed: "Nothing" } as const;

interface MatrixProps {
  readonly labels: readonly string[];
  readonly findings: readonly Finding[];
}

/** What the extractor found for each accepted label. A cell lists its sentences. */
export function ConfusionMatrix({ labels, findings }: MatrixProps): ReactNode {
  const chosen = useReports((reports) => reports.cell);
  const confusion = confusionOf(findings);
  const columnOf = (kind: string, label: string | null): string => (kind in OTHER_COLUMNS ? kind : `=${label}`);
  const cells = new Map(
    confusion.map((cell) => [JSON.stringify([cell.accepted, columnOf(cell.kind, cell.found)]), cell]),
  );
  const used = labels.filter((label) => confusion.some(({ accepted, found }) => label === accepted || label === found));
  const columns = [...used.map((label) => [`=${label}`, label] as const), ...Object.entries(OTHER_COLUMNS)];
  const most = Math.max(...confusion.map((cell) => cell.findings.length));
  const listed = chosen === undefined ? undefined : cells.get(chosen);

  function cellAt(accepted: string | null, [column, title]: (typeof columns)[number]): ReactNode {
    const key = JSON.stringify([accepted, column]);
    const cell = cells.get(key);
    if (!cell) return <td key={key} aria-label="0" />;
    const count = cell.findings.length;
    const ink = cell.kind === "right" ? "var(--good)" : "var(--bad)";
    return (
      <td key={key} style={{ background: `color-mix(in srgb, ${ink} ${8 + (24 * count) / most}%, transparent)` }}>
        <button
          type="button"
          aria-label={`${accepted ?? "Nothing"} found as ${title}: ${count}`}
          aria-pressed={key === chosen}
          onClick={() => useReports.setState({ cell: key })}
        >
          {count}
        </button>
      </td>
    );
  }

  return (
    <>
      <SectionTitle>Confusion matrix</SectionTitle>
      <Note>
        Rows are what you accepted, and columns what the extractor found. Click a number to see its sentences.
      </Note>
      <div className={classes.matrix}>
        <table aria-label="Confusion matrix">
          <thead>
            <tr>
              <th scope="col">Accepted</th>
              {columns.map(([column, title]) => (
                <th key={column} scope="col">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {[...used, null].map((accepted) => (
              <tr key={accepted ?? ""}>
                <th scope="row">{accepted ?? "Nothing"}</th>
                {columns.map((column) => cellAt(accepted, column))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {listed && <FindingList key={chosen} label="Sentences of the cell" findings={listed.findings} reveals />}
    </>
  );
}
