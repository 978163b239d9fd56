import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the page work under any path of a host.
  base: "./",
  worker: { format: "es" },
  build: { target: "es2022", assetsInlineLimit: 0, modulePreload: { polyfill: false } },
});
