// An esbuild plugin. The default export of NAME.worker.ts becomes a function that holds all the code that it needs,
// so a page can call it, or start a worker from its text, and loads that code only once.
import { dirname } from "node:path";
import { build } from "esbuild";

export const workers = {
  name: "workers",
  setup(plugin) {
    const { absWorkingDir, target, supported, charset } = plugin.initialOptions;
    plugin.onLoad({ filter: /\.worker\.ts$/ }, async ({ path }) => {
      const { outputFiles } = await build({
        ...{ absWorkingDir, target, supported, charset },
        stdin: { contents: `import serve from ${JSON.stringify(path)}; serve(port);`, resolveDir: dirname(path) },
        bundle: true,
        minify: true,
        format: "esm",
        write: false,
      });
      return { contents: `export default function (port) { "use strict"; ${outputFiles[0].text} }` };
    });
  },
};
