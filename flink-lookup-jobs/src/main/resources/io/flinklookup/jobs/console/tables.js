// The tables: what each holds, and what it says for a key at a time.
import { ask, newestOnly } from './server.js';
import { h, card, empty, problem, field, row, input, facts, shown } from './elements.js';
import { traceView } from './trace.js';
import { timeline } from './timeline.js';

function lookupCard(name, table) {
  const keys = table.key.map((column) => input('key', '', { ariaLabel: column }));
  const at = input('at', 'the newest data');
  const result = h('div', { id: 'answer', ariaLive: 'polite' }, empty('Enter a key to see its row, or why it has none.'));
  const look = newestOnly(async (isNewest) => {
    const view = await ask('get', { table: name, key: keys.map((key) => key.value), at: at.value }).then(
      (answer) => [
        answer.history.length > 0 && timeline(answer, table.own),
        h('div', { className: 'halves' },
          traceView(answer.trace),
          answer.row && h('div', { className: 'found' }, facts(Object.entries(answer.row).map(([column, value]) => [column, shown(value)])))),
      ],
      problem);
    if (isNewest()) result.replaceChildren(h('div', {}, view));
  });
  const onsubmit = (event) => {
    event.preventDefault();
    look();
  };
  return card('Look a key up',
    h('form', { onsubmit },
      row(keys.map((key, i) => field(table.key[i], key)), table.timed && field('At, in ISO 8601', at), h('button', { id: 'look' }, 'Look up'))),
    result);
}

const description = (name, table) =>
  card(name,
    h('div', { className: 'halves' },
      facts(Object.entries(table.facts).filter(([fact]) => fact !== 'table' && fact !== 'columns')),
      h('div', { className: 'columns' }, table.columns.map((column) => h('span', { className: 'chip' }, column.name, h('small', {}, column.type))))));

export function tablesView() {
  const list = h('ul', { className: 'list' });
  const detail = h('div', { className: 'stack' });
  const update = newestOnly(async (isNewest, state, wanted) => {
    const name = state.tables.includes(wanted) ? wanted : state.tables[0];
    const focused = list.contains(document.activeElement);
    list.replaceChildren(...state.tables.map((table) =>
      h('li', {}, h('a', { href: `#tables/${encodeURIComponent(table)}`, ariaCurrent: table === name ? 'true' : null }, table))));
    if (focused) list.querySelector('[aria-current]').focus();
    const cards = name === undefined
      ? [card('No tables yet', empty(state.catalog ? h('a', { href: '#create' }, 'Upload a file, and create the first table.') : 'The job defines none.'))]
      : await ask('table', { table: name }).then((table) => [description(name, table), lookupCard(name, table)], (error) => [card(name, problem(error))]);
    if (isNewest()) detail.replaceChildren(...cards);
  });
  return { element: h('div', { className: 'split narrow' }, card('Tables', list), detail), update };
}
