/** No order is this large, and a barcode scanned into the amount field usually is. */
const maxDigits = 11;

/**
 * Reads a typed amount as minor units, digit by digit; undefined when it is not a positive amount.
 * A comma or a full stop may be the decimal mark. Grouping marks are refused, since "1,234" has two readings.
 */
export function parseAmount(text: string, exponent: number): number | undefined {
  // A Chinese keyboard gives full-width digits, and 。 for the full stop.
  const match = /^(\d*)(?:[.,。](\d*))?$/.exec(text.normalize("NFKC").trim());
  const [, whole = "", fraction = ""] = match ?? [];
  if (fraction.length > exponent) return undefined;
  const digits = (whole + fraction.padEnd(exponent, "0")).replace(/^0+/, "");
  return digits && digits.length <= maxDigits ? Number(digits) : undefined;
}
