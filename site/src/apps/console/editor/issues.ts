import { Problem } from "../../../api/client.ts";
import type { Schema } from "../../../api/types.ts";
import { phrase } from "../../../ui/staff/language.ts";

/** One thing that the server finds wrong with a campaign. */
export type Issue = Schema<"Issue">;

/** The codes are those of functions/internal/campaign/file/issue.go, which words them in English. */
export const wording = ({ code, message, args }: Issue): string => phrase(`server.issue.${code}`, args) ?? message;

export function issuesOf(error: unknown): readonly Issue[] {
  return error instanceof Problem && Array.isArray(error.members.errors) ? error.members.errors : [];
}
