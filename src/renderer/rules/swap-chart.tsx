import type { ReactNode } from "react";
import type { SwapGroup } from "../../shared/rule.ts";
import classes from "./rules.module.css";

interface SwapChartProps {
  readonly groups: readonly SwapGroup[];
  /** The scale reaches at least this far either way, so that small shifts look small. */
  readonly reach: number;
  readonly format: (shift: number) => string;
}

/** Each group's shift from the mean, with its 95% interval. */
export function SwapChart({ groups, reach, format }: SwapChartProps): ReactNode {
  const end = Math.max(reach, ...groups.flatMap(({ interval }) => interval.map(Math.abs)));
  const at = (value: number): string => `${50 + (48 * value) / end}%`;
  return (
    <table className={classes.swap} aria-label="Scores by group">
      {Array.from(
        Map.groupBy(groups, ({ dimension }) => dimension),
        ([dimension, along]) => (
          <tbody key={dimension}>
            {along.map(({ group, shift, interval: [low, high], names }) => (
              <tr key={group} title={names.join(", ") || undefined}>
                <th scope="row">{group}</th>
                <td aria-label={`from ${format(low)} to ${format(high)}`}>
                  <svg aria-hidden data-apart={low > 0 || high < 0}>
                    <line x1="50%" x2="50%" y2="100%" />
                    <line x1={at(low)} x2={at(high)} y1="50%" y2="50%" />
                    <circle cx={at(shift)} cy="50%" r={4} />
                  </svg>
                </td>
                <td>{format(shift)}</td>
              </tr>
            ))}
          </tbody>
        ),
      )}
    </table>
  );
}
