// The cursor is the item that keys act on. It never lands on a proposal because of another's write.
import {$, $$, toast} from './live.js';

export const cursor = () => $('[data-cursor]');

export function point(item, reveal = true) {
  cursor()?.removeAttribute('data-cursor');
  item?.setAttribute('data-cursor', '');
  if (!item || !reveal) return;
  item.focus({preventScroll: true});
  item.scrollIntoView({block: 'nearest'});
}

let place = 0; // where the cursor was last

export function step(by) {
  const items = $$('[data-item]');
  const at = items.indexOf(cursor());
  point(items[Math.max(0, Math.min(items.length - 1, at < 0 ? place : at + by))]);
}

document.addEventListener('focusin', ({target}) => {
  const item = target.closest('[data-item]');
  if (item) point(item, false);
});

let pointer, aimed, pointed, shifted = 0;
const underPointer = () => pointer && document.elementFromPoint(...pointer)?.closest('#cards .card');

document.addEventListener('pointermove', event => { pointer = [event.clientX, event.clientY]; });

document.addEventListener('leaving', () => {
  aimed = underPointer();
  if ((pointed = cursor())) place = $$('[data-item]').indexOf(pointed);
});

document.addEventListener('loaded', ({detail: {unasked}}) => {
  if (unasked && aimed && aimed !== underPointer()) shifted = Date.now();
  if (!pointed || pointed.isConnected) return;
  const moved = pointed.id && document.getElementById(pointed.id);
  if (moved) point(moved, !unasked);
  else if (!unasked && $('#cards')) step(0);
});

// A card can slide under the pointer between aiming and clicking, or between the clicks of a double click.
document.addEventListener('click', event => {
  if (!event.detail || !event.target.closest('#cards button')) return;
  if (event.detail > 1) event.preventDefault();
  else if (Date.now() - shifted < 700) {
    event.preventDefault();
    toast('The inbox has just changed. Look again.', true);
  }
}, true);

point($('#cards [data-item]') ?? $('.marked[data-item]'), false);
$('.document .marked')?.scrollIntoView({block: 'center'});
