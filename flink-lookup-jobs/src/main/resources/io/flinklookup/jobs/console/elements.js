// Makes elements. Data only ever becomes text nodes and property values, never markup.

export function h(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat(2).filter((child) => child || child === 0));
  return element;
}

export const card = (title, ...children) => h('section', { className: 'card' }, h('h2', {}, title), children);

export const empty = (...children) => h('p', { className: 'empty' }, children);

export const problem = (error) => h('p', { className: 'problem', role: 'alert' }, error.message);

export const done = (...children) => h('p', { className: 'done', role: 'status' }, children);

export const field = (label, control, help) =>
  h('label', { className: 'field' }, h('span', {}, label), control, help && h('small', {}, help));

export const row = (...children) => h('div', { className: 'row' }, children);

export const input = (name, placeholder = '', more = {}) =>
  h('input', { name, placeholder, autocomplete: 'off', spellcheck: false, ...more });

export const checkbox = (control, ...label) => h('label', { className: 'check' }, control, label);

export const button = (text, onclick) => h('button', { type: 'button', className: 'plain', onclick }, text);

const ERRORS = ['bad-time', 'expired', 'incomplete', 'source-error', 'unreadable'];

export const kindOf = (outcome) => (outcome === 'hit' ? 'hit' : ERRORS.includes(outcome) ? 'error' : 'miss');

export const badge = (outcome) => h('span', { className: `badge ${kindOf(outcome)}` }, outcome);

/** Text as it is, with quotes only where its spaces would not show. Any other value as JSON. */
export const shown = (value) =>
  value === undefined ? '' : typeof value === 'string' && value && value === value.trim() ? value : JSON.stringify(value);

export const facts = (pairs) =>
  h('dl', {}, pairs.filter(([, value]) => value).map(([name, value]) => [h('dt', {}, name), h('dd', {}, value)]));

/** Sets the choices of a select, each a value or [value, label], and keeps the chosen one if it can. */
export function offer(select, choices) {
  const chosen = select.value;
  select.replaceChildren(...choices.map((choice) => (Array.isArray(choice) ? new Option(choice[1], choice[0]) : new Option(choice))));
  if ([...select.options].some((option) => option.value === chosen)) select.value = chosen;
  return select;
}

export const select = (name, choices = []) => offer(h('select', { name }), choices);

/** A group of checkboxes, one for each column. */
export function picker(name, legend) {
  const list = h('div', { className: 'picks' });
  const chosen = () => [...list.querySelectorAll(':checked')].map((box) => box.value);
  return {
    element: h('fieldset', {}, h('legend', {}, legend), list),
    chosen,
    offer(columns, ticked = chosen()) {
      const box = (column) => h('input', { type: 'checkbox', name, value: column.name, checked: ticked.includes(column.name) });
      list.replaceChildren(...columns.map((column) => checkbox(box(column), column.name, column.type && h('small', {}, column.type))));
    },
  };
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  h('a', { href, download: name }).click();
  URL.revokeObjectURL(href);
}
