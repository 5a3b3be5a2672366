// A preview: the hit rate, a chart of outcomes, and the events, each with its trace.
import { h, empty, badge, kindOf, picker, shown } from './elements.js';
import { traceView } from './trace.js';

const ROWS_SHOWN = 200;

const outcomeOf = (story) => story.steps[0].outcome ?? 'unreadable';

const fieldsOf = (story) => story.results[0] ?? story.event ?? {};

function chart(stories) {
  const counts = [...Map.groupBy(stories, outcomeOf)].sort(([, one], [, other]) => other.length - one.length);
  const hits = stories.filter((story) => outcomeOf(story) === 'hit').length;
  const bar = ([outcome, own]) => {
    const filled = h('div', { className: `bar ${kindOf(outcome)}` });
    filled.style.width = `${(100 * own.length) / stories.length}%`;
    return [h('span', {}, outcome), h('div', {}, filled), h('span', { className: 'number' }, own.length)];
  };
  return h('div', { className: 'summary' },
    h('div', {}, h('div', { id: 'rate' }, `${Math.floor((100 * hits) / stories.length)}%`), h('small', {}, `${hits} of ${stories.length} events hit`)),
    h('div', { className: 'chart', role: 'group', ariaLabel: 'Outcomes' }, counts.map(bar)));
}

function eventRow(story, columns, written) {
  const [step] = story.steps;
  const details = h('tr', { hidden: true, className: 'details' },
    h('td', { colSpan: columns.length + 1 }, step.traces.length ? step.traces.map(traceView) : `${story.source}: ${step.message}`));
  const toggle = h('button', { type: 'button', className: 'bare', ariaExpanded: 'false', title: 'Show the trace' }, badge(outcomeOf(story)));
  const onclick = () => {
    details.hidden = !details.hidden;
    toggle.ariaExpanded = String(!details.hidden);
  };
  return [
    h('tr', { onclick, className: story.results.length ? '' : 'gone' },
      h('td', {}, toggle, !story.results.length && h('small', {}, story.fate)),
      columns.map((name) => h('td', { className: written.has(name) ? 'written' : '' }, shown(fieldsOf(story)[name])))),
    details,
  ];
}

export function resultsView() {
  const chooser = picker('show', 'Columns shown');
  const summary = h('div');
  const grid = h('div', { className: 'scroll' });
  const hidden = new Set();
  let stories = [];

  const draw = () => {
    const columns = chooser.chosen();
    const written = new Set(stories.flatMap((story) => Object.keys(story.steps[0].wrote)));
    grid.replaceChildren(
      h('table', { id: 'events' },
        h('thead', {}, h('tr', {}, h('th', {}, 'outcome'), columns.map((name) => h('th', { className: written.has(name) ? 'written' : '' }, name)))),
        h('tbody', {}, stories.slice(0, ROWS_SHOWN).map((story) => eventRow(story, columns, written)))),
      h('p', { className: 'quiet' }, `${stories.length > ROWS_SHOWN ? `The first ${ROWS_SHOWN} events. ` : ''}Click an event for its trace.`));
  };
  chooser.element.onchange = ({ target }) => {
    if (target.checked) hidden.delete(target.value);
    else hidden.add(target.value);
    draw();
  };

  const element = h('div');
  return {
    element,
    say: (message) => element.replaceChildren(message),
    show(answer) {
      stories = answer.events;
      if (!stories.length) return element.replaceChildren(empty('Paste some sample events, one JSON object a line.'));
      const names = [...new Set(stories.flatMap((story) => Object.keys(fieldsOf(story))))];
      chooser.offer(names.map((name) => ({ name })), names.filter((name) => !hidden.has(name)));
      summary.replaceChildren(chart(stories), ...answer.warnings.map((warning) => h('p', { className: 'hint' }, warning)));
      draw();
      return element.replaceChildren(summary, chooser.element, grid);
    },
  };
}
