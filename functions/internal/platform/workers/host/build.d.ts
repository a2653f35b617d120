// The two files that scripts/build-worker.sh makes.
declare module "*/main.wasm" {
  const module: WebAssembly.Module;
  export default module;
}

declare module "*/wasm_exec.js" {
  export const loadGo: import("./program.ts").LoadGo;
}
