import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import type { LearningCurve } from "../../shared/assessment.ts";
import { counted, formatNumber } from "../../shared/wording.ts";
import { client } from "../core/client.ts";
import { runJob, useIsRunning } from "../core/jobs.ts";
import { Note } from "../parts/layout.tsx";
import { Section } from "../parts/section.tsx";
import { MeasureTable, points } from "./assessment-view.tsx";
import { useReports } from "./reports.ts";
import classes from "./training.module.css";

const MEASURING = "Measuring the learning curve";

async function measure(): Promise<void> {
  const curve = await runJob(MEASURING, (options) => client.training.curve(undefined, options));
  if (curve) useReports.setState({ curve });
}

export function CurveTab(): ReactNode {
  const curve = useReports((reports) => reports.curve);
  const action = (
    <Button size="xs" variant="default" loading={useIsRunning(MEASURING)} onClick={() => void measure()}>
      Measure the curve
    </Button>
  );
  return (
    <Section title="Does more reviewing still help?" actions={action}>
      <Note>
        Trains on growing shares of your decisions, and scores each on the same{" "}
        {curve ? counted(curve.heldOutSentences, "held-out sentence") : "held-out sentences"}. It takes a minute or two
        and makes no version.
      </Note>
      {curve && <Chart {...curve} />}
      {curve && (
        <MeasureTable
          heading="Trained on"
          rows={curve.points.map((point, index) => ({
            key: String(index),
            name: index === 0 ? "The starter" : counted(point.trainedSentences, "sentence"),
            measure: point,
          }))}
        />
      )}
    </Section>
  );
}

/** The plot's edges within the picture. */
const [LEFT, RIGHT, TOP, BOTTOM] = [50, 690, 12, 232];

function Chart({ points: measured }: LearningCurve): ReactNode {
  const most = Math.max(...measured.map(({ trainedSentences }) => trainedSentences));
  const x = (sentences: number): number => LEFT + ((RIGHT - LEFT) * sentences) / most;
  const y = (score: number): number => BOTTOM - (BOTTOM - TOP) * score;
  const line = (scoreOf: (point: LearningCurve["points"][number]) => number): string[] =>
    measured.map((point) => `${x(point.trainedSentences)},${y(scoreOf(point))}`);
  const band = [...line(({ intervals }) => intervals.f1[1]), ...line(({ intervals }) => intervals.f1[0]).reverse()];
  return (
    <svg className={classes.chart} viewBox="0 0 720 276" aria-label="F1 by the number of training sentences">
      {[0, 0.25, 0.5, 0.75, 1].map((score) => (
        <g key={score}>
          <line x1={LEFT} x2={RIGHT} y1={y(score)} y2={y(score)} />
          <text x={LEFT - 8} y={y(score) + 4} textAnchor="end">
            {points(score)}
          </text>
        </g>
      ))}
      <polygon points={band.join(" ")} />
      <polyline points={line(({ scores }) => scores.f1).join(" ")} />
      {measured.map(({ trainedSentences, scores }, index) => (
        <g key={index}>
          <circle cx={x(trainedSentences)} cy={y(scores.f1)} r={4} />
          <text x={x(trainedSentences)} y={BOTTOM + 18} textAnchor="middle">
            {formatNumber(trainedSentences)}
          </text>
        </g>
      ))}
      <text x={(LEFT + RIGHT) / 2} y={BOTTOM + 38} textAnchor="middle">
        Training sentences
      </text>
      <text x={4} y={(TOP + BOTTOM) / 2 + 4}>
        F1
      </text>
    </svg>
  );
}
