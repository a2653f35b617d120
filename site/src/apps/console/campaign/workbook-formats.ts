// A cell can store 42 and show VIP0042. The workbook library reads only what is stored, so formats are applied first.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";

const builtInFormats: Record<string, string> = { 0: "General", 1: "0", 49: "@" };
const formatToken = /"[^"]*"|[\\_].|General|./gi;
const wholeValue = /^(General|@)$/i;

/** A format's sections, as tokens. They are for positive numbers, negative numbers, zero and text. */
function sections(format: string): string[][] {
  const found: string[][] = [[]];
  for (const token of format.match(formatToken) ?? []) {
    if (token === ";") found.push([]);
    else found[found.length - 1]?.push(token);
  }
  return found;
}

/** The text that a token stands for, or undefined if it is not plain text. */
function literal(token: string): string | undefined {
  if (token.startsWith('"')) return token.slice(1, -1);
  if (token.startsWith("\\")) return token.slice(1);
  if (token.startsWith("_")) return "";
  return /^[-+() ]$/.test(token) ? token : undefined;
}

/** A number as its format shows it, if that has only digits and plain text, as "VIP"0000 and 0000-0000 have. */
function shownNumber(value: number, format: string): string | undefined {
  // Excel keeps only 15 digits, so a longer number is damaged.
  if (value >= 1e15) return undefined;
  if (wholeValue.test(format)) return String(Number(value.toPrecision(15)));
  if (!Number.isInteger(value) || value < 0) return undefined;
  const [tokens = []] = sections(format);
  const first = tokens.findIndex((token) => token === "0" || token === "#");
  const digits = [...String(value)];
  let shown = "";
  for (const [index, token] of [...tokens.entries()].reverse()) {
    if (token === "0" || token === "#") {
      shown = (digits.splice(index === first ? 0 : -1).join("") || token.replace("#", "")) + shown;
    } else {
      const text = wholeValue.test(token) ? String(value) : literal(token);
      if (text === undefined) return undefined;
      shown = text + shown;
    }
  }
  return shown || undefined;
}

const all = (parent: Element, selector: string) => Array.from(parent.querySelectorAll(selector));

/** The format of each cell style. It is empty for a built-in format such as a date or a percentage. */
function styleFormats(styles: Element): string[] {
  const formats = { ...builtInFormats };
  for (const format of all(styles, "numFmts > numFmt")) {
    formats[format.getAttribute("numFmtId") ?? ""] = format.getAttribute("formatCode") ?? "";
  }
  return all(styles, "cellXfs > xf").map((style) => formats[style.getAttribute("numFmtId") ?? "0"] ?? "");
}

function setText(cell: Element, text: string): void {
  const value = cell.ownerDocument.createElementNS(cell.namespaceURI, "v");
  value.textContent = text;
  cell.setAttribute("t", "str");
  cell.replaceChildren(value);
}

function formatNumber(cell: Element, format: string): void {
  const stored = cell.querySelector("v");
  if (!stored?.textContent) return;
  const value = Number(stored.textContent);
  const shown = shownNumber(value, format);
  if (shown === stored.textContent) return;
  if (shown !== undefined) setText(cell, shown);
  // With an exponent it is still a date to the library if its format is one, and the server never takes it for a code.
  else
    stored.textContent = value
      .toExponential()
      .replace(/^(-?\d)e/, "$1.0e")
      .toUpperCase();
}

function formatText(cell: Element, format: string, sharedStrings: Element[]): void {
  const tokens = format.includes("@") && format !== "@" && sections(format).find((section) => section.includes("@"));
  if (!tokens) return;
  const holder = cell.getAttribute("t") === "s" ? sharedStrings[Number(cell.querySelector("v")?.textContent)] : cell;
  // An rPh element has the pronunciation of Japanese text, which the cell does not show.
  const text =
    holder &&
    all(holder, "v, :not(rPh) > t")
      .map((run) => run.textContent)
      .join("");
  if (text) setText(cell, tokens.map((token) => (token === "@" ? text : (literal(token) ?? ""))).join(""));
}

/** Returns a workbook whose cells store what they show. A number whose format is not understood gets an exponent. */
export async function applyFormats(file: Blob): Promise<Blob> {
  const files = unzipSync(new Uint8Array(await file.arrayBuffer()), {
    filter: ({ name }) => /\.(xml|rels)$/i.test(name),
  });
  const parts = Object.entries(files).map(([path, bytes]) => ({
    path,
    root: new DOMParser().parseFromString(strFromU8(bytes), "application/xml").documentElement,
  }));
  if (parts.some(({ root }) => root.querySelector("parsererror"))) throw new Error("The workbook is damaged.");
  const named = (name: string) => parts.filter(({ root }) => root.localName === name);
  const formats = named("styleSheet").flatMap(({ root }) => styleFormats(root));
  const sharedStrings = named("sst").flatMap(({ root }) => all(root, "si"));
  for (const { path, root } of named("worksheet")) {
    for (const cell of all(root, "c")) {
      const format = formats[Number(cell.getAttribute("s"))] ?? "General";
      const type = cell.getAttribute("t") ?? "n";
      if (type === "n") formatNumber(cell, format);
      else if (["s", "str", "inlineStr"].includes(type)) formatText(cell, format, sharedStrings);
    }
    files[path] = strToU8(new XMLSerializer().serializeToString(root));
  }
  return new Blob([zipSync(files, { level: 0 })]);
}
