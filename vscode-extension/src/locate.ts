// Finds the server's executable.

import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import * as path from 'node:path';
import * as vscode from 'vscode';

const NAME = process.platform === 'win32' ? 'sass-lsp.exe' : 'sass-lsp';
const BIN = process.platform === 'win32' ? 'Scripts' : 'bin';

interface PythonExtension {
  environments: { getActiveEnvironmentPath(): { path: string } };
}

export async function locateServer(): Promise<string> {
  const configured = configuredPath();
  const candidates = configured ? fromSetting(configured) : [...(await inEnvironments()), ...onPath(NAME)];
  const found = candidates.find(isExecutable);
  if (found) {
    return found;
  }
  throw new Error(
    configured
      ? 'The setting sassLsp.serverPath names no executable file.'
      : 'The sass-lsp server was not found. Run "pip install ." in a clone of sass-lsp, then select that ' +
        'Python environment, or put its sass-lsp on the PATH or in the setting sassLsp.serverPath.',
  );
}

/** In an untrusted workspace VS Code leaves the workspace's own value out, as package.json asks. */
function configuredPath(): string {
  return vscode.workspace.getConfiguration('sassLsp').get('serverPath', '').trim();
}

function trustedFolders(): string[] {
  return vscode.workspace.isTrusted ? (vscode.workspace.workspaceFolders ?? []).map((each) => each.uri.fsPath) : [];
}

function fromSetting(setting: string): string[] {
  const name = setting.replace(/^~(?=[/\\])/, homedir()).replace(/^\$\{workspaceFolder\}/, '.');
  if (path.isAbsolute(name)) {
    return [name];
  }
  return path.basename(name) === name ? onPath(name) : trustedFolders().map((folder) => path.join(folder, name));
}

/** A workspace can choose its own Python environment, so none counts unless it is trusted. */
async function inEnvironments(): Promise<string[]> {
  if (!vscode.workspace.isTrusted) {
    return [];
  }
  const activating = vscode.extensions.getExtension<PythonExtension>('ms-python.python')?.activate();
  const python = await Promise.resolve(activating).catch(() => undefined); // its failure is not ours
  const active = python?.environments.getActiveEnvironmentPath().path; // an interpreter, or an environment's folder
  const roots = [active, active && path.dirname(active), process.env.VIRTUAL_ENV, process.env.CONDA_PREFIX];
  roots.push(...trustedFolders().map((folder) => path.join(folder, '.venv')));
  return roots.flatMap((root) => (root && path.isAbsolute(root) ? [path.join(root, NAME), path.join(root, BIN, NAME)] : []));
}

function onPath(name: string): string[] {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return folders.filter((folder) => path.isAbsolute(folder)).map((folder) => path.join(folder, name));
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
