// What SDL leaves undone in a browser.

const SOUND_CHECK_SECONDS = 0.1;

/**
 * Where WebGL is emulated, Troupe's own drawing in memory is quicker. The answer is then empty, and
 * the engine uses WebGL only for a game that has shaders.
 */
export function bestRenderer() {
  const gl = document.createElement("canvas").getContext("webgl2", { failIfMajorPerformanceCaveat: true });
  if (!gl) return "";
  const name = gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return /SwiftShader|llvmpipe/.test(name) ? "" : "opengl";
}

export function pressKey(key) {
  for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, key));
}

/** SDL keeps every key from the browser. Call it before SDL starts listening. */
export function shareKeys(engine) {
  addEventListener("keydown", (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey) && ["KeyR", "KeyV"].includes(event.code);
    if (isShortcut && event.isTrusted) event.stopImmediatePropagation();
  });
  addEventListener("paste", (event) => {
    event.preventDefault();
    engine.ccall("SDL_SetClipboardText", "number", ["array"],
      [new TextEncoder().encode(`${event.clipboardData.getData("text").slice(0, 1 << 20)}\0`)]);
    const control = { code: "ControlLeft", keyCode: 17 };
    dispatchEvent(new KeyboardEvent("keydown", control));
    pressKey({ code: "KeyV", keyCode: 86 });
    dispatchEvent(new KeyboardEvent("keyup", control));
  });
}

/**
 * Only a field gets an input method or a phone's keyboard, so an unseen one stands at the game's
 * caret. SDL still takes plain keys before the field does. Call it before SDL starts listening.
 */
export function followTyping(engine, field, canvas) {
  const compose = (text) => engine.ccall("typing_post_composition", null, ["string", "number"], [text, -1]);
  const commit = () => {
    compose("");
    engine.ccall("typing_post_text", null, ["string"], [field.value]);
    field.value = "";
  };
  addEventListener("keydown", (event) => {
    if (event.target === field && (event.isComposing || event.keyCode === 229)) event.stopImmediatePropagation();
  });
  field.addEventListener("compositionupdate", (event) => compose(event.data));
  field.addEventListener("compositionend", commit);
  field.addEventListener("input", (event) => event.isComposing || commit());
  engine.placeTextField = (isWanted, x, y, height) => {
    if (!isWanted && document.activeElement === field) canvas.focus();
    if (field.hidden === Boolean(isWanted)) field.hidden = !isWanted;
    if (!isWanted) return;
    Object.assign(field.style, { left: `${x}px`, top: `${y}px`, height: `${height}px` });
    if (document.activeElement === canvas) field.focus({ preventScroll: true });
  };
}

/** Until the browser allows sound, it is mixed and thrown away, so that none piles up. */
function playUnheard(context, node) {
  const outputBuffer = context.createBuffer(2, node.bufferSize, context.sampleRate);
  for (let played = 0; played < SOUND_CHECK_SECONDS; played += outputBuffer.duration)
    node.onaudioprocess({ outputBuffer });
}

/** Sound runs once the player has pressed something, and stops with the game in a hidden tab. */
export function followSound(engine) {
  return setInterval(() => {
    const { audioContext: context, audio } = engine.SDL2 ?? {};
    if (!context || !audio?.scriptProcessorNode) return;
    if (document.hidden) {
      if (context.state === "running") context.suspend();
    } else if (context.state !== "running") {
      if (navigator.userActivation?.hasBeenActive) context.resume();
      playUnheard(context, audio.scriptProcessorNode);
    }
  }, SOUND_CHECK_SECONDS * 1000);
}
