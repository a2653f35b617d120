// Pieces that many of the console's views share.
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { qrAddress } from "../../ui/qr.ts";
import { type Loaded, type Pages, useAction } from "../../ui/staff/hooks.ts";
import { t } from "../../ui/staff/language.ts";
import { Button, Failure, type Parent, type Tone } from "../../ui/staff/ui.tsx";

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
          {data.error ? <Button onClick={data.reload}>{t("Try again", "重试")}</Button> : t("Loading…", "加载中…")}
        </p>
      )}
    </>
  );
}

export type Column<T> = readonly [heading: string, cell: (row: T) => ComponentChildren];

interface TableProps<T> {
  label: string;
  columns: readonly Column<T>[];
  empty?: string;
}

export function Table<T>({ label, columns, rows, empty }: TableProps<T> & { rows: readonly T[] }) {
  if (rows.length === 0) return <p class="empty">{empty ?? t("Nothing yet.", "暂无内容。")}</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard.
    <section class="scroll" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map(([heading]) => (
              <th key={heading} scope="col">
                {heading || <span class="unseen">{t("Actions", "操作")}</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {columns.map(([heading, cell]) => (
                <td key={heading}>{cell(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function PagedTable<T>({ pages, ...table }: TableProps<T> & { pages: Pages<T> }) {
  return (
    <>
      <Await data={pages}>{(rows) => <Table {...table} rows={rows} />}</Await>
      {pages.more && <Button onClick={pages.more}>{t("Show more", "显示更多")}</Button>}
    </>
  );
}

type Fact = readonly [name: string, value: ComponentChildren, note?: string];

/** Names and values, as a list or as a row of large figures. A fact without a value is left out. */
export function Facts({ kind = "facts", facts }: { kind?: "facts" | "figures"; facts: readonly Fact[] }) {
  return (
    <dl class={kind}>
      {facts
        .filter(([, value]) => value)
        .map(([name, value, note]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              {value}
              {note && <small>{note}</small>}
            </dd>
          </div>
        ))}
    </dl>
  );
}

export function Copyable({ text, name }: { text: string; name: string }) {
  const [copied, setCopied] = useState("");
  const action = useAction();
  const source = useRef<HTMLElement>(null);
  async function copy() {
    if (source.current) getSelection()?.selectAllChildren(source.current);
    if (!isSecureContext) throw new Error(t("Copy the selected text by hand.", "请手动复制选中的文字。"));
    await navigator.clipboard.writeText(text);
    setCopied(text);
  }
  const label = copied === text ? t("Copied", "已复制") : t("Copy", "复制");
  return (
    <>
      <div class="copyable">
        <code ref={source}>{text}</code>
        <Button kind="quiet small" label={`${label}: ${name}`} onClick={() => action.run(copy)}>
          {label}
        </Button>
      </div>
      <Failure error={action.error} />
    </>
  );
}

export const Qr = ({ text, alt }: { text: string; alt: string }) => <img class="qr" src={qrAddress(text)} alt={alt} />;

interface FileButtonProps extends Parent {
  accept: string;
  multiple?: boolean;
  disabled?: boolean;
  id?: string;
  onFiles(first: File, all: File[]): unknown;
}

export function FileButton({ accept, multiple, disabled, id, onFiles, children }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  function chosen({ currentTarget }: { currentTarget: HTMLInputElement }) {
    const files = [...(currentTarget.files ?? [])];
    // Without this, choosing the same file again would raise no event.
    currentTarget.value = "";
    if (files[0]) onFiles(files[0], files);
  }
  return (
    <>
      <Button disabled={disabled} onClick={() => input.current?.click()}>
        {children}
      </Button>
      <input ref={input} id={id} type="file" hidden accept={accept} multiple={multiple} onChange={chosen} />
    </>
  );
}

export function download(name: string, parts: BlobPart[], type: string): void {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
