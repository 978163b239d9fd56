// Serves the built page as a plain static host would, opens it in Chromium, and runs the command.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { after, afterEach, before } from "node:test";
import type { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core";

import { launchChromium } from "../scripts/chromium";
import { DIST } from "../scripts/project";

/** The page is never served from the root, so every test shows that it works under a path. */
const SUB_PATH = "/some/class/";

/** A wait ends as soon as it is met, so this only has to outlast the engine's own limit on a busy machine. */
const MAX_WAIT_MILLISECONDS = 60_000;

const MAX_OUTPUT_BYTES = 64 << 20;

/** `.wasm` is left out, as some hosts leave it out. */
const MEDIA_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".txt": "text/plain; charset=utf-8",
};

export interface Site {
  /** Opens the page as a new visitor. The fragment may be given with or without its `#`. */
  open: (fragment?: string, options?: BrowserContextOptions) => Promise<Page>;
  /** A new visitor's empty tab, for a test that has something to set up before it goes to `address()`. */
  blank: (options?: BrowserContextOptions) => Promise<Page>;
  address: (fragment?: string) => string;
}

/** Call this once at the top of a file. An uncaught error, a missing file or a request beyond the site fails a test. */
export function useSite(): Site {
  const server = createServer((request, response) => void serve(request, response));
  const visitors: BrowserContext[] = [];
  const faults: string[] = [];
  let browser: Browser;
  let home: string;

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = new URL(request.url ?? "/", home).pathname;
    const name = path.slice(SUB_PATH.length) || "index.html";
    const content = path.startsWith(SUB_PATH) ? await readFile(join(DIST, name)).catch(() => null) : null;
    if (content === null) {
      // The browser asks for the host's icon by itself when it shows a text file.
      if (path !== "/favicon.ico") {
        faults.push(`a request for a file that the site does not have: ${path}`);
      }
      response.writeHead(404).end();
      return;
    }
    response.writeHead(200, { "content-type": MEDIA_TYPES[extname(name)] ?? "application/octet-stream" }).end(content);
  }

  before(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    home = `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`;
    browser = await launchChromium();
  });

  afterEach(async () => {
    await Promise.all(visitors.splice(0).map((visitor) => visitor.close()));
    assert.deepEqual(faults.splice(0), []);
  });

  after(async () => {
    server.close();
    await browser.close();
  });

  function address(fragment = ""): string {
    return fragment === "" ? home : `${home}#${fragment.replace(/^#/, "")}`;
  }

  async function blank(options: BrowserContextOptions = {}): Promise<Page> {
    const visitor = await browser.newContext(options);
    visitors.push(visitor);
    visitor.setDefaultTimeout(MAX_WAIT_MILLISECONDS);
    visitor.on("weberror", (error) => faults.push(`an uncaught error: ${error.error().message}`));
    visitor.on("request", (request) => {
      if (!request.url().startsWith(home) && !/^(blob|data):/.test(request.url())) {
        faults.push(`a request beyond the site: ${request.url()}`);
      }
    });
    // What the page's policy blocks never becomes a request, and shows only in the console.
    visitor.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) {
        faults.push(message.text());
      }
    });
    return visitor.newPage();
  }

  async function open(fragment?: string, options?: BrowserContextOptions): Promise<Page> {
    const page = await blank(options);
    await page.goto(address(fragment));
    return page;
  }

  return { open, blank, address };
}

/** The fragment of a version 1 link that holds these fields. */
export function link(fields: Record<string, string>): string {
  return new URLSearchParams({ v: "1", ...fields }).toString();
}

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Runs the command, which may fail. */
export function tryCommand(...args: string[]): Outcome {
  const program = process.env.DIVISOR_GAME;
  assert(program, "DIVISOR_GAME must name the command's program, as it does under `npm test`");
  const result = spawnSync(program, args, { encoding: "utf8", maxBuffer: MAX_OUTPUT_BYTES });
  assert.ifError(result.error);
  return result;
}

/** What the command prints. It must succeed. */
export function command(...args: string[]): string {
  const { status, stdout, stderr } = tryCommand(...args);
  assert.equal(status, 0, `divisor-game ${args.join(" ")}\n${stderr}`);
  return stdout;
}
