import { catalogues } from "../../i18n/console/index.ts";
import { addCatalogues } from "../../ui/staff/language.ts";

/** Words the console's own keys, and those that it shares with the cashier page. */
export const t = addCatalogues(catalogues);
