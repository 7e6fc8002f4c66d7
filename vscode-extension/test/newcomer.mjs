// Uses the extension with no server installed, as someone would on their first day.

import assert from 'node:assert/strict';
import { command, discard, drive, open, page, pick, picture, shown } from './editor.mjs';

const MODE = '[id="status.editor.mode"]';
const button = (name) => page.locator('.notification-toast .monaco-button', { hasText: name });

async function install() {
  await open('forgotten-wait.cuasm', 'NVIDIA SASS');
  await button('Open Settings').click();
  await shown('.settings-editor .setting-item-label', 'Server Path');
  await page.keyboard.press('Escape');
  await command('View: Close All Editors');
  await open('forgotten-wait.cuasm', 'NVIDIA SASS');
  await command('GPU Assembly: Restart the Server');
  await button('Install the Server').click();
  await page.locator('.codelens-decoration a').first().waitFor({ timeout: 300_000 });
  await shown('[id="status.editor.selection"]', 'Ln 1,');
  await shown('[id$="sassLsp.chip"]', /sm_90$/);
}

async function enter() {
  for (const [name, language, lines] of [
    ['saxpy.cuasm', 'NVIDIA SASS', ['loop:', 'NOP']],
    ['forgotten-wait.gfx942.s', 'amdgcn', ['again:', 's_barrier', 'v_mov_b32 v0, v1']],
    ['evergreen.s', 'AMD Evergreen', ['first:', 'CF_END']],
  ]) {
    await open(name, language);
    await page.keyboard.press('Control+End');
    const line = async () => +(await page.locator('[id="status.editor.selection"]').innerText()).match(/Ln (\d+)/)[1];
    for (const text of lines) {
      await page.keyboard.type(text, { delay: 30 });
      await page.waitForTimeout(700);
      const before = await line();
      await page.keyboard.press('Enter');
      await page.waitForTimeout(400);
      assert.equal(await line(), before + 1, text);
    }
    await discard();
  }
}

async function detection() {
  await open('plain.sass', 'NVIDIA SASS');
  await open('empty.sass', '');
  await page.keyboard.insertText('MOV R0, 0x1 ;\n');
  await shown(MODE, 'NVIDIA SASS');
  await discard();
  await page.keyboard.press('Control+Alt+N');
  await shown(MODE, 'Plain Text');
  await page.keyboard.insertText('s_load_dword s4, s[0:1], 0x8\ns_endpgm\n');
  await shown(MODE, 'amdgcn');
  await discard();
}

async function walkthrough() {
  await command('View: Close All Editors');
  await command('Welcome: Open Walkthrough...');
  await pick('Control+A', 'GPU Assembly', 'GPU Assembly');
  for (const [step, sign] of [['Find a missing wait', '.squiggly-error'], ['Find a race', '.squiggly-error'], ['See why a loop', '.codelens-decoration a']]) {
    await page.locator('.getting-started-step', { hasText: step }).click();
    await page.locator('.getting-started-step.expanded .monaco-button', { hasText: 'Open the Example' }).click();
    // The walkthrough may take the focus back, and then the lenses wait until the editor has it again.
    await page.locator('.view-lines').first().click();
    await page.locator(sign).first().waitFor();
    await picture('walkthrough');
    await discard();
  }
}

await drive(install, enter, detection, walkthrough);
