import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { language, setLanguage, t } from "./language.ts";
import { explain } from "./words.ts";

export interface Parent {
  children?: ComponentChildren;
}

export type Tone = "good" | "bad" | "warn" | "";

export function Logo() {
  return (
    <span class="logo">
      <svg viewBox="0 0 32 32" aria-hidden="true">
        <path d="M8 14v10h10" fill="none" stroke="#9d83ff" stroke-width="3" stroke-linejoin="round" />
        <rect x="1" y="1" width="14" height="14" rx="4" fill="#ff7a59" />
        <rect x="17" y="17" width="14" height="14" rx="4" fill="#ffc233" />
      </svg>
      Playoff
    </span>
  );
}

/** Switches the language. `onChange` must render the whole page again. */
export function LanguageButton({ onChange }: { onChange(): void }) {
  const other = language() === "zh" ? "en" : "zh";
  function change() {
    setLanguage(other);
    onChange();
  }
  return (
    <button type="button" class="quiet small" lang={other} onClick={change}>
      {t("中文", "English")}
    </button>
  );
}

interface ButtonProps extends Parent {
  kind?: string;
  label?: string;
  disabled?: boolean;
  /** Ignores the second click of a double click, which would land on what the first has put in this place. */
  once?: boolean;
  onClick(): unknown;
}

export function Button({ kind = "quiet", label, disabled, once, onClick, children }: ButtonProps) {
  const click = ({ detail }: MouseEvent) => (once && detail > 1) || onClick();
  return (
    <button type="button" class={kind} aria-label={label} disabled={disabled} onClick={click}>
      {children}
    </button>
  );
}

export function Form({ kind, onSubmit, children }: Parent & { kind?: string; onSubmit(): unknown }) {
  function submit(event: Event) {
    event.preventDefault();
    onSubmit();
  }
  return (
    <form class={kind} onSubmit={submit}>
      {children}
    </form>
  );
}

export function Card({ title, aside, children }: Parent & { title: string; aside?: ComponentChildren }) {
  return (
    <section class="card">
      <div class="card-head">
        <h2>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

export function Notice({ tone = "", children }: Parent & { tone?: Tone }) {
  return (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      {children}
    </div>
  );
}

export const Failure = ({ error }: { error: unknown }) => (error ? <Notice tone="bad">{explain(error)}</Notice> : null);

export interface FieldProps {
  label: string;
  hint?: string;
  error?: string;
  wide?: boolean;
}

interface Control {
  id: string;
  "aria-invalid": true | undefined;
  "aria-describedby": string | undefined;
}

/** Ties a label, and a hint or an error, to the control that `children` draws. */
export function Field(props: FieldProps & { children(control: Control): ComponentChildren }) {
  const { label, hint, error, wide, children } = props;
  const id = useId();
  const note = error || hint;
  return (
    <div class={wide ? "field wide" : "field"}>
      <label for={id}>{label}</label>
      {children({ id, "aria-invalid": error ? true : undefined, "aria-describedby": note ? `${id}-note` : undefined })}
      {note && (
        <small id={`${id}-note`} class={error ? "wrong" : ""}>
          {note}
        </small>
      )}
    </div>
  );
}

export interface InputProps extends FieldProps {
  value: string;
  onInput(text: string): void;
  placeholder?: string;
  inputMode?: "decimal" | "numeric" | "url";
  pattern?: string;
  list?: string;
  required?: boolean;
  disabled?: boolean;
}

export function Input({ label, hint, error, wide, onInput, ...rest }: InputProps) {
  return (
    <Field label={label} hint={hint} error={error} wide={wide}>
      {(control) => (
        <input type="text" autocomplete="off" {...control} {...rest} onInput={(e) => onInput(e.currentTarget.value)} />
      )}
    </Field>
  );
}

export interface SelectProps extends FieldProps {
  value: string;
  /** Labels by value. */
  options: Readonly<Record<string, string>>;
  onChange(value: string): void;
}

export function Select({ value, options, onChange, ...field }: SelectProps) {
  // A value that the list does not know is shown as it is, never as some other choice.
  const all = value in options ? options : { ...options, [value]: value };
  return (
    <Field {...field}>
      {(control) => (
        <select {...control} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
          {Object.entries(all).map(([option, label]) => (
            <option key={option} value={option}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
