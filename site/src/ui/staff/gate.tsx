// Signing in with a key, for the console and the till.
import { useState } from "preact/hooks";
import { createClient, Problem } from "../../api/client.ts";
import { useAction } from "./hooks.ts";
import { t } from "./language.ts";
import { Failure, Field, Form, LanguageButton, Logo, type Parent } from "./ui.tsx";

export interface Identity {
  readonly name: string;
  readonly scope: "admin" | "checkout" | "cashier" | "metrics";
  readonly location?: string;
}

/** Asks the server whose key this is. */
export async function identify(key: string): Promise<Identity> {
  // A header cannot carry other characters, so such a key could not even be sent.
  if (!/^[ -~]+$/.test(key)) throw new Error(t("That is not a key.", "这不是有效的密钥。"));
  const identity = await createClient({ key }).get<Identity | null>("/checkout/key");
  if (typeof identity?.scope !== "string") throw new Problem("offline", 0, "The reply did not come from Playoff.");
  return identity;
}

interface GateProps extends Parent {
  title: string;
  label: string;
  hint: string;
  /** Why the gate is shown, when a key was refused earlier. */
  error?: unknown;
  onKey(key: string): Promise<void>;
  onLanguage(): void;
}

/** The page that asks for a key. */
export function Gate({ title, label, hint, error, onKey, onLanguage, children }: GateProps) {
  const [key, setKey] = useState("");
  const action = useAction();
  const failure = action.error ?? error;
  return (
    <main class="gate">
      <div class="card-head">
        <Logo />
        <LanguageButton onChange={onLanguage} />
      </div>
      <Form kind="card" onSubmit={() => action.run(() => onKey(key.trim()))}>
        <h1>{title}</h1>
        <Field label={label} hint={hint}>
          {(control) => (
            <input {...control} type="password" required value={key} onInput={(e) => setKey(e.currentTarget.value)} />
          )}
        </Field>
        {children}
        <Failure error={failure} />
        <button type="submit" aria-busy={action.busy}>
          {t("Sign in", "登录")}
        </button>
      </Form>
    </main>
  );
}
