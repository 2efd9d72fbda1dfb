import { randomUUID } from "node:crypto";
import { Uri, type Webview, type WebviewPanel } from "vscode";

/** The page's frame. It holds no text of the user's, and may load nothing but its own script and style. */
function pageHtml(webview: Webview, assets: Uri): string {
  const asset = (name: string) => webview.asWebviewUri(Uri.joinPath(assets, name));
  const nonce = randomUUID();
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'">
<title>Tool preview</title>
<link rel="stylesheet" nonce="${nonce}" href="${asset("page.css")}">
</head>
<body>
<script nonce="${nonce}" src="${asset("page.js")}"></script>
</body>
</html>`;
}

export function loadPage(view: WebviewPanel, extensionUri: Uri): void {
  const assets = Uri.joinPath(extensionUri, "dist");
  view.iconPath = Uri.joinPath(extensionUri, "client/media/language.svg");
  view.webview.options = { enableScripts: true, localResourceRoots: [assets] };
  view.webview.html = pageHtml(view.webview, assets);
}
