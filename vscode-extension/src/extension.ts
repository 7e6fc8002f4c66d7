import * as path from 'node:path';
import * as vscode from 'vscode';
import { ChipItem } from './chip';
import { isCandidate, languageOf, LANGUAGES } from './detect';
import { Explainer, SCHEME } from './explain';
import { Server } from './server';

const LINES_SNIFFED = 2000;

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const ours = (server = new Server());
  const chip = new ChipItem(ours);
  const explainer = new Explainer(ours, chip);
  // A change of language closes and reopens a document, and a language that the user picks must stay.
  const sniffed = new WeakSet<vscode.TextDocument>();

  function consider(document: vscode.TextDocument): void {
    const extension = path.extname(document.fileName);
    if (LANGUAGES.includes(document.languageId)) {
      sniffed.add(document);
      void ours.client().then(() => chip.refreshSoon());
    } else if (isCandidate(extension) && !sniffed.has(document)) {
      const language = languageOf(extension, document.getText(new vscode.Range(0, 0, LINES_SNIFFED, 0)));
      if (language) {
        sniffed.add(document);
        void vscode.languages.setTextDocumentLanguage(document, language);
      }
    }
  }

  async function restartIfWanted(): Promise<void> {
    if (ours.isWanted) {
      await ours.restart();
    }
  }

  context.subscriptions.push(
    chip.item,
    vscode.workspace.onDidOpenTextDocument(consider),
    vscode.workspace.onDidSaveTextDocument(consider),
    vscode.workspace.onDidGrantWorkspaceTrust(restartIfWanted),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('sassLsp.serverPath') && restartIfWanted()),
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, explainer),
    vscode.window.onDidChangeActiveTextEditor(() => chip.refreshSoon()),
    vscode.window.onDidChangeTextEditorSelection(() => chip.refreshSoon()),
    vscode.languages.onDidChangeDiagnostics(() => chip.refreshSoon()),
    vscode.commands.registerCommand('sassLsp.restart', () => ours.restart()),
    vscode.commands.registerCommand('sassLsp.chooseChip', () => chip.choose()),
    vscode.commands.registerCommand('sassLsp.explain', () => explainer.ask()),
  );
  vscode.workspace.textDocuments.forEach(consider);
}

export function deactivate(): Promise<void> | undefined {
  return server?.stop();
}
