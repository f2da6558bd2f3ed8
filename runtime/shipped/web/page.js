// Loads a game, and gives it what a browser has: saves, full screen, a touch pad, and a pause while it is hidden.
// biome-ignore lint/suspicious/noRedundantUseStrict: it is no module, since one would not load from a file to say what is wrong.
"use strict";

const settings = document.body.dataset;
const part = (id) => document.getElementById(id);
// The name of the browser's database too, so games on one host keep their saves apart.
const saveFolder = `/engine-run/${settings.id}`;
let ended = false;

function tell(text) {
  part("bar").hidden = part("pad").hidden = true;
  part("message").textContent = text;
  part("notice").hidden = false;
}

async function download(name) {
  const response = await fetch(`${name}?${settings.version}`);
  if (!response.ok) throw new Error(`${name} could not be fetched: ${response.status}`);
  // A host may compress it, so the headers do not say how much is to come.
  const pieces = [];
  for (const reader = response.body.getReader(); ; ) {
    const { done, value } = await reader.read();
    if (done) return new Uint8Array(await new Blob(pieces).arrayBuffer());
    pieces.push(value);
    part("bar").value += value.length / settings.size;
  }
}

function toggleFullscreen() {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.();
  // It is refused unless the player has just pressed something.
  change?.catch(() => window.engine._web_note_fullscreen(!!document.fullscreenElement));
}

function showFault(text, hasFiles) {
  tell("The game has stopped, because of a fault.");
  part("fault").textContent = text;
  part("fault").hidden = false;
  const { FS } = window.engine;
  for (const name of hasFiles ? ["log.txt", "fault.replay"] : []) {
    if (!FS.analyzePath(`${saveFolder}/${name}`).exists) continue;
    const href = URL.createObjectURL(new Blob([FS.readFile(`${saveFolder}/${name}`)]));
    part("files").append(part("files").hidden ? "" : " and ",
      Object.assign(document.createElement("a"), { href, download: name, textContent: name }));
    part("files").hidden = false;
  }
}

function onEnded(status) {
  ended = true;
  if (part("fault").hidden) tell("The game has ended.");
  part("again").hidden = false;
  document.body.dataset.status = status;
}

async function openSaves(FS) {
  FS.mkdirTree(saveFolder);
  try {
    FS.mount(FS.filesystems.IDBFS, { autoPersist: true }, saveFolder);
    await new Promise((done, fail) => FS.syncfs(true, (error) => (error ? fail(error) : done())));
  } catch (error) {
    console.warn(`This browser keeps no saves for the page, so they last only until it is closed: ${error}`);
    FS.unmount(saveFolder);
  }
}

// index.html?scene=a.json&seed=1 is --scene a.json --seed 1. A replay is fetched from beside the page.
async function readOptions(FS) {
  const words = ["--save-dir", saveFolder];
  const query = new URLSearchParams(location.search);
  for (const name of ["scene", "seed", "ticks", "renderer", "replay"]) {
    if (query.has(name)) words.push(`--${name}=${query.get(name)}`);
  }
  if (query.has("headless")) words.push("--headless");
  for (const [name, file] of [["stats", "stats.json"], ["dump", "dump.json"]]) {
    if (query.has(name)) words.push(`--${name}=${file}`);
  }
  if (/^\w[\w.-]*$/.test(query.get("replay") ?? "")) FS.writeFile(query.get("replay"), await download(query.get("replay")));
  return words;
}

// The numbers are SDL's, for a pad's buttons and then its axes.
function buildTouchPad(engine) {
  const bound = settings.pad.split(" ");
  const add = (name, face, follow) => {
    const control = Object.assign(document.createElement("div"), { className: name, textContent: face });
    const release = () => follow(null, control.classList.remove("held"));
    control.onpointerdown = (event) => {
      control.setPointerCapture(event.pointerId);
      control.classList.add("held");
      follow(event);
    };
    control.onpointermove = (event) => control.classList.contains("held") && follow(event);
    control.onpointerup = control.onpointercancel = release;
    part("pad").append(control);
    return control;
  };
  for (const [name, face, number] of [["a", "A", 0], ["b", "B", 1], ["x", "X", 2], ["y", "Y", 3], ["start", "≡", 6]]) {
    if (bound.includes(name)) add(name, face, (event) => engine._web_set_pad(number, event ? 1 : 0));
  }
  if (bound.some((name) => /^(left[xy]|dp)/.test(name))) {
    const stick = add("stick", "", (event) => {
      const box = stick.getBoundingClientRect();
      const lean = (at, start, size) => (event ? Math.max(-1, Math.min(1, ((at - start) / size - 0.5) * 3)) : 0);
      const x = lean(event?.clientX, box.x, box.width), y = lean(event?.clientY, box.y, box.height);
      for (const [i, level] of [y < -0.6, y > 0.6, x < -0.6, x > 0.6, x, y].entries()) engine._web_set_pad(11 + i, Number(level));
      stick.style.setProperty("--lean", `${x * 70}% ${y * 70}%`);
    });
  }
  addEventListener("pointerdown", (event) => (part("pad").hidden = ended || event.pointerType !== "touch"));
  addEventListener("keydown", () => (part("pad").hidden = true));
}

function followPage(engine) {
  const sound = (wanted) => !ended && engine.SDL2?.audioContext?.[wanted ? "resume" : "suspend"]();
  // A hidden page gets no frames, so the game waits by itself. Its sound must be told.
  document.addEventListener("visibilitychange", () => {
    sound(!document.hidden);
    engine._web_wake();
  });
  document.addEventListener("fullscreenchange", () => engine._web_note_fullscreen(!!document.fullscreenElement));
  addEventListener("pointerup", () => sound(true));
  addEventListener("pointerdown", () => part("canvas").focus()); // In a frame, it would not get the keys.
  addEventListener("contextmenu", (event) => ended || event.preventDefault());
  part("canvas").addEventListener("webglcontextlost", () => {
    tell("The browser has taken the graphics card away from the game.");
    part("again").hidden = false;
  });
  // SDL would keep the browser's own keys from it.
  const leaveToBrowser = (event) => {
    const isBrowsers = /^F(5|11|12)$/.test(event.key) || ((event.ctrlKey || event.metaKey) && /^[rl0=+-]$/i.test(event.key));
    if (ended || isBrowsers) event.stopImmediatePropagation();
  };
  addEventListener("keydown", leaveToBrowser, true);
  part("fullscreen").hidden = !document.fullscreenEnabled;
  part("fullscreen").onclick = toggleFullscreen;
}

async function start() {
  if (location.protocol === "file:") throw new Error("a browser plays it only from a web server. Try: python3 -m http.server");
  const [wasmBinary, pack] = await Promise.all([download("engine.wasm"), download("game.pack")]);
  // Warnings come this way too, and a fault is shown in the page.
  const printErr = (text) => (/(^|: )error: /.test(text) ? console.error : console.warn)(text);
  const engine = await createEngine({ canvas: part("canvas"), wasmBinary, printErr, toggleFullscreen, showFault, onEnded });
  window.engine = engine;
  engine.FS.writeFile("game.pack", pack, { canOwn: true });
  await openSaves(engine.FS);
  const words = await readOptions(engine.FS);
  buildTouchPad(engine);
  followPage(engine);
  part("notice").hidden = true;
  part("canvas").focus();
  engine.callMain(words);
}

part("again").onclick = () => location.reload();
addEventListener("error", (event) => tell(`The game has stopped: ${event.message}`));
start().catch((error) => {
  console.error(error);
  tell(`The game cannot start: ${error.message}`);
});
