// Draws a binary's kernels by chip. Names come from the binary, so they are only ever set as text.

const MOST_ROWS_A_CHIP = 200; // a library can have tens of thousands
const MOST_BYTES_IN_ONE_LISTING = 1_000_000;

const editor = acquireVsCodeApi();
const filter = document.querySelector('input');
const main = document.querySelector('main');
let chips = new Map();

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function opener(arch, kernel, name) {
  const button = element('button', name);
  button.title = kernel;
  button.addEventListener('click', () => editor.postMessage({ type: 'open', arch, kernel, name }));
  return button;
}

function row({ arch, kernel, name, bytes, registers, shared_bytes }) {
  const numbers = [registers, shared_bytes, bytes].map((each) => element('td', each?.toLocaleString('en') ?? ''));
  return element('tr', element('td', opener(arch, kernel, name)), ...numbers);
}

function section(chip, kernels, words) {
  const matching = kernels.filter((each) => words.every((word) => each.searched.includes(word)));
  if (!matching.length) {
    return [];
  }
  const head = element('tr', ...['Kernel', 'Registers', 'Shared bytes', 'Code bytes'].map((each) => element('th', each)));
  const parts = [element('h2', chip), element('table', head, ...matching.slice(0, MOST_ROWS_A_CHIP).map(row))];
  if (matching.length > MOST_ROWS_A_CHIP) {
    parts.push(element('p', `${(matching.length - MOST_ROWS_A_CHIP).toLocaleString('en')} more: filter to see them.`));
  }
  if (!words.length && kernels.length > 1 && kernels.reduce((sum, each) => sum + each.bytes, 0) <= MOST_BYTES_IN_ONE_LISTING) {
    parts.push(element('p', opener(chip, '', 'All kernels')));
  }
  return [element('section', ...parts)];
}

function draw() {
  const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
  const sections = [...chips].flatMap(([chip, kernels]) => section(chip, kernels, words));
  main.replaceChildren(...(sections.length ? sections : ['No kernel matches.']));
}

/** Objects of one library can each hold the same kernel, and one listing shows them all. */
function byChip(kernels) {
  const order = new Intl.Collator('en', { numeric: true }).compare;
  const distinct = [...new Map(kernels.map((each) => [`${each.arch} ${each.kernel}`, each])).values()];
  const grouped = new Map([...new Set(distinct.map((each) => each.arch))].sort(order).map((chip) => [chip, []]));
  for (const each of distinct.sort((a, b) => order(a.name, b.name))) {
    grouped.get(each.arch).push({ ...each, searched: `${each.arch} ${each.kernel} ${each.name}`.toLowerCase() });
  }
  return grouped;
}

window.addEventListener('message', ({ data }) => {
  filter.hidden = !data.kernels;
  if (data.kernels) {
    chips = byChip(data.kernels);
    draw();
  } else {
    main.replaceChildren(data.problem);
  }
});
window.addEventListener('focus', () => document.activeElement === document.body && filter.focus());
filter.addEventListener('input', () => chips.size && draw());
filter.addEventListener('keydown', ({ key }) => key === 'Enter' && main.querySelector('button')?.click());
if (document.hasFocus()) {
  filter.focus();
}
editor.postMessage({ type: 'ready' });
