// The parts of the console and the cashier page that need no browser.
import "./staff-languages.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import { series } from "../../src/apps/console/campaign/series.ts";
import { type Draft, read, readList, write } from "../../src/apps/console/editor/draft.ts";
import { merge as mergeDrafts, type Side } from "../../src/apps/console/editor/merge.ts";
import { rename, tiersOf } from "../../src/apps/console/editor/tiers.ts";
import { settings as link } from "../../src/games/link/settings.ts";
import { decimal } from "../../src/i18n/format.ts";
import { parseAmount } from "../../src/ui/staff/amount.ts";

const merge = (base: Draft, mine: Draft, theirs: Draft, choices = {}) =>
  mergeDrafts(base, mine, theirs, choices, link.fieldGroups);

function seeded(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
}

test("a typed amount becomes minor units exactly, or is refused", () => {
  const cases: [string, number, number | undefined][] = [
    ["19.99", 2, 1999],
    ["1.15", 2, 115],
    ["8,2", 2, 820],
    [" 48 ", 2, 4800],
    [".5", 2, 50],
    ["４８。５", 2, 4850],
    ["1200", 0, 1200],
    ["1.234", 3, 1234],
    ["1,234", 2, undefined],
    ["1,234.50", 2, undefined],
    ["1.200", 0, undefined],
    ["6901234567892", 2, undefined],
    ...["", ".", "0.00", "-5", "1e3", "¥5", "5 5"].map((text): [string, number, undefined] => [text, 2, undefined]),
  ];
  for (const [text, exponent, minor] of cases) assert.equal(parseAmount(text, exponent), minor, text);

  const random = seeded(1);
  for (let round = 0; round < 20_000; round++) {
    const [minor, exponent] = [1 + random(2_000_000_000), random(4)];
    assert.equal(parseAmount(decimal(minor, exponent), exponent), minor);
  }
});

const campaign: Draft = {
  title: "Sale",
  from_a_later_version: { kept: [1, 2] },
  brand: { color: "#112233" },
  game: { kind: "link", preset: "sprint" },
  reward: {
    tiers: [
      { id: "gold", percent_off: 30, stock: 10, unseen: true },
      { id: "silver", percent_off: 10, stock: 20 },
    ],
  },
};
const paths = [
  "title",
  "budget",
  "brand.color",
  "brand.name",
  "texts.zh.title",
  "reward.tiers[0].stock",
  "reward.tiers[1].stock",
];

test("clearing a field removes it and any section left empty, but never a list entry", () => {
  assert.equal("brand" in write(campaign, "brand.color", undefined), false);
  assert.deepEqual(write({ tiers: [{ id: "a" }] }, "tiers[0].id", undefined), { tiers: [{}] });
  assert.deepEqual(write({ tiles: ["a", "b"] }, "tiles[0]", undefined), { tiles: ["b"] });
});

test("edits change only their own paths, and two people's edits combine", () => {
  const random = seeded(2);
  const original = structuredClone(campaign);
  function edited(who: string): Draft {
    let draft = campaign;
    for (const path of paths) if (random(3) === 0) draft = write(draft, path, random(3) ? who : undefined);
    return draft;
  }
  for (let round = 0; round < 2000; round++) {
    const [mine, theirs] = [edited("mine"), edited("theirs")];
    const touched = paths.filter((path) => read(mine, path) !== read(campaign, path));
    const { conflicts } = merge(campaign, mine, theirs);
    const disputed = touched.filter((path) => ![campaign, mine].some((d) => read(d, path) === read(theirs, path)));
    assert.deepEqual(conflicts.map(({ place }) => place.path).sort(), disputed.sort());
    const merged = combined(campaign, mine, theirs, "mine");
    for (const path of paths) assert.equal(read(merged, path), read(touched.includes(path) ? mine : theirs, path));
    assert.deepEqual(merged.from_a_later_version, { kept: [1, 2] });
    assert.equal(read(merged, "reward.tiers[0].unseen"), true);
  }
  assert.deepEqual(campaign, original);
});

/** The merged draft, with every conflict settled for one side. */
function combined(base: Draft, mine: Draft, theirs: Draft, side: Side): Draft {
  const choices = merge(base, mine, theirs).conflicts.map(({ place }) => [place.key, side]);
  return merge(base, mine, theirs, Object.fromEntries(choices)).draft;
}

const prize = (id: string, stock = 50, more: Draft = {}): Draft => ({ id, percent_off: 10, stock, ...more });
const level = (preset: string, ...tiers: Draft[]): Draft => ({ game: { kind: "link", preset }, reward: { tiers } });
const single = (...tiers: Draft[]) => level("sprint", ...tiers);
const ladder = (...levels: Draft[]): Draft => ({ levels });
const counting = (more: Draft): Draft => ({ ...single(), reward: { countdown: { max_percent_off: 30, ...more } } });
const [a, b, c, cut] = [prize("a"), prize("b"), prize("c"), prize("a", 3)];
const renamed = (id: string, from: string, stock = 50) => prize(id, stock, { renamed_from: from });
const [easy, hard] = [level("easy", a), level("hard", b)];

test("edits of different things combine without a question, whoever saved first", () => {
  const cases: Record<string, [Draft, Draft, Draft, Draft]> = {
    "an addition": [single(a), single(a, b), single(cut), single(cut, b)],
    "an addition above": [single(a), single(b, a), single(cut), single(b, cut)],
    "a removal": [single(b, a), single(a), single(b, cut), single(cut)],
    "a reorder": [single(a, b), single(b, a), single(cut, b), single(b, cut)],
    "a reorder and a removal": [single(a, b, c), single(c, a, b), single(a, c), single(c, a)],
    "a rename": [single(a), single(renamed("z", "a")), single(cut), single(renamed("z", "a", 3))],
    "a second level": [single(a), ladder(single(a), hard), single(cut), ladder(single(cut), hard)],
    "a level removed": [ladder(hard, easy), ladder(easy), ladder(hard, level("easy", cut)), ladder(level("easy", cut))],
    "levels swapped": [
      ladder(easy, hard),
      ladder(hard, easy),
      ladder(level("easy", cut), hard),
      ladder(hard, level("easy", cut)),
    ],
    "a prize moved to another level": [
      ladder(level("easy", c, a), hard),
      ladder(level("easy", c), level("hard", b, a)),
      ladder(level("easy", c, cut), hard),
      ladder(level("easy", c), level("hard", b, cut)),
    ],
    "a countdown": [
      counting({ stock: 50 }),
      counting({ stock: 50, every: "1s" }),
      counting({ stock: 3 }),
      counting({ stock: 3, every: "1s" }),
    ],
    "the untimed mode": [
      { ...single(c), untimed: single(a) },
      { ...single(c), untimed: single(a, b) },
      { ...single(c), untimed: single(cut) },
      { ...single(c), untimed: single(cut, b) },
    ],
    "a list of sites": [
      { ...single(a), embed_origins: ["x", "y"] },
      { ...single(a), embed_origins: ["y"] },
      { ...single(a), embed_origins: ["x", "y", "z"] },
      { ...single(a), embed_origins: ["y", "z"] },
    ],
    "a number typed again": [single(a), single({ ...a, stock: "50" }), single(cut), single(cut)],
  };
  for (const [name, [base, one, other, want]] of Object.entries(cases)) {
    for (const { draft, conflicts } of [merge(base, one, other), merge(base, other, one)]) {
      assert.deepEqual([draft, conflicts], [want, []], name);
    }
  }
});

test("two edits of one thing are one conflict, and either can stand", () => {
  const lead = (fields: Draft) => ({ ...single(a), lead: { field: "email", ...fields } });
  const cases: Record<string, [Draft, Draft, Draft]> = {
    ".levels[1].reward.tiers[a].stock": [single(a), single(prize("a", 70)), single(cut)],
    ".levels[1].reward.tiers[a]": [single(a, b), single(b), single(cut, b)],
    ".levels[1].reward.tiers[b]": [single(a), single(a, b), single(a, prize("b", 9))],
    ".levels[1].reward.tiers[a].percent_off": [
      single(a),
      single({ id: "a", amount_off: 5, stock: 50 }),
      single({ ...a, percent_off: 20 }),
    ],
    ".levels[1].reward.tiers:order": [single(a, b, c), single(b, a, c), single(a, c, b)],
    ".levels[1].reward.tiers": [single(a, b), single(a), single(b)],
    ".levels[1].reward": [single(a), counting({}), single(cut)],
    ".levels[1].game": [single(a), { ...single(a), game: { kind: "threes" } }, level("easy", a)],
    ".levels[2]": [ladder(easy, hard), ladder(easy), ladder(easy, level("hard", b, c))],
    ".lead": [lead({}), single(a), lead({ required: true })],
  };
  for (const [key, [base, mine, theirs]] of Object.entries(cases)) {
    assert.deepEqual(
      merge(base, mine, theirs).conflicts.map(({ place }) => place.key),
      [key],
    );
    assert.deepEqual(
      [combined(base, mine, theirs, "mine"), combined(base, mine, theirs, "theirs")],
      [mine, theirs],
      key,
    );
  }
  const twice = combined(single(a), single(renamed("y", "a")), single(renamed("z", "a")), "mine");
  assert.deepEqual(twice, single(renamed("y", "z")));
});

test("no addition, removal or reorder of mine undoes their change of stock", () => {
  const random = seeded(3);
  const base = ladder(level("easy", a, b, c), level("hard", prize("d"), prize("e")), level("medium", prize("f")));
  function rearranged<T>(entries: readonly T[], added: T): T[] {
    const kept = [...entries.filter(() => random(4) > 0), added];
    return kept
      .map((entry) => [random(9), entry] as const)
      .sort(([x], [y]) => x - y)
      .map(([, entry]) => entry);
  }
  const tiersIn = (stage: Draft) => readList(stage, "reward.tiers") as Draft[];
  const relevel = (change: (tiers: Draft[], index: number) => Draft[]) =>
    (base.levels as Draft[]).map((stage, index) => write(stage, "reward.tiers", change(tiersIn(stage), index)));
  for (let round = 0; round < 1000; round++) {
    const levels = relevel((tiers, index) => rearranged(tiers, prize(`new-${index}`)));
    const mine = ladder(...rearranged(levels, level("sprint", prize("top"))));
    const theirs = ladder(...relevel((tiers) => tiers.map((tier) => (random(2) ? tier : { ...tier, stock: 3 }))));
    const want = [...tiersOf(mine)].map(([id, tier]) => [id, tiersOf(theirs).get(id) ?? tier]);
    assert.deepEqual([...tiersOf(combined(base, mine, theirs, "mine"))], want);
    const kept = tiersOf(combined(base, mine, theirs, "theirs"));
    for (const [id, { stock }] of tiersOf(theirs)) assert.ok(stock === 50 || kept.get(id)?.stock === 3, id);
  }
});

test("a stored prize remembers its id while another is typed, and a new prize takes nobody's", () => {
  const type = (draft: Draft, index: number, ...ids: string[]) =>
    ids.reduce((now, id) => rename(now, `reward.tiers[${index}]`, id || undefined, single(a, b)), draft);
  assert.deepEqual(type(single(a, b), 0, "", "b", "bx"), single(renamed("bx", "a"), b));
  assert.deepEqual(type(single(a, b), 0, "ax", "a"), single(a, b));
  assert.deepEqual(type(single(a, b, c), 2, "a", "a2"), single(a, b, prize("a2")));
});

test("a chart fills quiet hours with zeros, and its days follow a change of clocks", () => {
  process.env.TZ = "America/New_York";
  const zero = { wins: 0, claims: 0, redemptions: 0, flagged: 0, discount_minor: 0, order_minor: 0 };
  const hour = (at: string, plays: number) => ({ ...zero, at, plays });
  assert.deepEqual(
    series([hour("2027-03-01T10:00:00Z", 3), hour("2027-03-01T13:00:00Z", 5)], "hour")[1],
    [0, 0, 3, 0, 0, 5],
  );
  const around = [
    hour("2027-03-14T04:00:00Z", 1),
    hour("2027-03-14T05:00:00Z", 2),
    hour("2027-03-15T03:00:00Z", 4),
    hour("2027-03-15T04:00:00Z", 8),
  ];
  assert.deepEqual(series(around, "day")[1], [0, 0, 0, 1, 6, 8]);
});
