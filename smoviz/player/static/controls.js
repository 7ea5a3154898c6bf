// The player's markup, and which key and button does what.

const SPEEDS = [0.5, 1, 2, 4, 8, 15, 30, 60];
const FIRST_SPEED = 2;
const ICONS = {
  first: "M3 3h2v10H3zM13 3v10L6 8z",
  previous: "M11.5 3v10l-8-5z",
  play: "M4 2.5v11L13.5 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  next: "M4.5 3v10l8-5z",
  last: "M11 3h2v10h-2zM3 3v10l7-5z",
};

// Clickers send PageUp and PageDown, a dot or B to blank the screen, and F5 to start.
const KEYS = {
  ArrowRight: "next",
  ArrowDown: "next",
  PageDown: "next",
  ArrowLeft: "previous",
  ArrowUp: "previous",
  PageUp: "previous",
  Home: "first",
  End: "last",
  " ": "play",
  s: "slow",
  c: "source",
  a: "ask",
  r: "reveal",
  ".": "reveal",
  b: "reveal",
  m: "landmark",
  f: "present",
  "]": "nextPoint",
  "[": "previousPoint",
  Enter: "choose",
  Escape: "closeTip",
};

const icon = (name) => `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
const transport = (action, name, key) =>
  `<button data-do="${action}" aria-label="${name}" title="${name} (${key})">${icon(action)}</button>`;
const keyFor = (action) => Object.keys(KEYS).find((key) => KEYS[key] === action).toUpperCase();
const toggle = (action, name, hint) =>
  `<button data-do="${action}" aria-pressed="false" title="${hint} (${keyFor(action)})">${name}</button>`;
const speedOption = (speed) =>
  `<option value="${speed}"${speed === FIRST_SPEED ? " selected" : ""}>${speed} step${speed === 1 ? "" : "s"}/s</option>`;

const MARKUP = `
<div class="smoviz-body">
  <div class="smoviz-bar">
    ${transport("first", "First step", "Home")}${transport("previous", "Previous step", "←")}
    <button data-do="play" title="Space"></button>
    ${transport("next", "Next step", "→")}${transport("last", "Last step", "End")}
    <div class="smoviz-scrubber">
      <input type="range" min="0" step="1" aria-label="Step"><div class="smoviz-landmarks"></div>
    </div>
    <span class="smoviz-counter"></span>
    <button data-do="stop" hidden></button>
    <select aria-label="Speed">${SPEEDS.map(speedOption).join("")}</select>
  </div>
  <div class="smoviz-tools">
    ${toggle("slow", "Slow motion", "Open each step into its phases")}
    <div class="smoviz-phases"></div>
    <div class="smoviz-alerts"></div>
    ${toggle("source", "Source", "Show the code that does this")}
    ${toggle("ask", "Ask first", "Hide what comes next until you reveal it")}
    <button data-do="reveal" title="Show what comes next (R)">Reveal</button>
    <span class="smoviz-layouts"></span>
    <button data-do="present" title="Full screen, in large type (F)">Present</button>
  </div>
  <div class="smoviz-picture">
    <canvas role="img"></canvas>
    <div class="smoviz-rings"></div>
    <div class="smoviz-tip" role="tooltip" hidden></div>
    <div class="smoviz-notice" role="alert" hidden></div>
  </div>
  <div class="smoviz-under">
    <div class="smoviz-caption"></div>
    <div class="smoviz-source" tabindex="0" aria-label="Source code" hidden></div>
    <div class="smoviz-progress"></div>
  </div>
</div>`;

// The keys that a control needs for itself, while it has the focus.
const KEYS_OF_CONTROLS = [
  ["input[type=text], input[type=number], textarea, [contenteditable=true]", /./],
  ["select, .smoviz-source", /^(ArrowUp|ArrowDown|Home|End|Enter| )$/],
  ["button, a, input[type=checkbox]", /^(Enter| )$/],
  [".noUi-handle", /^(Arrow|Page|Home|End)/],
];

function listen(player, signal) {
  const { root } = player;
  root.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-do]");
    if (!button) return;
    player.act(button.dataset.do, Number(button.dataset.value));
    if (event.detail) root.focus({ preventScroll: true }); // after a click, Space should not press it again
  });
  // JupyterLab gives the focus to the cell when it is clicked, and the keys would go with it.
  const keepFocus = (event) => {
    if (!isInside(event.target)) return;
    event.stopPropagation();
    if (event.target.closest("canvas")) root.focus({ preventScroll: true });
  };
  const isInside = (node) => (root.closest(".smoviz-explorer") ?? root).contains(node);
  root.addEventListener("mousedown", keepFocus);
  root.addEventListener("focusout", (event) => {
    if (player.pointer.byKey && !root.contains(event.relatedTarget)) player.pointer.close();
  });

  // It listens before the notebook does, takes its own keys from anywhere in the explorer, and leaves the rest.
  const onKey = (event) => {
    const { key, target } = event;
    if (!isInside(target) && document.fullscreenElement !== root) return;
    if (event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && key.length > 1)) return;
    if (KEYS_OF_CONTROLS.some(([kind, keys]) => target.matches(kind) && keys.test(key))) {
      if (root.contains(target)) event.stopPropagation();
      return;
    }
    const action = KEYS[key.length === 1 ? key.toLowerCase() : key];
    if (!player.wants(action)) {
      if (key === "Escape" && !document.fullscreenElement) root.closest(".jp-Cell")?.focus(); // back to the notebook
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    player.act(action);
  };
  window.addEventListener("keydown", onKey, { capture: true, signal });
}

// Whether the page behind the player is dark, whichever program or theme made it so.
function onDarkPage(root) {
  for (let node = root.parentElement; node; node = node.parentElement) {
    const colour = getComputedStyle(node).backgroundColor.match(/[\d.]+/g) ?? [0, 0, 0, 0]; // none while detached
    const [red, green, blue, alpha = 1] = colour.map(Number);
    if (alpha > 0.5) return red + green + blue < 384;
  }
  return false;
}

// Safe between tags, and in an attribute.
const escaped = (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function setHtml(element, html) {
  if (element.shownHtml !== html) element.innerHTML = element.shownHtml = html;
}

function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
}
