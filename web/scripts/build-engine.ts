// Compiles the engine to WebAssembly, and writes it and the JavaScript that loads it into `generated`.

import { existsSync } from "node:fs";
import { join } from "node:path";

import { ENGINE_CRATE, ENGINE_TARGET, fail, outputOf, run, targetFolder, WEB } from "./project";

const libraries = outputOf("rustc", ["--print", "target-libdir", "--target", ENGINE_TARGET]).trim();
if (!existsSync(libraries)) {
  fail(`the Rust on the path cannot build for WebAssembly. Add the target:

    rustup target add ${ENGINE_TARGET}

Or install these from conda-forge, and put their bin folder first on the path:

    rust=1.96.0 rust-std-${ENGINE_TARGET}=1.96.0`);
}

const crate = ["--locked", "--package", ENGINE_CRATE];
run("cargo", ["build", ...crate, "--lib", "--target", ENGINE_TARGET, "--profile", "web"]);

const engine = join(targetFolder(), ENGINE_TARGET, "web", "divisor_game_wasm.wasm");
const generator = ["--profile", "tool", "--features", "bindings", "--example", "bindings"];
run("cargo", ["run", ...crate, ...generator, "--", engine, join(WEB, "generated")]);
