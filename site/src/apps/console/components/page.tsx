import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Loaded } from "../../../ui/staff/hooks.ts";
import { Button, Failure, type Parent, type Tone } from "../../../ui/staff/ui.tsx";
import { t } from "../words.ts";

export function PageHead({ title, badge, children }: Parent & { title: string; badge?: ComponentChildren }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  useEffect(() => {
    document.title = `${title} · Playoff`;
  }, [title]);
  return (
    <div class="page-head">
      <div class="row">
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        {badge}
      </div>
      <div class="row">{children}</div>
    </div>
  );
}

export const Badge = ({ tone = "", children }: Parent & { tone?: Tone }) => (
  <span class={`badge ${tone}`}>{children}</span>
);

/** Shows what has loaded, or that it is loading, or why it failed. */
export function Await<T>({ data, children }: { data: Loaded<T>; children(value: T): ComponentChildren }) {
  return (
    <>
      <Failure error={data.error} />
      {data.value !== undefined && children(data.value)}
      {data.value === undefined && (
        <p class="empty" aria-busy={!data.error}>
          {data.error ? <Button onClick={data.reload}>{t("common.tryAgain")}</Button> : t("common.loading")}
        </p>
      )}
    </>
  );
}
