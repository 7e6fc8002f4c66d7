// The status-bar item that shows and changes the chip.

import * as vscode from 'vscode';
import { LANGUAGES } from './detect';
import { Server } from './server';

const ORIGINS = {
  choice: 'chosen in the editor',
  comment: 'named in a comment',
  header: "named in the file's header",
  settings: "from the project's settings",
  guess: 'guessed from the instructions',
};
const PAUSE_MS = 150;

interface Chip {
  chip: string;
  origin: keyof typeof ORIGINS;
  chips: string[];
}

export class ChipItem {
  readonly item = vscode.window.createStatusBarItem('sassLsp.chip', vscode.StatusBarAlignment.Right, 100);
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly server: Server) {
    this.item.name = 'GPU chip';
    this.item.command = 'sassLsp.chooseChip';
  }

  /** At the cursor, since each section of a fat dump has its own. */
  async current(): Promise<Chip | undefined> {
    const editor = vscode.window.activeTextEditor;
    if (!editor || !LANGUAGES.includes(editor.document.languageId)) {
      return undefined;
    }
    const client = await this.server.client();
    const place = { uri: editor.document.uri.toString(), line: editor.selection.active.line };
    return (client?.isRunning() && (await client.sendRequest<Chip | null>('sassLsp/chip', place))) || undefined;
  }

  refreshSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.refresh(), PAUSE_MS);
  }

  async choose(): Promise<void> {
    const uri = vscode.window.activeTextEditor?.document.uri.toString();
    const found = await this.current();
    if (!found) {
      void vscode.window.showInformationMessage('Open a file of GPU assembly first.');
      return;
    }
    const automatic = { label: 'Automatic', description: 'as the file or the settings say' };
    const chips = found.chips.map((label) => ({ label, description: label === found.chip ? ORIGINS[found.origin] : '' }));
    const choice = await vscode.window.showQuickPick([automatic, ...chips], { placeHolder: 'The chip for this file' });
    if (choice) {
      const client = await this.server.client();
      await client?.sendRequest('sassLsp/setChip', { uri, chip: choice === automatic ? null : choice.label });
      await this.refresh();
    }
  }

  private async refresh(): Promise<void> {
    const found = await this.current();
    if (!found) {
      this.item.hide();
      return;
    }
    // A header can hold any text, and the status bar would read $(name) as an icon.
    this.item.text = `$(chip) ${found.chip.replace(/\W/g, '').slice(0, 20)}${found.origin === 'guess' ? '?' : ''}`;
    this.item.tooltip = `The chip is ${ORIGINS[found.origin]}. Click to change it.`;
    this.item.show();
  }
}
