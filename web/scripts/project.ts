// The project's folders, and running its tools.

import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const WEB = fileURLToPath(new URL("..", import.meta.url));
export const ROOT = resolve(WEB, "..");
export const DIST = join(WEB, "dist");

export const ENGINE_CRATE = "divisor-game-wasm";
export const ENGINE_TARGET = "wasm32-unknown-unknown";

const MAX_OUTPUT_BYTES = 64 << 20;

export function fail(message: string): never {
  console.error(`error: ${message}`);
  process.exit(1);
}

/** Runs a tool in the project's root and shows what it prints. If it fails, so does the script. */
export function run(tool: string, args: string[]): void {
  launch(tool, args, "inherit");
}

/** The same, but what the tool prints is returned. */
export function outputOf(tool: string, args: string[]): string {
  return launch(tool, args, "pipe");
}

function launch(tool: string, args: string[], output: "inherit" | "pipe"): string {
  const result = spawnSync(tool, args, {
    cwd: ROOT,
    stdio: ["ignore", output, "inherit"],
    encoding: "utf8",
    maxBuffer: MAX_OUTPUT_BYTES,
  });
  if (result.error) {
    fail(`could not run ${tool} (${result.error.message}). docs/page.md says what to install.`);
  }
  if (result.status !== 0) {
    fail(`this command failed: ${tool} ${args.join(" ")}`);
  }
  return result.stdout;
}

/** Where cargo puts what it builds, which a user may have moved. */
export function targetFolder(): string {
  const metadata = outputOf("cargo", ["metadata", "--format-version", "1", "--no-deps"]);
  return (JSON.parse(metadata) as { target_directory: string }).target_directory;
}
