// Keys, forms and dragging. A template gives an element a key with data-key.
import {$, $$, load, send} from './live.js';
import {cursor, step} from './cursor.js';

const on = (type, selector, handle) => document.addEventListener(type, event => {
  const target = event.target.closest?.(selector);
  if (target) handle(target, event);
}, true);

async function go(url, how = 'pushState') {
  history[how](null, '', url);
  await load();
  $('[data-reveal]')?.scrollIntoView({block: 'nearest'});
}
addEventListener('popstate', () => location.reload());

on('click', 'a[data-soft]', (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.getAttribute('href'));
});

let typing;

on('submit', 'form', (form, event) => {
  event.preventDefault();
  clearTimeout(typing);
  const fields = [...new FormData(form, event.submitter)];
  if (form.method !== 'post') return go('?' + new URLSearchParams(fields.filter(([, value]) => value)), 'replaceState');
  send(form.action, fields, () => {
    form.closest('details')?.removeAttribute('open');
    form.reset();
  });
});

// A look into the past may index it, so that field waits for a longer pause.
on('input', 'form[data-instant]', (form, {target}) => {
  clearTimeout(typing);
  typing = setTimeout(() => form.requestSubmit(), target.matches('[data-slow]') ? 600 : 80);
});

on('toggle', 'details', details => {
  const field = $('textarea', details);
  if (!details.open) return details.closest('.outdated')?.remove();
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
  details.scrollIntoView({block: 'nearest'});
});

function countSelected() {
  if (!$('#all')) return;
  const count = $$('[form=bulk]:checked').length;
  $('#all').checked = count > 0;
  $('#selected').textContent = count ? `${count} selected` : 'Select all';
}
on('change', '[type=checkbox]', box => {
  if (box.id === 'all') for (const one of $$('[form=bulk]')) one.checked = box.checked && !one.matches('[data-singly]');
  countSelected();
});
document.addEventListener('loaded', countSelected);

const move = (task, zone) => {
  if (task && zone && !zone.contains(task)) send('/tasks/move', {task: task.dataset.task, zone: zone.dataset.zone});
};
let dragged;
const over = zone => $$('.zone').forEach(each => each.toggleAttribute('data-over', each === zone));
on('dragstart', '.task', (task, event) => {
  dragged = task;
  event.dataTransfer.setData('text/plain', task.dataset.task);
});
on('dragover', '.zone', (zone, event) => {
  if (!dragged) return;
  event.preventDefault();
  over(zone);
});
on('drop', '.zone', (zone, event) => {
  event.preventDefault();
  move(dragged, zone);
});
on('dragend', '.task', () => over(dragged = null));

function press(element) {
  if (element.matches('input:not([type=checkbox])')) element.select();
  if (element.matches('input:not([type=checkbox]), .calendar a')) element.focus();
  element.dispatchEvent(new MouseEvent('click', {bubbles: true, cancelable: true}));
}

// act does what a key asks for, and reports whether there was something.
function act({key, target, repeat, ctrlKey, metaKey, altKey}) {
  const item = cursor();
  if (target.matches('input:not([type=checkbox]), textarea, select')) {
    if (key === 'Enter' && (ctrlKey || metaKey) && target.matches('textarea')) $('button', target.form).click();
    else if (key === 'ArrowDown' && target.matches('[type=search]')) step(1);
    else if (key === 'Escape') {
      target.closest('details')?.removeAttribute('open');
      target.blur();
    } else return false;
    return true;
  }
  if (ctrlKey || metaKey || altKey || $('#help:popover-open') && key !== '?') return false;
  const days = {ArrowUp: -1, ArrowDown: 1, ArrowLeft: -7, ArrowRight: 7}[key];
  if (days && target.closest('.calendar')) {
    const all = $$('.calendar a');
    press(all[all.indexOf(target) + days] ?? target);
  } else if (key === 'j' || key === 'ArrowDown' && target === item) step(1);
  else if (key === 'k' || key === 'ArrowUp' && target === item) step(-1);
  else if (key === '<') move(item, item?.closest('.zone')?.previousElementSibling);
  else if (key === '>') move(item, item?.closest('.zone')?.nextElementSibling);
  else if (key === '/' && !$('#search')) location = '/search';
  else {
    const selector = key === 'Enter' && target === item ? '[data-open]' : `[data-key="${CSS.escape(key)}"]`;
    const element = $$(selector).find(each => [null, item].includes(each.closest('[data-item]')) && each.checkVisibility());
    if (!element || element.disabled) return false;
    if (repeat && !element.matches('a')) return true; // a held key decides once
    const {top, bottom} = element.closest('[data-item]')?.getBoundingClientRect() ?? {};
    if (bottom < 100 || top > innerHeight - 50) step(0); // scrolled out of sight: show it first
    else press(element);
  }
  return true;
}
document.addEventListener('keydown', event => {
  if (!event.isComposing && act(event)) event.preventDefault();
});
