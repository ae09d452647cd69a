import { clickedPoint, drawMap, drawOverlay } from "./drawing.js";
import { record } from "./microphone.js";

const STEPS = ["planning", "reaching", "grasping", "carrying", "letting go", "checking"];
const TOKEN_REFUSED = 1008;
const REMEMBERED = 200; // lines of the history, and typed commands
const $ = (id) => document.getElementById(id);
const state = { last: null, waiting: new Map(), marks: [], typed: [], recalled: 0, pixels: [4, 3] };
let socket;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function warn(text) {
  $("alert").hidden = !text;
  $("alert").textContent = text;
}

// Nothing is kept to be sent later: a late command would be a surprise.
function send(message) {
  const isOpen = socket.readyState === WebSocket.OPEN && state.admitted;
  warn(isOpen ? "" : "Not connected, so that was not sent. To halt the arm, use its emergency stop.");
  if (isOpen) socket.send(message instanceof Blob ? message : JSON.stringify(message));
  return isOpen;
}

function say(text) {
  const id = crypto.randomUUID();
  if (!send({ kind: "say", text, id })) return false;
  state.waiting.set(id, $("history").appendChild(line({ text })));
  show.conversation();
  return true;
}

function line({ text, status, message }) {
  return element("li", "", element("p", "said", text || "(pointed)"),
    element("p", "", element("span", `status ${status ?? ""}`, status ?? "working"), message ?? ""));
}

function stopWaiting(ids = [...state.waiting.keys()]) {
  for (const id of ids) {
    state.waiting.get(id)?.remove();
    state.waiting.delete(id);
  }
}

const show = {
  admitted() {
    warn("");
    $("login").hidden = true;
    $("history").replaceChildren(); // the server sends it afresh
    state.last = null;
    show.conversation();
  },
  error() {
    warn(state.error);
    stopWaiting();
    show.conversation();
  },
  health() {
    $("health").replaceChildren(...Object.entries(state.health).map(([name, trouble]) =>
      element("li", trouble ? "ill" : "", trouble ? `${name}: ${trouble}` : name)));
    $("microphone").title = "speech" in state.health ? "Click, speak, and click again" : "The speech node is not running";
  },
  confirms() {
    $("confirm").checked = state.confirms;
  },
  arm() {
    const { arm } = state;
    const doing = arm.step ? `Moving, ${arm.moves_left > 1 ? `${arm.moves_left} moves to go` : arm.step}` : "Ready";
    const words = !arm.is_calibrated ? "Not calibrated" : !arm.is_enabled ? "Disabled" : doing;
    $("state").textContent = `${words} · ${Math.round(100 * arm.speed)}% speed${arm.notice && ` · ${arm.notice}`}`
      .replace("Ready", arm.is_halted ? "Halted" : "Ready");
    const now = STEPS.indexOf(arm.step);
    $("steps").replaceChildren(...STEPS.map((step, n) => element("li", n < now ? "past" : n === now ? "now" : "", step)));
    $("enable").dataset.say = arm.is_enabled ? "disable" : "enable";
    $("enable").textContent = arm.is_enabled ? "Disable" : "Enable";
    show.timeline();
  },
  lines() {
    state.last = state.lines.at(-1);
    stopWaiting(state.lines.map(({ id }) => id));
    const [firstWaiting = null] = state.waiting.values();
    for (const turn of state.lines) $("history").insertBefore(line(turn), firstWaiting);
    for (const old of [...$("history").children].slice(0, -REMEMBERED - state.waiting.size)) old.remove();
    show.conversation();
  },
  conversation() {
    const { last } = state;
    $("history").scrollTop = $("history").scrollHeight;
    $("answers").hidden = !(last?.status === "asked" && last.message.includes("Shall I") && !state.waiting.size);
    state.marks = [];
    show.overlay();
  },
  heard() {
    if (state.isListening && !state.heard.text) warn(state.heard.error || "I heard no words.");
    state.isListening = false;
  },
  pointed() {
    state.marks = [...state.marks.slice(-1), state.pointed];
    show.overlay();
  },
  overlay() {
    drawOverlay($("overlay"), state.pixels, state.table?.in_picture ?? [], state.last?.highlights ?? [], state.marks);
  },
  table() {
    show.overlay();
    if (!state.preview) for (const id of ["start", "end", "result"]) drawMap($(id), state.table.size, state.table.objects);
  },
  preview() {
    const { size, before, after, starts, ends, arrows } = state.preview;
    drawMap($("start"), size, before, { heat: starts });
    drawMap($("end"), size, before, { heat: ends });
    drawMap($("result"), size, after, { arrows });
    show.timeline();
  },
  timeline() {
    const steps = state.preview?.steps ?? [];
    const [total, moves] = [steps.at(-1)?.end || 1, steps.filter(({ words }) => words !== "wait")];
    const now = state.arm?.step ? moves[moves.length - state.arm.moves_left] : null;
    $("timeline").hidden = !steps.length;
    $("timeline").replaceChildren(...steps.map((step) => {
      const bar = element("span", "bar");
      Object.assign(bar.style, { left: `${100 * step.start / total}%`, right: `${100 - 100 * step.end / total}%` });
      return element("li", step === now ? "now" : now && step.start < now.start ? "past" : "",
        element("span", "time", `${Math.round(step.start)}\u2013${Math.round(step.end)} s`),
        element("span", "words", step.words), element("span", "track", bar));
    }));
    const row = $("timeline").querySelector(".now");
    if (row) $("timeline").scrollTop = row.offsetTop - 2 * row.offsetHeight;
  },
};

function connect() {
  socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  socket.onopen = () => socket.send(JSON.stringify({ kind: "hello", text: sessionStorage.getItem("token") ?? "" }));
  socket.onmessage = ({ data }) => {
    if (data instanceof Blob) {
      URL.revokeObjectURL($("picture").src);
      $("picture").src = URL.createObjectURL(data);
      return;
    }
    const news = JSON.parse(data);
    Object.assign(state, news);
    for (const kind of Object.keys(news)) show[kind]();
  };
  socket.onclose = ({ code }) => {
    stopWaiting();
    Object.assign(state, { admitted: false, health: { console: "not connected" } });
    show.health();
    $("login").hidden = code !== TOKEN_REFUSED;
    warn(code === TOKEN_REFUSED ? "This console needs its token." : "The connection is lost. Stop will not work from here.");
    if (code !== TOKEN_REFUSED) setTimeout(connect, 1000);
  };
}

const stop = () => send({ kind: "stop" });
$("stop").onpointerdown = stop;
$("stop").onclick = (event) => event.detail === 0 && stop();
addEventListener("keydown", (event) => event.key === "Escape" && !event.repeat && stop(), true);
$("picture").onload = () => {
  const pixels = [$("picture").naturalWidth, $("picture").naturalHeight];
  if (String(pixels) === String(state.pixels)) return;
  state.pixels = pixels;
  show.overlay();
};
$("confirm").onchange = () => {
  send({ kind: "confirm", is_on: $("confirm").checked });
  show.confirms();
};
for (const button of document.querySelectorAll("[data-say]")) button.onclick = () => say(button.dataset.say);

$("login").onsubmit = (event) => {
  event.preventDefault();
  sessionStorage.setItem("token", $("token").value);
  connect();
};
$("command").onsubmit = (event) => {
  event.preventDefault();
  const text = $("text").value.trim();
  if (!text || !say(text)) return;
  state.typed = [...state.typed, text].slice(-REMEMBERED);
  state.recalled = state.typed.length;
  $("text").value = "";
};
$("text").onkeydown = (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  state.recalled = Math.min(Math.max(state.recalled + step, 0), state.typed.length);
  $("text").value = state.typed[state.recalled] ?? "";
};
$("overlay").onclick = (event) => {
  const click = clickedPoint($("overlay"), event).map((along, axis) => along / state.pixels[axis]);
  if (click.every((share) => share >= 0 && share <= 1)) send({ kind: "click", click });
};
for (const map of document.querySelectorAll("#maps svg")) {
  map.onclick = (event) => {
    const [x, y] = clickedPoint(map, event);
    send({ kind: "point", point: [x / 1000, -y / 1000] });
  };
}

let finishRecording = null;
$("microphone").onclick = async () => {
  if (finishRecording) return finishRecording();
  const showRecording = (finish) => {
    finishRecording = finish;
    $("microphone").ariaPressed = String(Boolean(finish));
    $("microphone").textContent = finish ? "Done" : "Speak";
  };
  try {
    showRecording(await record((wav) => {
      showRecording(null);
      state.isListening = send(wav);
    }));
  } catch (error) {
    warn(`The microphone cannot be used: ${error.message}`);
  }
};

connect();
