const game = /** @type {import("./embed.d.ts").NullRouteElement} */ (
  document.querySelector("null-route")
);
const level = /** @type {HTMLInputElement} */ (document.getElementById("level"));

/**
 * @param {string} name
 * @param {object} detail
 */
function log(name, detail) {
  document.getElementById("log")?.prepend(`${name} ${JSON.stringify(detail)}\n`);
}

const commands = {
  load: () => game.load(level.value),
  pause: () => game.pause(),
  resume: () => game.resume(),
  restart: () => game.restart(),
  mute: () => game.mute(true),
  unmute: () => game.mute(false),
  state: async () => log("state", await game.state()),
};
for (const [id, command] of Object.entries(commands)) {
  document.getElementById(id)?.addEventListener("click", command);
}
for (const name of /** @type {const} */ (["ready", "start", "death", "clear", "error"])) {
  game.addEventListener(name, (event) => log(name, event.detail));
}

document
  .getElementById("snippet")
  ?.append(`<script src="${new URL("embed.js", location.href)}"></script>\n${game.outerHTML}`);
