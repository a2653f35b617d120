// Defines what the build would, for a test that imports the console's source. Import it first.
import { staffLanguages } from "../../catalogues.mjs";

Object.assign(globalThis, { STAFF_LANGUAGES: staffLanguages("staff", "console") });
