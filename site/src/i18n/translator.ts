// Words a catalogue's phrases. A catalogue is JSON: each key has a sentence, or one for each plural form.

/** "{name}" stands for a value. A phrase with plural forms chooses among them by the value `count`. */
export type Phrase = string | (Partial<Record<Intl.LDMLPluralRule, string>> & { readonly other: string });

export type Values = Readonly<Record<string, string | number>>;

export type Translate<Key extends string> = (key: Key, values?: Values) => string;

/** `locale` is a tag for Intl. A key with no phrase is shown as it is. */
export function translator<Key extends string>(
  locale: string,
  phrases: Readonly<Partial<Record<Key, Phrase>>>,
): Translate<Key> {
  let plurals: Intl.PluralRules | undefined;
  return (key, values = {}) => {
    let phrase: Phrase = phrases[key] ?? key;
    if (typeof phrase !== "string") {
      plurals ??= new Intl.PluralRules(locale);
      phrase = phrase[plurals.select(Number(values.count))] ?? phrase.other;
    }
    return phrase.replace(/\{(\w+)\}/g, (mark, name) => {
      const value = values[name] ?? mark;
      return typeof value === "number" ? value.toLocaleString(locale) : value;
    });
  };
}
