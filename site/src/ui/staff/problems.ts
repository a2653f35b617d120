// The server's refusals, in the language that the page is shown in.

import { Problem } from "../../api/client.ts";
import { phrase, sentences, t } from "./language.ts";

/** One refused value of a request. The codes are those of functions/internal/http/api/validation.go. */
interface FieldError {
  readonly path: string;
  readonly code: string;
  readonly message: string;
  readonly args?: readonly string[];
}

export const refused = (error: unknown, ...codes: string[]): error is Problem =>
  error instanceof Problem && codes.includes(error.code);

function explainField({ path, code, message, args: [limit = ""] = [] }: FieldError): string {
  const field = phrase(`field.${path || "body"}`) ?? path;
  // An amount's limit is in minor units, which nobody types.
  if (path.endsWith("_minor") && code === "too_big") return t("problem.amountTooLarge", { field });
  return (
    phrase(`server.invalid.${code}`, { field, limit }) ??
    phrase("server.invalid.other", { field }) ??
    `${field} ${message}.`
  );
}

/** Words a refusal by its exact cause, or else by its code. The server's own detail is in English. */
export function explain(error: unknown): string {
  if (!(error instanceof Problem)) return error instanceof Error ? error.message : String(error);
  const { fields, record, cause, values } = error.members;
  if (Array.isArray(fields)) return sentences(...fields.map(explainField));
  if (error.code === "data_damaged" && record) return t("problem.damagedRecord", { record: String(record) });
  return (
    phrase(`server.cause.${cause}`, values as string[]) ??
    phrase(`problem.code.${error.code}`) ??
    phrase(`server.problem.${error.code}`) ??
    phrase("server.problem.other") ??
    error.message
  );
}
