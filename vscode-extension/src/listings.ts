// The read-only listings of a binary's kernels, which follow a rebuild.

import * as path from 'node:path';
import * as vscode from 'vscode';
import { listingOf, onRebuild, reasonOf } from './binary';

// The server takes all but the last part of such a URI's path for the binary.
export const LISTING_SCHEME = 'sass-lsp';

const LONGEST_TITLE = 60;
const NOTICE = '// Not up to date: ';

/** An empty `kernel` stands for all of the chip's. */
export function listingUri(binary: vscode.Uri, arch: string, kernel: string, name: string): vscode.Uri {
  const title = `${name.replace(/^void /, '').slice(0, LONGEST_TITLE)}.${arch}`.replace(/[/\\\p{C}]/gu, '_');
  const extension = arch.startsWith('sm_') ? 'cuasm' : 'amdgcn'; // which sets the language
  const query = JSON.stringify({ arch, kernel });
  return binary.with({ scheme: LISTING_SCHEME, path: `${binary.path}/${title}.${extension}`, query });
}

function binaryOf(listing: vscode.Uri): string {
  return listing.with({ scheme: 'file', path: path.posix.dirname(listing.path), query: '' }).fsPath;
}

export class Listings implements vscode.TextDocumentContentProvider {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  private readonly watchers = new Map<vscode.TextDocument, vscode.Disposable>();
  readonly onDidChange = this.changes.event;

  opened(document: vscode.TextDocument): void {
    if (document.uri.scheme === LISTING_SCHEME && !this.watchers.has(document)) {
      this.watchers.set(document, onRebuild(binaryOf(document.uri), () => this.changes.fire(document.uri)));
    }
  }

  closed(document: vscode.TextDocument): void {
    this.watchers.get(document)?.dispose();
    this.watchers.delete(document);
  }

  dispose(): void {
    this.watchers.forEach((watcher) => watcher.dispose());
  }

  async provideTextDocumentContent(uri: vscode.Uri, token: vscode.CancellationToken): Promise<string> {
    const abort = new AbortController();
    token.onCancellationRequested(() => abort.abort());
    try {
      const { arch, kernel } = JSON.parse(uri.query);
      return await listingOf(binaryOf(uri), arch, kernel, abort.signal);
    } catch (error) {
      // The old text stays, so that a build that first removes the file does not lose the reader's place.
      const old = [...this.watchers.keys()].find((each) => each.uri.toString() === uri.toString())?.getText() ?? '';
      const reason = reasonOf(error).replace(/\p{C}|\/\*|sass-lsp:/gu, ' '); // or a name in it could be read as code
      return `${NOTICE}${reason}\n${old.startsWith(NOTICE) ? old.slice(old.indexOf('\n') + 1) : old}`;
    }
  }
}
