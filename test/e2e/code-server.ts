// VS Code's workbench and extension host, served by code-server on loopback and shown in headless Chromium.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium, type Page } from "playwright-core";
import { PATIENCE_MS } from "./harness";

export interface Workbench {
  readonly page: Page;
  /** The folder of its profile and extensions. */
  readonly home: string;
  readonly host: string;
  /** Opens a folder in the window. `more` joins the query of its address. */
  visit(folder: string, more?: Record<string, string>): Promise<unknown>;
  close(): Promise<void>;
}

export const VIEWPORT = { width: 1360, height: 860 };

const QUIET = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.colorTheme": "Default Dark Modern",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "json.schemaDownload.enable": false,
  "typescript.disableAutomaticTypeAcquisition": true,
};

/** Starts a VS Code with a profile of its own, and with the `.vsix` installed if one is given. */
export async function startWorkbench(vsix?: string): Promise<Workbench> {
  const prefix = process.env.CODE_SERVER ?? "";
  const home = mkdtempSync(join(tmpdir(), "tooldef-profile-"));
  mkdirSync(join(home, "User"));
  writeFileSync(join(home, "User", "settings.json"), JSON.stringify(QUIET));

  const node = join(prefix, "bin", "node");
  const base = [
    join(prefix, "share/code-server/out/node/entry.js"),
    `--user-data-dir=${home}`,
    `--extensions-dir=${join(home, "extensions")}`,
  ];
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}", XDG_CONFIG_HOME: home, XDG_DATA_HOME: home };
  if (vsix) execFileSync(node, [...base, "--install-extension", vsix], { env });

  const disabled = ["proxy", "telemetry", "update-check", "workspace-trust", "getting-started-override"].map(
    (name) => `--disable-${name}`,
  );
  const server = spawn(node, [...base, "--bind-addr=127.0.0.1:0", "--auth=none", ...disabled], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  // Its extension hosts are in its process group.
  const stopServer = () => server.exitCode === null && server.pid !== undefined && process.kill(-server.pid, "SIGKILL");
  process.once("exit", stopServer);
  const host = await new Promise<string>((resolve, reject) => {
    server.once("exit", () => reject(new Error("code-server ended before it listened")));
    createInterface(server.stdout).on("line", (line) => {
      const address = /127\.0\.0\.1:\d+/.exec(line);
      if (address) resolve(address[0]);
    });
  });

  const browser = await chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
  });
  const page = await browser.newPage({
    viewport: VIEWPORT,
    permissions: ["clipboard-read", "clipboard-write"],
  });
  page.setDefaultTimeout(PATIENCE_MS);
  await page.route(
    (url) => url.host !== host,
    (route) => route.abort(),
  );

  const visit: Workbench["visit"] = (folder, more) =>
    page.goto(`http://${host}/?${new URLSearchParams({ folder, ...more })}`);

  async function close(): Promise<void> {
    await browser.close();
    process.off("exit", stopServer);
    if (stopServer()) await once(server, "exit");
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
  return { page, home, host, visit, close };
}
