// Reads a binary with `sass-lsp disassemble`. In a process of its own, a file that a build cuts short harms nothing else.

import { execFile } from 'node:child_process';
import { existsSync, unwatchFile, watchFile } from 'node:fs';
import { homedir } from 'node:os';
import * as path from 'node:path';
import * as vscode from 'vscode';
import { locateServer } from './locate';

const MOST_OUTPUT_BYTES = 400_000_000;
const POLL_MS = 500;
const EXIT_TROUBLE = 2; // also for a listing of which only a part is decoded

/** A row of `--list`. */
export interface Kernel {
  arch: string;
  kernel: string;
  name: string;
  bytes: number;
  registers: number | null;
  shared_bytes: number | null;
}

export async function kernelsIn(binary: string, signal: AbortSignal): Promise<Kernel[]> {
  return JSON.parse(await disassemble(binary, ['--list', '--format=json'], signal));
}

/** Of all the chip's kernels, if none is named. */
export function listingOf(binary: string, arch: string, kernel: string, signal: AbortSignal): Promise<string> {
  const glob = kernel.replace(/[*?[]/g, '[$&]');
  return disassemble(binary, [`--arch=${arch}`, ...(kernel ? [`--kernel=${glob}`] : [])], signal);
}

/** By polling, since a build may replace the file or its whole folder, and outside the workspace too. */
export function onRebuild(binary: string, listener: () => void): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  function changed(): void {
    clearTimeout(timer);
    timer = setTimeout(listener, POLL_MS * 1.5); // once a poll has found the linker done
  }
  watchFile(binary, { interval: POLL_MS, persistent: false }, changed);
  return new vscode.Disposable(() => {
    clearTimeout(timer);
    unwatchFile(binary, changed);
  });
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function allowedFolders(): string[] {
  const folders = vscode.workspace.getConfiguration('sassLsp').get<string[]>('allowedPaths', []);
  return folders.map((each) => each.replace(/^~(?=[/\\]|$)/, homedir())).filter((each) => path.isAbsolute(each) && existsSync(each));
}

async function disassemble(binary: string, options: string[], signal: AbortSignal): Promise<string> {
  const command = await locateServer();
  const args = ['disassemble', ...options, ...allowedFolders().map((each) => `--allow-path=${each}`), '--', binary];
  return new Promise((resolve, reject) => {
    execFile(command, args, { maxBuffer: MOST_OUTPUT_BYTES, signal }, (error, output, complaint) => {
      const reason = complaint.trim().replace(/^sass-lsp: /, '');
      if (error?.code === EXIT_TROUBLE && output && !options.includes('--list')) {
        void vscode.window.showWarningMessage(reason.replace(/[[\]]/g, ' ')); // or a name in it could be a link
        resolve(output);
      } else if (error) {
        reject(new Error(reason || error.message));
      } else {
        resolve(output);
      }
    });
  });
}
