// How one lookup went.
import { h, badge, facts } from './elements.js';

const side = (version) =>
  version && `${version.deleted ? 'a deletion at ' : ''}${version.source}${version.effective ? `, effective ${version.effective}` : ''}`;

const hop = (tried) =>
  h('div', { className: 'hop' },
    h('p', {}, badge(tried.outcome), ' in ', h('b', {}, tried.table), ' for key ', h('code', {}, JSON.stringify(tried.key))),
    facts([
      ['cause', tried.detail],
      ['matched', JSON.stringify(tried.matched) !== JSON.stringify(tried.key) && JSON.stringify(tried.matched)],
      ['read at', tried['lookup-time']],
      ['row', side(tried.source && tried)],
      ['version before', (tried.before || tried.after) && (side(tried.before) ?? 'none')],
      ['version after', (tried.before || tried.after) && (side(tried.after) ?? 'none')],
    ]),
    tried.hints.map((hint) => h('p', { className: 'hint' }, hint)));

export const traceView = (trace) =>
  h('div', { className: 'trace' }, trace.tried.map(hop), h('p', { className: 'quiet' }, trace.when));
