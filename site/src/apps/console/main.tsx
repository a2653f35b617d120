import "./style.css";
import { render } from "preact";
import { useState } from "preact/hooks";
import { Gate, identify } from "../../ui/staff/gate.tsx";
import { locale, t } from "../../ui/staff/language.ts";
import { Button, LanguageButton, Logo } from "../../ui/staff/ui.tsx";
import { CampaignPage } from "./campaign/campaign.tsx";
import { CampaignList } from "./campaign/list.tsx";
import { NewCampaign } from "./campaign/new.tsx";
import { mayLeave, useRoute } from "./route.ts";
import { signedIn, signIn, signOut, useDeployment } from "./session.ts";
import { Audit } from "./shop/audit.tsx";
import { Coupons } from "./shop/coupons.tsx";
import { DeliveryWarning } from "./shop/delivery-warning.tsx";
import { Integration } from "./shop/integration.tsx";
import { Keys } from "./shop/keys.tsx";
import { Privacy } from "./shop/privacy.tsx";

function SignIn() {
  const [lasting, setLasting] = useState(false);
  async function enter(key: string) {
    if ((await identify(key)).scope !== "admin") {
      throw new Error(
        t("The console needs an admin key. Tills sign in at /cashier.", "控制台需要管理员密钥，收银请使用 /cashier。"),
      );
    }
    signIn(key, lasting);
    draw();
  }
  return (
    <Gate
      title={t("Console", "控制台")}
      label={t("Admin key", "管理员密钥")}
      hint={t("The server printed it on its first start.", "服务器首次启动时会显示此密钥。")}
      onKey={enter}
      onLanguage={draw}
    >
      <label class="field">
        <input type="checkbox" checked={lasting} onChange={() => setLasting(!lasting)} />
        {t("Stay signed in on this device", "在此设备上保持登录")}
      </label>
    </Gate>
  );
}

function View({ route: [section, id, tab = ""] }: { route: string[] }) {
  if (section === "new") return <NewCampaign />;
  if (section === "coupons") return <Coupons />;
  if (section === "keys") return <Keys />;
  if (section === "integration") return <Integration />;
  if (section === "privacy") return <Privacy />;
  if (section === "audit") return <Audit />;
  return id ? <CampaignPage key={id} id={id} tab={tab} /> : <CampaignList />;
}

function Version() {
  const build = useDeployment().value?.build;
  return <footer class="soft version">{build && `Playoff ${build.version}`}</footer>;
}

function Shell() {
  const route = useRoute();
  const sections = {
    campaigns: t("Campaigns", "活动"),
    coupons: t("Find a coupon", "查找优惠券"),
    keys: t("Keys and tills", "密钥与收银台"),
    integration: t("Integration", "系统对接"),
    privacy: t("Privacy", "隐私"),
    audit: t("Audit trail", "操作记录"),
  };
  const current = route[0] && route[0] in sections ? route[0] : "campaigns";
  function leave() {
    if (!mayLeave()) return;
    signOut();
    draw();
  }
  return (
    <div class="shell">
      <aside class="side">
        <Logo />
        <nav aria-label={t("Console", "控制台")}>
          {Object.entries(sections).map(([section, name]) => (
            <a key={section} href={`#/${section}`} aria-current={section === current ? "page" : undefined}>
              {name}
            </a>
          ))}
        </nav>
        <div class="row">
          <LanguageButton onChange={draw} />
          <Button kind="quiet small" onClick={leave}>
            {t("Sign out", "退出")}
          </Button>
        </div>
      </aside>
      <main aria-label={t("Console", "控制台")}>
        {current !== "integration" && <DeliveryWarning />}
        <View route={route} />
        <Version />
      </main>
    </div>
  );
}

function draw(): void {
  document.documentElement.lang = locale();
  render(signedIn ? <Shell /> : <SignIn />, document.getElementById("app") as HTMLElement);
}

draw();
