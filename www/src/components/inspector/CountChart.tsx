// How often a block runs, from step to step. A click on the chart goes to that step.

import type { JSX } from "preact";
import type { CountPoint } from "#core";
import type { Shown } from "../../state/engine";
import { stepCount } from "../../state/outline";
import type { Store } from "../../state/store";
import { runsText } from "../profile/columns";
import { useAnswer } from "../useAnswer";
import { goAlongWithSelection } from "./histories";

const [WIDTH, HEIGHT, MARGIN] = [256, 64, 4];

interface Props {
  store: Store;
  shown: Shown;
  block: number;
}

export function CountChart({ store, shown, block }: Props): JSX.Element | null {
  const { outline, frame } = shown;
  const all =
    useAnswer(store, (api) => (stepCount(outline) > 0 ? api.countHistory(block) : undefined), [
      outline,
      block,
    ]) ?? [];
  // An estimate from before the profile was read has another unit.
  const isEstimated = all.every((point) => point.runs === undefined || point.isEstimated);
  const runsOf = (point: CountPoint): number | undefined =>
    point.isEstimated === isEstimated ? point.runs : undefined;
  const known = all.flatMap((point) => runsOf(point) ?? []);
  if (known.length < 2) return null;

  const [least, most, width] = [Math.min(...known), Math.max(...known), WIDTH / all.length];
  const y = (runs: number): number => HEIGHT - MARGIN - (runs / (most || 1)) * (HEIGHT - 2 * MARGIN);
  const line = all.map((point, index) => {
    const [runs, previous] = [runsOf(point), all[index - 1]];
    if (runs === undefined) return "";
    const isJoined = previous && runsOf(previous) !== undefined;
    return `${isJoined ? "V" : `M${index * width} `}${y(runs)}h${width}`;
  });
  const current = all.findLast(({ step }) => step <= frame.step);
  const [low, high] = [least, most].map((runs) => runsText(runs, isEstimated));
  const range = low === high ? `${high} throughout` : `between ${low} and ${high}`;
  const harmed = shown.within ? undefined : store.profiling.findings.value;
  return (
    <section aria-label="Count across the steps">
      <h2>Its {isEstimated ? "frequency" : "count"} across the steps</h2>
      <svg
        class="chart"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={range}
      >
        {all.map((point, index) => (
          <rect
            x={index * width}
            width={width}
            height={HEIGHT}
            class={point === current ? "current" : harmed?.has(point.step) ? "harmed" : ""}
            onClick={() => goAlongWithSelection(store, point.step)}
          >
            <title>{`${point.step}. ${point.title}: ${point.runs === undefined ? "no figure" : runsText(point.runs, point.isEstimated)}`}</title>
          </rect>
        ))}
        <path d={line.join("")} />
      </svg>
      <p class="note chart-axis">
        <span>start</span> <span>{range}</span> <span>step {all.at(-1)?.step}</span>
      </p>
    </section>
  );
}
