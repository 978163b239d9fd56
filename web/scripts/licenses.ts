// The licence notices of everything that the built page contains.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { ENGINE_CRATE, ENGINE_TARGET, outputOf, ROOT, WEB } from "./project";

const NOTICE_FILE = /^(licen[cs]e|unlicense|copying|copyright|notice)/i;
const DIVIDER = "=".repeat(80);

interface Dependency {
  title: string;
  notices: string[];
}

interface Crate {
  name: string;
  version: string;
  license: string | null;
  authors: string[];
  /** It is null for the project's own crates. */
  source: string | null;
  manifest_path: string;
}

interface LockFile {
  packages: Record<string, { version?: string; license?: string; dev?: boolean }>;
}

function noticesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8").trim());
}

function npmPackages(): Dependency[] {
  const lock = JSON.parse(readFileSync(join(WEB, "package-lock.json"), "utf8")) as LockFile;
  return Object.entries(lock.packages)
    .filter(([folder, entry]) => folder !== "" && !entry.dev)
    .map(([folder, entry]) => ({
      title: `${folder.replace(/^.*node_modules\//, "")} ${entry.version} (${entry.license})`,
      notices: noticesIn(join(WEB, folder)),
    }));
}

/** Vite adds a loader of its own to the page. Its notice goes on with those of parts that only the build uses. */
function viteLoader(): Dependency {
  const notices = noticesIn(join(WEB, "node_modules", "vite"));
  return {
    title: "Vite's module loader (MIT)",
    notices: notices.map((notice) => notice.replace(/# Licenses of bundled dependencies.*/s, "").trim()),
  };
}

function crates(): Dependency[] {
  // The tree has just the crates that are linked into the engine, and the metadata says where they are.
  const engine = ["--locked", "--package", ENGINE_CRATE, "--target", ENGINE_TARGET];
  const tree = outputOf("cargo", ["tree", ...engine, "--edges", "normal,no-proc-macro", "--prefix", "none"]);
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  const metadata = outputOf("cargo", ["metadata", "--locked", "--format-version=1", "--filter-platform", ENGINE_TARGET]);
  return (JSON.parse(metadata) as { packages: Crate[] }).packages
    .filter((crate) => crate.source !== null && linked.has(`${crate.name} v${crate.version}`))
    .map((crate) => {
      const authors = crate.authors.length > 0 ? `, by ${crate.authors.join(", ")}` : "";
      return {
        title: `${crate.name} ${crate.version} (${crate.license ?? "see its notice"})${authors}`,
        notices: noticesIn(dirname(crate.manifest_path)),
      };
    });
}

export function licenseNotices(): string {
  const dependencies: Dependency[] = [
    { title: "divisor-game (MIT OR Apache-2.0)", notices: noticesIn(ROOT) },
    { title: "Rust's standard library (MIT OR Apache-2.0), by the Rust Project Developers", notices: [] },
    ...crates(),
    ...npmPackages(),
    viteLoader(),
  ];
  const holders = new Map<string, string[]>();
  for (const { title, notices } of dependencies) {
    for (const notice of notices) {
      holders.set(notice, [...(holders.get(notice) ?? []), title]);
    }
  }
  const contents = [
    "This page contains the software listed here. The notices that come with it follow, each one once.",
    "Software that comes without a licence file is used under the Apache License 2.0, which is among them.",
    "",
    ...dependencies.map((dependency) => dependency.title),
  ];
  const sections = [...holders].map(([notice, titles]) => [DIVIDER, ...titles, DIVIDER, "", notice].join("\n"));
  return `${[contents.join("\n"), ...sections].join("\n\n")}\n`;
}
