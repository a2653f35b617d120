import "./style.css";
import { render } from "preact";
import { useMemo } from "preact/hooks";
import { createClient } from "../../api/client.ts";
import { Gate, type Identity, identify } from "../../ui/staff/gate.tsx";
import { locale, setLanguage, t } from "../../ui/staff/language.ts";
import { recall, remember } from "../../ui/staff/saved.ts";
import { Button, LanguageButton } from "../../ui/staff/ui.tsx";
import { Counter } from "./counter.tsx";
import { Till } from "./till.ts";

interface Setup extends Identity {
  readonly key: string;
}

let setup = recall<Setup>("cashier.key");

function use(next: Setup | undefined): void {
  setup = next;
  remember("cashier.key", next);
  draw();
}

async function signIn(key: string): Promise<void> {
  const identity = await identify(key);
  // A till keeps its key on a device that many people handle.
  if (identity.scope === "admin") {
    throw new Error(
      t(
        "Do not put an admin key on a till. Make a cashier key in the console.",
        "请勿在收银台使用管理员密钥，请在控制台创建收银密钥。",
      ),
    );
  }
  use({ ...identity, key });
}

function Page({ setup: { key, name, location } }: { setup: Setup }) {
  const till = useMemo(() => new Till(createClient({ key }), location ?? ""), []);
  function signOut() {
    if (confirm(t("Sign out? This till will need its key again.", "确定退出？再次使用需要重新输入密钥。")))
      use(undefined);
  }
  return (
    <div class="till">
      <header class="card-head">
        <h1>{location || name}</h1>
        <div class="row">
          <LanguageButton onChange={draw} />
          <Button kind="quiet small" onClick={signOut}>
            {t("Sign out", "退出")}
          </Button>
        </div>
      </header>
      <Counter till={till} />
    </div>
  );
}

function draw(error?: unknown): void {
  document.documentElement.lang = locale();
  document.title = t("Playoff cashier", "Playoff 收银核销");
  const gate = (
    <Gate
      title={t("Set up this till", "设置收银台")}
      label={t("Cashier key", "收银密钥")}
      hint={t("Or scan the set-up QR code from the console.", "也可以扫描控制台中的设置二维码。")}
      error={error}
      onKey={signIn}
      onLanguage={draw}
    />
  );
  render(setup ? <Page key={setup.key} setup={setup} /> : gate, document.getElementById("app") as HTMLElement);
}

function refuse(error: unknown): void {
  setup = undefined;
  draw(error);
}

/** A set-up link carries its key after the #, which no server or proxy sees. It is taken off the address at once. */
function start(): void {
  const link = new URLSearchParams(location.hash.slice(1));
  const [key, language] = [link.get("key"), link.get("language")];
  history.replaceState(null, "", location.pathname);
  if (language === "en" || language === "zh") setLanguage(language);
  if (key) signIn(key).catch(refuse);
  else draw();
}

/** Another tab may have signed out, or taken a new key. */
function followOtherTabs(): void {
  const saved = recall<Setup>("cashier.key");
  if (saved?.key === setup?.key) return;
  setup = saved;
  draw();
}

addEventListener("hashchange", start);
addEventListener("storage", followOtherTabs);
start();
