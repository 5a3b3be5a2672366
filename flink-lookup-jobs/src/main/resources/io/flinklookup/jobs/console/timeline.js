// A key's history, drawn to scale, with the lookup time on it.
import { h, shown } from './elements.js';

const DAY = 86_400_000;

export function timeline(answer, ownColumns) {
  const lookup = Date.parse(answer['lookup-time']);
  const times = [lookup, ...answer.history.map((span) => Date.parse(span.from))].filter(Number.isFinite);
  const reach = Math.max(...times) - Math.min(...times) || DAY;
  const start = Math.min(...times) - reach * 0.08;
  const end = Math.max(...times) + reach * 0.25;
  const percent = (time) => Math.min(100, (100 * (time - start)) / (end - start));
  const place = (element, from, until) => {
    element.style.left = `${from}%`;
    if (until !== undefined) element.style.width = `${until - from}%`;
    return element;
  };

  const spans = answer.history.map((span) => {
    const values = Object.entries(span.row ?? {}).filter(([name]) => !ownColumns.includes(name));
    const text = span.row ? values.map(([, value]) => shown(value)).join(', ') : 'no row';
    const title = `${text}\nfrom ${span.from ?? 'always'} until ${span.until ?? 'further notice'}\n${span.source ?? ''}`;
    const className = `span${span.row ? '' : ' gap'}${span.current ? ' current' : ''}`;
    return place(
      h('div', { className, title, tabIndex: 0, ariaLabel: title, role: 'listitem' }, text),
      span.from ? percent(Date.parse(span.from)) : 0,
      span.until ? percent(Date.parse(span.until)) : 100);
  });

  let last = -Infinity;
  const ticks = answer.history.filter((span) => span.from).flatMap((span) => {
    const at = percent(Date.parse(span.from));
    if (at - last < 16) return [];
    last = at;
    return place(h('span', { className: 'tick' }, span.from.replace('T00:00:00Z', '').replace('T', ' ')), at);
  });

  return h('figure', { className: 'timeline' },
    h('div', { className: 'track', role: 'list' }, spans,
      Number.isFinite(lookup) && place(h('div', { className: 'marker' }, h('span', {}, 'lookup time')), percent(lookup)), ticks),
    answer.changes > answer.history.length &&
      h('figcaption', { className: 'quiet' }, `The ${answer.history.length} changes nearest to the lookup time, of ${answer.changes}.`));
}
