// Shows the view that the address names. Each view is made once, so that it keeps its draft.
import { ask } from './server.js';
import { problem } from './elements.js';
import { tablesView } from './tables.js';
import { createView } from './create.js';
import { buildView } from './build.js';

const views = { tables: tablesView(), create: createView(show), build: buildView() };
const main = document.querySelector('main');

async function show() {
  const [wanted, argument] = location.hash.slice(1).split('/');
  const name = Object.hasOwn(views, wanted) ? wanted : 'tables';
  for (const link of document.querySelectorAll('nav a')) {
    link.ariaCurrent = link.hash === `#${name}` ? 'page' : null;
  }
  try {
    const state = await ask('state');
    const scope = document.querySelector('#scope');
    scope.title = [state.job, state.catalog].filter(Boolean).join('\n');
    scope.textContent = [
      state.job && `job ${state.job.split('/').pop()}`,
      state.catalog && `catalog ${state.catalog.split('/').pop()}`,
    ].filter(Boolean).join(' · ');
    if (main.firstChild !== views[name].element) main.replaceChildren(views[name].element);
    await views[name].update(state, argument && decodeURIComponent(argument));
  } catch (error) {
    main.replaceChildren(problem(error));
  }
}

addEventListener('hashchange', show);
show();
