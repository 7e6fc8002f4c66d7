// The editor that shows a binary as the list of its kernels. media/kernels.js draws it.

import { open } from 'node:fs/promises';
import * as path from 'node:path';
import * as vscode from 'vscode';
import { kernelsIn, onRebuild, reasonOf } from './binary';
import { listingUri } from './listings';

// One is the default for the GPU's own extensions, and the other is on offer for any file.
export const DEFAULT_VIEW = 'sassLsp.kernels';
export const OPTIONAL_VIEW = 'sassLsp.kernelsOfAnyFile';

type FromPage = { type: 'ready' } | { type: 'open'; arch: string; kernel: string; name: string };

/** From the explorer's menu there is a file. From the palette it is asked for. */
export async function openBinary(given: unknown): Promise<void> {
  const uri = given instanceof vscode.Uri ? given : (await vscode.window.showOpenDialog({ title: 'A binary with GPU code' }))?.[0];
  if (uri) {
    await vscode.commands.executeCommand('vscode.openWith', uri, OPTIONAL_VIEW);
  }
}

async function isText(file: string): Promise<boolean> {
  const handle = await open(file);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(1024));
    return !buffer.subarray(0, bytesRead).includes(0);
  } finally {
    await handle.close();
  }
}

export class KernelList implements vscode.CustomReadonlyEditorProvider {
  constructor(private readonly media: vscode.Uri) {}

  openCustomDocument(uri: vscode.Uri): vscode.CustomDocument {
    return { uri, dispose: () => undefined };
  }

  async resolveCustomEditor({ uri }: vscode.CustomDocument, panel: vscode.WebviewPanel): Promise<void> {
    // Some programming languages have .co too.
    if (panel.viewType === DEFAULT_VIEW && path.extname(uri.path) === '.co' && (await isText(uri.fsPath).catch(() => false))) {
      const reopened = vscode.commands.executeCommand('vscode.openWith', uri, 'default', panel.viewColumn);
      void reopened.then(() => panel.dispose());
      return;
    }
    let reading: AbortController | undefined;
    async function refresh(): Promise<void> {
      reading?.abort();
      const { signal } = (reading = new AbortController());
      const found = uri.scheme === 'file' ? kernelsIn(uri.fsPath, signal) : Promise.reject('Only a file on disk can be read.');
      const message = await found.then((kernels) => ({ kernels }), (error) => ({ problem: reasonOf(error) }));
      if (!signal.aborted) {
        await panel.webview.postMessage(message);
      }
    }

    const watcher = onRebuild(uri.fsPath, refresh);
    panel.onDidDispose(() => {
      watcher.dispose();
      reading?.abort();
    });
    panel.webview.onDidReceiveMessage(async (message: FromPage) => {
      if (message.type === 'ready') {
        await refresh();
      } else {
        const listing = listingUri(uri, message.arch, message.kernel, message.name);
        await vscode.commands.executeCommand('vscode.open', listing, { preview: false });
      }
    });
    panel.webview.options = { enableScripts: true, localResourceRoots: [this.media] };
    panel.webview.html = this.page(panel.webview);
  }

  /** Nothing of the binary is in it: names arrive as data. */
  private page(webview: vscode.Webview): string {
    const address = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(this.media, name));
    const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}`;
    return `<!DOCTYPE html>
      <html lang="en">
        <head>
          <meta charset="utf-8">
          <meta http-equiv="Content-Security-Policy" content="${policy}">
          <link rel="stylesheet" href="${address('kernels.css')}">
        </head>
        <body>
          <input type="search" placeholder="Filter by name or chip" aria-label="Filter by name or chip">
          <main>Reading…</main>
          <script src="${address('kernels.js')}"></script>
        </body>
      </html>`;
  }
}
