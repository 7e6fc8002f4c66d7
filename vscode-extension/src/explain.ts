// The command that explains an instruction or a machine word, beside the editor.

import * as vscode from 'vscode';
import { ChipItem } from './chip';
import { Server } from './server';

export const SCHEME = 'sass-lsp-explain';

export class Explainer implements vscode.TextDocumentContentProvider {
  constructor(
    private readonly server: Server,
    private readonly chip: ChipItem,
  ) {}

  async ask(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const found = await this.chip.current();
    const line = found && editor?.document.lineAt(editor.selection.active.line).text.replace(/\/\*.*?\*\//g, '');
    const text = await vscode.window.showInputBox({
      prompt: 'An instruction, a mnemonic, or a machine word written 0x...',
      value: (editor?.document.getText(editor.selection) || line || '').trim().split('\n')[0],
    });
    if (text) {
      const query = JSON.stringify({ text, chip: found?.chip });
      const uri = vscode.Uri.from({ scheme: SCHEME, path: 'Explanation.txt', query });
      await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
    }
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    const client = await this.server.client();
    return client ? client.sendRequest('sassLsp/explain', JSON.parse(uri.query)) : 'The server is not running.';
  }
}
