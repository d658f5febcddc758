// Keeps the page equal to what the server renders, and sends forms to it.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

// The token leaves the address bar for storage that no other port can read.
const address = new URL(location);
if (address.searchParams.has('token')) {
  localStorage.token = address.searchParams.get('token');
  address.searchParams.delete('token');
  history.replaceState(null, '', address);
}

// These attributes are the user's doing, and a new rendering leaves them alone.
const local = ['open', 'data-cursor', 'data-over'];

// morph changes a node into another, and keeps focus, scrolling and typed text where it can.
function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !local.includes(name)) old.removeAttribute(name);
  }
  for (const {name, value} of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const wanted = [...fresh.childNodes].filter(node => !spacing(node));
  const ids = new Set(wanted.map(node => node.id));
  const named = new Map();
  for (const node of [...old.childNodes]) {
    if (ids.has(node.id) && node.id) named.set(node.id, node);
    else if (node.id && $('details[open] textarea', node)) node.classList.add('outdated');
    else if (node.id || spacing(node)) node.remove();
  }
  const spare = node => node && !node.classList?.contains('outdated');
  let at = old.firstChild;
  for (const node of wanted) {
    while (at && !spare(at)) at = at.nextSibling;
    const match = node.id ? named.get(node.id) : !at?.id && at?.nodeName === node.nodeName && at;
    if (match && match === at) at = at.nextSibling;
    else old.insertBefore(match || node, at);
    if (match) morph(match, node);
  }
  while (at) {
    const next = at.nextSibling;
    if (spare(at)) at.remove();
    at = next;
  }
}

// spacing is the indentation of a template around elements that have an ID. Matching it would move them.
const spacing = node => node.nodeType === Node.TEXT_NODE && !node.data.trim() && (node.previousSibling?.id || node.nextSibling?.id);

let loading;

// load shows the current address anew. Of loads that overlap, the last counts.
export async function load(unasked = false) {
  loading?.abort();
  const {signal} = loading = new AbortController();
  const html = await fetch(location.href, {signal}).then(response => response.text()).catch(() => '');
  const fresh = new DOMParser().parseFromString(html, 'text/html').getElementById('page');
  if (signal.aborted) return;
  loading = null;
  if (!fresh) return; // the next pulse says so
  document.dispatchEvent(new CustomEvent('leaving', {detail: {unasked}}));
  morph($('#page'), fresh);
  document.dispatchEvent(new CustomEvent('loaded', {detail: {unasked}}));
}

let fading;

export function toast(message, failed = false) {
  $('#toast').textContent = message.trim();
  $('#toast').className = failed ? 'failed' : '';
  clearTimeout(fading);
  fading = setTimeout(() => { $('#toast').textContent = ''; }, failed ? 10000 : 4000);
}

let sending = false;

// send posts fields, and shows the outcome. While one is on its way, another is
// dropped: a key pressed twice must not decide a proposal that was not on screen.
export async function send(action, fields, done) {
  if (sending) return;
  sending = true;
  try {
    const body = new URLSearchParams(fields);
    body.set('token', localStorage.token);
    const response = await fetch(action, {method: 'POST', body});
    const outcome = await response.text();
    if (response.ok) done?.();
    await load(!response.ok);
    toast(outcome, !response.ok);
  } catch {
    toast('The board did not answer. Look again once it is back.', true);
  } finally {
    sending = false;
  }
}

async function watch() {
  if (!document.hidden && !sending) {
    try {
      const response = await fetch('/pulse');
      const stamp = await response.text();
      $('#offline').hidden = response.ok;
      if (response.ok && !sending && !loading && (stamp !== $('#page').dataset.stamp || $('[data-live]'))) await load(true);
    } catch {
      $('#offline').hidden = false;
    }
  }
  setTimeout(watch, 1000);
}
setTimeout(watch, 200);
