// The API's types. `make site` generates schema.d.ts from docs/openapi.json.
import type { components } from "./schema.d.ts";

/** One of the document's schemas, such as Schema<"Started">. */
export type Schema<Name extends keyof components["schemas"]> = components["schemas"][Name];
