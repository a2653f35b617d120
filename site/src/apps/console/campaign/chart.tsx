import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { count, dateTime } from "../../../ui/staff/format.ts";
import { language, locale } from "../../../ui/staff/language.ts";
import { t } from "../words.ts";
import { type Hour, measures, type Step, series } from "./series.ts";

// The lines differ in dash as well as colour.
const lines = {
  plays: { stroke: "#5b34d6", fill: "#5b34d614" },
  wins: { stroke: "#0b7fb8", dash: [8, 5] },
  claims: { stroke: "#e0600f" },
  redemptions: { stroke: "#0b8a4f", dash: [2, 4] },
};
const height = 260;
const axis = { stroke: "#5f5875", grid: { stroke: "#eeebf6", width: 1 }, ticks: { show: false } };
const wholeSteps = Array.from({ length: 10 }, (_, power) => [1, 2, 5].map((n) => n * 10 ** power)).flat();

function tick(seconds: number): string {
  const date = new Date(seconds * 1000);
  return date.getHours() === 0
    ? date.toLocaleDateString(locale(), { month: "short", day: "numeric" })
    : date.toLocaleTimeString(locale(), { hour: "numeric", minute: "2-digit" });
}

export function Chart({ hours, step }: { hours: readonly Hour[]; step: Step }) {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = host.current as HTMLDivElement;
    const spans = step === "hour" ? [1, 2, 3, 6, 12, 24, 48, 168, 720] : [24, 48, 168, 720, 2160];
    const plot = new uPlot(
      {
        width: element.clientWidth,
        height,
        scales: { y: { range: (_, __, most) => [0, Math.max(4, most * 1.1)] } },
        axes: [
          { ...axis, space: 70, incrs: spans.map((n) => n * 3600), values: (_, ticks) => ticks.map(tick) },
          {
            ...axis,
            incrs: wholeSteps,
            values: (_, ticks) => ticks.map((n) => n.toLocaleString(locale(), { notation: "compact" })),
          },
        ],
        series: [
          { label: t("overview.time"), value: (_, at) => (at ? dateTime(at * 1000) : "–") },
          ...measures.map((measure) => ({
            ...lines[measure],
            label: t(`measure.${measure}`),
            width: 2,
            value: (_: uPlot, n: number | null) => (n === null ? "–" : count(n)),
          })),
        ],
      },
      series(hours, step),
      element,
    );
    const observer = new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height }));
    observer.observe(element);
    return () => {
      observer.disconnect();
      plot.destroy();
    };
  }, [JSON.stringify(hours), step, language()]);
  const label = t("overview.chartLabel");
  return <div ref={host} class="chart" role="img" aria-label={label} />;
}
