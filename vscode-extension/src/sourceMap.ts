// Which lines of a listing each source line has given.

import { realpathSync } from 'node:fs';
import * as vscode from 'vscode';
import { LANGUAGES } from './detect';
import { Server } from './server';

interface Frame {
  uri: string;
  line: number;
  readable: boolean; // or else it is missing or outside the project, and must not be opened
}

/** The lines from `start` to before `end`. The innermost frame is first. */
export interface Run {
  start: number;
  end: number;
  frames: (Frame & { file: string })[];
}

/** The compiler and the editor may have reached a file by different links. */
export function fileOf(uri: vscode.Uri): string {
  try {
    return uri.scheme === 'file' ? vscode.Uri.file(realpathSync(uri.fsPath)).fsPath : uri.toString();
  } catch {
    return uri.fsPath;
  }
}

export function runAt(runs: Run[], line: number): Run | undefined {
  return runs.find((run) => run.start <= line && line < run.end);
}

/** With what was inlined at that line. */
export function runsFrom(runs: Run[], file: string, line: number): Run[] {
  return runs.filter((run) => run.frames.some((frame) => frame.line === line && frame.file === file));
}

export function rangeOf(run: Run): vscode.Range {
  return new vscode.Range(run.start, 0, run.end - 1, 0);
}

export class SourceMaps {
  private readonly known = new WeakMap<vscode.TextDocument, { version: number; runs: Run[] }>();

  constructor(private readonly server: Server) {}

  /** As last asked for, which will do while the text is the same. */
  async of(document: vscode.TextDocument): Promise<Run[]> {
    const known = this.known.get(document);
    return known?.version === document.version ? known.runs : this.afresh(document);
  }

  /** Before a file is opened, since what may be read can have changed. */
  async afresh(document: vscode.TextDocument): Promise<Run[]> {
    const client = LANGUAGES.includes(document.languageId) ? await this.server.client() : undefined;
    const { version } = document;
    const found = client?.isRunning() && (await client.sendRequest<Run[] | null>('sassLsp/sourceLines', { uri: document.uri.toString() }));
    if (!found) {
      return [];
    }
    const files = new Map<string, string>();
    for (const frame of found.flatMap((run) => run.frames)) {
      frame.file = files.get(frame.uri) ?? (frame.readable ? fileOf(vscode.Uri.parse(frame.uri)) : vscode.Uri.parse(frame.uri).fsPath);
      files.set(frame.uri, frame.file);
    }
    this.known.set(document, { version, runs: found });
    return found;
  }
}
