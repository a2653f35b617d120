import { languages } from "../../../i18n/languages.ts";
import { named, sentences } from "../../../ui/staff/language.ts";
import { Card } from "../../../ui/staff/ui.tsx";
import { gameKinds } from "../games.ts";
import { t } from "../words.ts";
import { Brand, Texts } from "./brand.tsx";
import { read, write } from "./draft.ts";
import { Address, Choice, DateTime, Decimal, Integer, Lines, Text, Toggle, useEditing } from "./fields.tsx";
import { Stages } from "./stages.tsx";

const zones = (Intl as unknown as { supportedValuesOf(key: string): string[] }).supportedValuesOf("timeZone");
const zoneList = (
  <datalist id="zones">
    {zones.map((zone) => (
      <option key={zone} value={zone} />
    ))}
  </datalist>
);

function Basics({ fresh }: { fresh: boolean }) {
  return (
    <Card title={t("editor.basics")}>
      <div class="fields">
        <Text path="title" label={t("editor.title")} wide />
        <Text path="id" label={t("editor.campaignId")} hint={t("editor.idHint")} disabled={!fresh} />
        <Text path="currency" label={t("editor.currency")} placeholder="USD" />
        <Decimal
          path="budget"
          label={t("editor.budgetLabel")}
          placeholder={t("editor.none")}
          hint={t("editor.budgetHint")}
        />
        <DateTime path="starts" label={t("editor.starts")} hint={t("editor.emptyAtOnce")} />
        <DateTime path="ends" label={t("editor.ends")} hint={t("editor.endsHint")} />
        <Text path="timezone" label={t("editor.timeZone")} list="zones" />
        <Choice
          path="language"
          label={t("editor.pageLanguage")}
          options={{
            "": t("editor.shoppers"),
            ...Object.fromEntries(languages.map(({ tag, name }) => [tag, name])),
          }}
        />
        {fresh && <Toggle path="paused" label={t("editor.startPaused")} />}
        <Toggle path="listed" label={t("editor.listed")} />
      </div>
      {zoneList}
    </Card>
  );
}

function Terms() {
  return (
    <Card title={t("editor.couponTerms")}>
      <div class="fields">
        <Decimal path="coupon.min_order" label={t("editor.minimumOrder")} placeholder={t("editor.none")} />
        <Decimal path="coupon.max_discount" label={t("editor.largestDiscount")} placeholder={t("editor.none")} />
        <Text path="coupon.valid_for" label={t("editor.validFor")} hint={t("editor.validForHint")} />
        <DateTime path="coupon.valid_until" label={t("editor.validUntil")} hint={t("editor.validUntilHint")} />
        <Text path="coupon.hold_for" label={t("editor.holdFor")} placeholder="15m" />
        <Address path="coupon.use_url" label={t("editor.useLink")} hint={t("editor.useLinkHint")} />
      </div>
    </Card>
  );
}

function Limits() {
  return (
    <Card title={t("editor.limits")}>
      <div class="fields">
        <Integer path="limits.plays_per_day" label={t("editor.playsPlayerDay")} placeholder="3" />
        <Integer path="limits.coupons_per_player" label={t("editor.couponsPlayer")} placeholder="1" />
        <Integer path="limits.coupons_per_day" label={t("editor.couponsPerDay")} placeholder={t("common.unlimited")} />
        <Integer path="limits.plays_per_ip_per_hour" label={t("editor.playsIpHour")} placeholder="1000" />
        <Integer
          path="limits.coupons_per_ip_per_day"
          label={t("editor.couponsIpDay")}
          placeholder="100"
          hint={t("editor.ipHint")}
        />
        <Text
          path="limits.min_move_time"
          label={t("editor.fastestAverageMove")}
          hint={sentences(...gameKinds.map((kind) => named("game.pace", kind)))}
        />
        <Text path="limits.grace" label={t("editor.networkAllowance")} placeholder="1.5s" />
      </div>
    </Card>
  );
}

function Shoppers() {
  const { draft, edit } = useEditing();
  return (
    <Card title={t("editor.shoppersAndEmbedding")}>
      <div class="fields">
        <Choice
          path="lead.field"
          label={t("editor.leadField")}
          options={{
            "": t("editor.nothing"),
            email: t("editor.emailAddress"),
            phone: t("editor.phoneNumber"),
          }}
          onChange={(field) => edit((old) => (field ? write(old, "lead.field", field) : write(old, "lead", undefined)))}
        />
        <Text
          path="lead.country"
          label={t("editor.leadCountry")}
          placeholder={t("editor.timeZones")}
          hint={t("editor.leadCountryHint")}
          applies={read(draft, "lead.field") === "phone"}
        />
        {draft.lead && <Toggle path="lead.required" label={t("editor.leadRequired")} />}
        <Toggle path="require_customer" label={t("editor.requireCustomer")} hint={t("editor.requireCustomerHint")} />
        <Address path="login_url" label={t("editor.signInPage")} applies={!!draft.require_customer} />
        <Lines path="embed_origins" label={t("editor.embedOrigins")} hint={t("editor.embedOriginsHint")} />
      </div>
    </Card>
  );
}

export function CampaignForm({ fresh }: { fresh: boolean }) {
  return (
    <>
      <Basics fresh={fresh} />
      <Stages />
      <Terms />
      <Limits />
      <Brand />
      <Texts />
      <Shoppers />
    </>
  );
}
