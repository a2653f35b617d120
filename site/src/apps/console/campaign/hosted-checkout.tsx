import { Card } from "../../../ui/staff/ui.tsx";
import { type Draft, read } from "../editor/draft.ts";
import { t } from "../words.ts";

/** A hosted checkout never asks Playoff, so each of the campaign's terms has to be set there as well. */
export function HostedCheckout({ campaign }: { campaign: Draft }) {
  const currency = String(campaign.currency);
  const [least, most, span, until] = ["min_order", "max_discount", "valid_for", "valid_until"].map((term) =>
    String(read(campaign, `coupon.${term}`) ?? ""),
  );
  const terms = [
    t("hosted.discount"),
    least && t("hosted.minOrder", { amount: least, currency }),
    most && t("hosted.maxDiscount", { amount: most, currency }),
    until && t("hosted.validUntil", { date: until }),
    span && t("hosted.validFor", { duration: span }),
    campaign.require_customer && t("hosted.winnerOnly"),
  ].filter(Boolean);
  return (
    <Card title={t("hosted.title")}>
      <p>{t("hosted.intro")}</p>
      <ul>
        {terms.map((term) => (
          <li key={term}>{term}</li>
        ))}
      </ul>
      <p class="soft">{t("hosted.voidingNote")}</p>
    </Card>
  );
}
