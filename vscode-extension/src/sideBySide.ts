// While a listing and its source are both visible, a line and its instructions share a colour, and the cursor marks both.

import * as vscode from 'vscode';
import { fileOf, rangeOf, Run, runAt, runsFrom, SourceMaps } from './sourceMap';

const PAUSE_MS = 80;
// Faint enough for any theme.
const COLORS = ['#2bb5a01f', '#e6c2291f', '#8f6be81f', '#f0604d1f', '#3d9be91f', '#7fc2411f'];

interface Pane {
  editor: vscode.TextEditor;
  file: string;
  runs: Run[]; // with only the frames whose file is visible
  bands: vscode.Range[][]; // by colour
  marked: vscode.Range[];
}

function lineRange(line: number): vscode.Range {
  return new vscode.Range(Math.max(0, line), 0, Math.max(0, line), 0);
}

function color(panes: Pane[]): void {
  const colors = new Map<string, number>();
  for (const listing of panes) {
    for (const run of listing.runs) {
      const { file, line } = run.frames[0];
      const key = `${line} ${file}`;
      const number = colors.get(key) ?? colors.size % COLORS.length;
      if (!colors.has(key)) {
        colors.set(key, number);
        panes.filter((each) => each.file === file).forEach((source) => source.bands[number].push(lineRange(line)));
      }
      listing.bands[number].push(rangeOf(run));
    }
  }
}

function mark(panes: Pane[], active: Pane): void {
  const cursor = active.editor.selection.active.line;
  const frames = runAt(active.runs, cursor)?.frames ?? [{ file: active.file, line: cursor }];
  const runs = panes.map((pane) => runsFrom(pane.runs, frames[0].file, frames[0].line));
  if (runs.some((each) => each.length)) {
    panes.forEach((pane, index) => {
      const lines = frames.filter((frame) => frame.file === pane.file).map((frame) => lineRange(frame.line));
      pane.marked = [...runs[index].map(rangeOf), ...lines];
    });
  }
}

function bringIntoView({ editor, marked }: Pane): void {
  if (marked.length && !marked.some((range) => editor.visibleRanges.some((visible) => visible.intersection(range)))) {
    editor.revealRange(lineRange(marked[0].start.line), vscode.TextEditorRevealType.InCenter);
  }
}

export class SideBySide {
  private readonly bands = COLORS.map((backgroundColor) => vscode.window.createTextEditorDecorationType({ isWholeLine: true, backgroundColor }));
  private readonly marked = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor('sassLsp.sourceLineBackground'),
    borderColor: new vscode.ThemeColor('focusBorder'),
    borderStyle: 'solid',
    borderWidth: '0 0 0 3px',
    overviewRulerColor: new vscode.ThemeColor('focusBorder'),
  });
  private painted = new WeakSet<vscode.TextEditor>();
  private timer: NodeJS.Timeout | undefined;
  private turn = 0;
  private hasMoved = false;

  constructor(private readonly maps: SourceMaps) {}

  /** Only a move of the cursor scrolls the other side. */
  refreshSoon(hasMoved = false): void {
    const turn = ++this.turn;
    this.hasMoved ||= hasMoved;
    clearTimeout(this.timer);
    this.timer = setTimeout(async () => {
      const panes = await this.panes();
      if (turn === this.turn) {
        this.paint(panes);
      }
    }, PAUSE_MS);
  }

  dispose(): void {
    clearTimeout(this.timer);
    [...this.bands, this.marked].forEach((each) => each.dispose());
  }

  private async panes(): Promise<Pane[]> {
    const editors = vscode.window.visibleTextEditors;
    const files = editors.map((editor) => fileOf(editor.document.uri));
    return Promise.all(
      editors.map(async (editor, index) => {
        const all = new Set(files).size > 1 ? await this.maps.of(editor.document).catch(() => []) : [];
        const runs = all.map((run) => ({ ...run, frames: run.frames.filter((frame) => files.includes(frame.file)) }));
        return { editor, file: files[index], runs: runs.filter((run) => run.frames.length), bands: COLORS.map(() => []), marked: [] };
      }),
    );
  }

  private paint(panes: Pane[]): void {
    const active = panes.find((pane) => pane.editor === vscode.window.activeTextEditor);
    const isPaired = panes.some((pane) => pane.runs.length);
    if (vscode.workspace.getConfiguration('sassLsp').get('sourceColors')) {
      color(panes);
    }
    if (active) {
      mark(panes, active);
    }
    for (const pane of panes.filter(({ editor }) => isPaired || this.painted.has(editor))) {
      this.bands.forEach((band, number) => pane.editor.setDecorations(band, pane.bands[number]));
      pane.editor.setDecorations(this.marked, pane.marked);
      if (this.hasMoved && pane !== active) {
        bringIntoView(pane);
      }
    }
    this.painted = new WeakSet(isPaired ? panes.map((pane) => pane.editor) : []);
    this.hasMoved = false;
  }
}
