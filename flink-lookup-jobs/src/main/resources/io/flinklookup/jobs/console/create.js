// Uploads a version, and binds a table to one.
import { ask, send, newestOnly } from './server.js';
import { h, card, empty, problem, done, field, row, input, select, offer, picker } from './elements.js';

/** Runs a form's request, and says that it is done only once it is. The form keeps its values. */
function submitting(status, waiting, work) {
  return async (event) => {
    event.preventDefault();
    if (status.ariaBusy === 'true') return;
    status.ariaBusy = 'true';
    status.replaceChildren(empty(waiting));
    status.replaceChildren(await work().catch(problem));
    status.ariaBusy = 'false';
  };
}

function uploadCard(uploaded) {
  const resource = input('resource', 'prices', { required: true });
  const file = h('input', { type: 'file', name: 'file', required: true });
  const effective = input('effective', 'now');
  const help = h('small');
  const status = h('div', { id: 'uploaded' });
  let limit;
  const onsubmit = submitting(status, 'Uploading…', async () => {
    const [chosen] = file.files;
    if (chosen.size > limit) throw new Error(`${chosen.name} is too large. ${help.textContent}`);
    const version = await send(`upload?${new URLSearchParams({ resource: resource.value, file: chosen.name, effective: effective.value })}`, chosen);
    await uploaded(version.resource);
    return done(`Stored version ${version.version} of ${version.resource}.`);
  });
  return {
    element: card('Upload a version',
      h('form', { onsubmit, id: 'upload' },
        row(field('Resource', resource), field('Effective, in ISO 8601', effective)),
        row(field('File', file), h('button', { className: 'plain' }, 'Upload')), help, status)),
    update(state) {
      limit = state['upload-limit'];
      help.textContent = `Up to ${limit / 2 ** 20} MB. The command "resource upload" takes larger files, and folders.`;
    },
  };
}

export function createView(reload) {
  const name = input('name', 'prices', { required: true });
  const [resource, version, path] = ['resource', 'version', 'path'].map((control) => select(control));
  const format = select('format', [['', 'by the file’s name'], 'csv', 'jsonl', 'json']);
  const history = select('history', [['', 'none: every row always holds'], 'changes', 'snapshots']);
  const effective = select('effective');
  const key = picker('key', 'Key');
  const unread = h('div');
  const yaml = h('pre', { id: 'yaml', tabIndex: 0 });
  const status = h('div', { id: 'created' });
  let versions = [];

  const source = () => ({
    resource: { name: resource.value, version: version.value, path: path.value || undefined },
    format: format.value || undefined,
  });
  const draft = newestOnly(async (isNewest) => {
    effective.disabled = !history.value;
    const settings = {
      ...source(),
      key: key.chosen().length ? key.chosen() : undefined,
      history: history.value || undefined,
      effective: (history.value && effective.value) || undefined,
    };
    const text = resource.value ? (await ask('draft', { settings })).yaml : '# Upload a file first.';
    if (isNewest()) yaml.textContent = text;
  });
  const choose = newestOnly(async (isNewest) => {
    const own = versions.filter((one) => one.resource === resource.value).reverse();
    offer(version, own.length ? ['latest', ...own.map((one) => [one.version, `${one.version}, effective ${one.effective}`])] : []);
    const files = (own.find((one) => String(one.version) === version.value) ?? own[0])?.files ?? [];
    offer(path, own.length ? [...files.map((file) => file.path), ['', 'all its files']] : []);
    const found = own.length ? await ask('columns', { settings: source() }).catch((error) => ({ error })) : { columns: [] };
    if (!isNewest()) return;
    unread.replaceChildren(found.error ? problem(found.error) : own.length ? '' : empty('The file’s columns show here.'));
    key.offer(found.columns ?? []);
    offer(effective, [['', 'each version’s own time'], ...(found.columns ?? []).map((column) => column.name)]);
    await draft();
  });

  const onsubmit = submitting(status, 'Loading the whole file…', async () => {
    await draft();
    if (!key.chosen().length && !history.value) throw new Error('Choose a key, or a history for a table that is a single timeline.');
    const table = await ask('create', { name: name.value, yaml: yaml.textContent });
    const link = h('a', { href: `#tables/${encodeURIComponent(table.name)}` }, 'Open it');
    return h('div', {}, done(`Created ${table.name}: version ${table.version}, ${table.keys} distinct keys. `, link),
      table.warnings.map((warning) => h('p', { className: 'hint' }, warning)));
  });
  const onchange = (event) => ([resource, version, path, format].includes(event.target) ? choose() : draft());
  const upload = uploadCard(async (stored) => {
    offer(resource, [stored]);
    await reload();
  });
  const forms = h('div', { className: 'split' },
    h('div', { className: 'stack' }, upload.element,
      card('Create a table',
        h('form', { onsubmit, onchange, id: 'create' },
          field('Name', name), row(field('Resource', resource), field('Version', version)), row(field('File', path), field('Format', format)),
          key.element, unread, row(field('History', history), field('Effective time', effective)), h('button', {}, 'Create'), status))),
    card('What is submitted', yaml));

  const element = h('div');
  return {
    element,
    async update(state) {
      if (!element.contains(forms)) {
        element.replaceChildren(state.catalog ? forms : card('No catalog', empty('Tables are created in a catalog. Start the console with --catalog DIR.')));
      }
      versions = state.versions;
      upload.update(state);
      offer(resource, [...new Set(versions.map((one) => one.resource))]);
      await choose();
    },
  };
}
