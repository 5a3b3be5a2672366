// Builds a lookup step, with a preview that follows each change.
import { ask, newestOnly } from './server.js';
import { h, card, empty, problem, field, row, input, select, offer, checkbox, button, picker, download } from './elements.js';
import { resultsView } from './results.js';

const TYPING_PAUSE = 200;

/** The fields that the sample events have, nested ones and arrays included. */
function fieldNames(lines) {
  const names = new Set();
  const visit = (value, path) => {
    if (Array.isArray(value)) value.forEach((element) => visit(element, `${path}[]`));
    else if (value && typeof value === 'object') Object.entries(value).forEach(([name, inner]) => visit(inner, path ? `${path}.${name}` : name));
    else if (path) names.add(path);
  };
  for (const line of lines.split('\n')) {
    try {
      visit(JSON.parse(line), '');
    } catch {
      // The preview names the lines that are not JSON.
    }
  }
  return [...names];
}

export function buildView() {
  const tableName = select('table');
  const keys = h('div', { className: 'row' });
  const time = select('time');
  const offset = select('offset', [['', 'current'], ['-', 'past'], ['+', 'future']]);
  const distance = input('distance', '', { value: '5m' });
  const [fullHistory, filter] = ['full-history', 'filter'].map((name) => h('input', { type: 'checkbox', name }));
  const take = picker('take', 'Columns to take');
  const into = input('into', 'the top level');
  const events = h('textarea', { name: 'events', rows: 6, wrap: 'off', spellcheck: false, placeholder: '{"sku": "tea", "placed_at": "2026-03-01T10:00:00Z"}' });
  const timing = h('div', {}, field('Time field', time), row(field('Offset', offset), field('By', distance)), checkbox(fullHistory, 'Use full history: the newest data, whatever the time'));
  const results = resultsView();
  const job = h('pre', { id: 'job', tabIndex: 0 });
  const copy = button('Copy', async () => {
    await navigator.clipboard.writeText(job.textContent);
    copy.textContent = 'Copied';
  });
  const saveEvents = button('Download events.jsonl', () => download('events.jsonl', events.value));
  const jobCard = card('The job file', job, row(copy, button('Download job.yaml', () => download('job.yaml', job.textContent)), saveEvents));
  let table;
  let sample;

  function offerFields() {
    const names = fieldNames(events.value);
    for (const [i, control] of [...keys.querySelectorAll('select')].entries()) {
      const chosen = control.value;
      offer(control, [['', 'choose a field'], ...names]);
      if (!chosen) control.value = names.find((name) => name.toLowerCase() === table.key[i].toLowerCase()) ?? '';
    }
    offer(time, [['', sample.timed ? 'the input’s own time' : 'choose a field'], ...names]);
  }

  function settings() {
    const timed = table.timed && !fullHistory.checked;
    time.disabled = offset.disabled = !timed;
    distance.disabled = !timed || !offset.value;
    const key = [...keys.querySelectorAll('select')].map((control) => control.value);
    return {
      table: tableName.value,
      key: key.length > 1 ? key : key[0],
      time: (timed && time.value) || undefined,
      offset: timed && offset.value ? offset.value.replace('+', '') + distance.value : undefined,
      'full-history': (table.timed && fullHistory.checked) || undefined,
      take: take.chosen(),
      into: into.value || undefined,
      'on-miss': filter.checked ? 'drop' : undefined,
    };
  }

  function lacking(lookup) {
    if (!events.value.trim()) return 'Paste some sample events, one JSON object a line.';
    if ([lookup.key].flat().includes('')) return 'Choose the event’s field for each part of the key.';
    if (!time.disabled && !lookup.time && !sample.timed) return 'Choose the field that holds the event’s time, or use full history.';
    return lookup.take.length ? null : 'Choose the columns to take.';
  }

  const preview = newestOnly(async (isNewest) => {
    jobCard.inert = true;
    await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE));
    if (!isNewest() || !table) return;
    const lookup = settings();
    const answer = lacking(lookup) ? { note: empty(lacking(lookup)) } : await ask('preview', { lookup, events: events.value }).catch((error) => ({ note: problem(error) }));
    if (!isNewest()) return;
    jobCard.hidden = jobCard.inert = Boolean(answer.note);
    if (answer.note) return results.say(answer.note);
    job.textContent = answer.job;
    copy.textContent = 'Copy';
    results.show(answer);
  });

  const chooseTable = newestOnly(async (isNewest) => {
    table = undefined;
    jobCard.hidden = true;
    if (!tableName.value) return results.say(empty(h('a', { href: '#create' }, 'Create a table first.')));
    const found = await ask('table', { table: tableName.value }).catch((error) => results.say(problem(error)));
    if (!isNewest() || !found) return;
    table = found;
    keys.replaceChildren(...table.key.map((column) => field(`Key field for ${column}`, select('key'))));
    timing.hidden = !table.timed;
    take.offer(table.columns, table.columns.map((column) => column.name).filter((name) => !table.own.includes(name)));
    offerFields();
    await preview();
  });

  const oninput = ({ target }) => {
    if (target === events && table) offerFields();
    return target === tableName ? chooseTable() : preview();
  };
  const form = h('form', { oninput, onchange: ({ target }) => target.matches('select') && oninput({ target }), onsubmit: (event) => event.preventDefault(), id: 'build' },
    field('Table', tableName), keys, timing, checkbox(filter, 'Filter missing: drop events that miss'), take.element,
    field('Target', into, 'A field under which the taken columns go.'), field('Sample events', events));

  return {
    element: h('div', { className: 'split wide' }, card('Build a lookup', form), h('div', { className: 'stack' }, card('Preview', results.element), jobCard)),
    async update(state) {
      saveEvents.hidden = Boolean(state.job);
      if (!sample) {
        sample = await ask('events').catch((error) => ({ events: '', error }));
        events.value = sample.events;
        if (sample.error) form.append(problem(sample.error));
      }
      offer(tableName, state.tables);
      await (table ? preview() : chooseTable());
    },
  };
}
