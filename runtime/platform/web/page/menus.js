// The bar at the top of the page, and messages for the player.
import { pressKey } from "./devices.js";

const AWAKE_MILLISECONDS = 2000;
const MESSAGE_MILLISECONDS = 8000;

export const find = (selector) => document.querySelector(selector);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

let messageTimer;

export function tell(text) {
  Object.assign(find("#message"), { textContent: text, hidden: false });
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => (find("#message").hidden = true), MESSAGE_MILLISECONDS);
}

function returnToGame() {
  for (const menu of document.querySelectorAll("details")) menu.open = false;
  find("#canvas").focus();
}

/** Lists the stored files of a folder each time that the menu opens. */
function listIn(menu, storage, folder, partsOf) {
  menu.addEventListener("toggle", () => {
    if (!menu.open) return;
    storage.store();
    menu.querySelector("ul").replaceChildren(...storage.pathsIn(folder).map((path) => {
      const row = make("li");
      row.append(...partsOf(path));
      return row;
    }));
  });
}

export function offerBar() {
  let timer;
  addEventListener("pointermove", () => {
    find("#bar").classList.add("awake");
    clearTimeout(timer);
    timer = setTimeout(() => find("#bar").classList.remove("awake"), AWAKE_MILLISECONDS);
  });
  addEventListener("pointerdown", ({ target }) => target.closest("#bar") || returnToGame());
  find("#canvas").addEventListener("contextmenu", (event) => event.preventDefault());
  find("#again").onclick = () => location.reload();
  find("#fullscreen").hidden = !document.fullscreenEnabled;
  find("#fullscreen").onclick = () => {
    returnToGame();
    pressKey({ code: "F11", keyCode: 122 });
  };
}

export function offerFiles(FS, storage, folder) {
  listIn(find("#files"), storage, folder, (path) => {
    const link = make("a", { href: "#", download: nameOf(path), textContent: nameOf(path) });
    link.onclick = () => {
      URL.revokeObjectURL(link.href);
      link.href = URL.createObjectURL(new Blob([FS.readFile(path)]));
    };
    return FS.stat(path).size ? [link] : [];
  });
}

/** `add` takes a File and gives what to tell the player. Removing needs no running engine, so it
 * also mends a game that a mod keeps from starting. */
export function offerMods(FS, storage, folder, add) {
  async function addAll(files) {
    returnToGame();
    const answers = [];
    for (const file of files) answers.push(await add(file));
    if (answers.length) tell(answers.join("\n"));
  }

  listIn(find("#mods"), storage, folder, (path) => {
    const remove = make("button", { textContent: "Remove and restart" });
    remove.onclick = async () => {
      FS.unlink(path);
      await storage.store();
      location.reload();
    };
    return [nameOf(path), remove];
  });
  find("#mods input").onchange = ({ target }) => {
    addAll([...target.files]);
    target.value = "";
  };
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dragging");
    addAll([...event.dataTransfer.files]);
  });
}
