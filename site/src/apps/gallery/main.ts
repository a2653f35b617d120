// The front page: every listed campaign, each in its own colours.
import "../../ui/base.css";
import "./gallery.css";
import { createClient } from "../../api/client.ts";
import { headlinePrize } from "../../api/prize.ts";
import type { Campaign } from "../../api/shopper.ts";
import { games } from "../../games/index.ts";
import type { Table } from "../../games/kit/game.ts";
import { discount, locale } from "../../i18n/format.ts";
import { backend, chooseLanguage, switchLanguage } from "../../ui/address.ts";
import { type Child, fill, h } from "../../ui/dom.ts";
import { applyTheme, palette } from "../../ui/theme.ts";
import { words } from "./texts.ts";

const server = backend();
const client = createClient({ base: server?.base });
const page = document.body.appendChild(h(".page"));
let language = chooseLanguage();
let campaigns: Campaign[] | "loading" | "failed" = "loading";
let tables: Table[] = [];

async function listAll(): Promise<Campaign[]> {
  const all: Campaign[] = [];
  let query = "";
  do {
    const { items, next_cursor } = await client.get<{ items: Campaign[]; next_cursor?: string }>(`/campaigns${query}`);
    all.push(...items);
    query = next_cursor ? `?cursor=${encodeURIComponent(next_cursor)}` : "";
  } while (query);
  return all;
}

/** Only Playoff's own server has /c/ID; on a static host the play page is a file. */
function addressOf({ id }: Campaign): string {
  const query = new URLSearchParams(server?.base ? { campaign: id, api: server.base } : {});
  if (new URLSearchParams(location.search).has("lang")) query.set("lang", language);
  const path = server?.base ? "play/index.html" : `c/${encodeURIComponent(id)}`;
  return `${path}?${query}`.replace(/\?$/, "");
}

function card(campaign: Campaign): HTMLElement {
  const t = words[language];
  const { levels, brand, status } = campaign;
  const texts = campaign.texts?.[language];
  const prize = headlinePrize(campaign);
  const names = new Set(levels.map(({ game }) => games[game.kind]?.describe(game, language).name));
  const tags = [
    ...names,
    levels.length > 1 && t.levels(levels.length),
    levels[0].countdown && t.countdown,
    campaign.untimed && t.untimed,
  ];
  const picture = h(".picture", { "aria-hidden": "true" });
  const element = h(
    "li.campaign",
    {},
    h(".cover", {}, picture),
    h(
      ".about",
      {},
      h("h2", {}, h("a", { href: addressOf(campaign) }, texts?.title || campaign.title)),
      h("p", {}, texts?.tagline),
      h("p.tags", {}, tags.filter(Boolean).join(" · ")),
      h("p.offer", {}, status === "open" ? t.play(prize ? discount(prize, campaign, language) : "") : t.closed[status]),
    ),
  );
  applyTheme(element, brand);
  const layout = levels[0].game;
  const look = { layout, language, pictures: [], accent: palette(brand).brand };
  const table = games[layout.kind]?.mount(picture, { ...look, now: () => 0, onMove() {}, onCue() {} });
  if (table) tables.push(table);
  return element;
}

function content(): Child {
  const t = words[language];
  if (campaigns === "loading") return null;
  if (campaigns === "failed") return h("p.empty", { role: "alert" }, t.failed);
  return campaigns.length > 0 ? h("ul.campaigns", {}, campaigns.map(card)) : h("p.empty", {}, t.empty);
}

function draw(): void {
  const t = words[language];
  for (const table of tables) table.destroy();
  tables = [];
  const click = () => {
    language = switchLanguage(language);
    draw();
    page.querySelector<HTMLElement>("header button")?.focus();
  };
  const other = { type: "button", click, lang: locale(language === "zh" ? "en" : "zh"), "data-action": "language" };
  document.documentElement.lang = locale(language);
  fill(
    page,
    h(
      "header",
      {},
      server?.stranger && h("p.banner", {}, t.stranger(server.stranger)),
      h(".bar", {}, h("b", {}, "Playoff"), h("button", other, t.otherLanguage)),
    ),
    h("main", {}, h("h1", {}, t.title), h("p.lede", {}, t.lede), content()),
    server?.base === "" &&
      h("footer", {}, h("a.staff", { href: "console/" }, t.console), h("a.staff", { href: "cashier/" }, t.cashier)),
  );
}

async function open(): Promise<void> {
  draw();
  campaigns = server ? await listAll().catch(() => "failed" as const) : "failed";
  draw();
}

void open();
