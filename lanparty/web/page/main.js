// Shows the door at once, loads the rest behind it, and follows the phone to sleep and back.

import { nowS } from "./clock.js";
import { button, byId, el, show } from "./dom.js";
import { Door } from "./door.js";
import { identity, readFragment } from "./identity.js";
import { Session } from "./session.js";

/** @import { Inside } from "./inside.js" */

const HOST_GONE_S = 5;

export const session = new Session(readFragment());
const door = new Door(session);
/** @type {Inside | null} */
let inside = null;

/** Who comes from another host's page, or a reload, doesn't see the door on the way. */
function isCutOff() {
  const { stage, info } = session;
  return stage === "lost" || stage === "replaced" || (!!identity.room && !info && !isInside());
}

const isInside = () => !!inside && session.stage === "room";

function update() {
  byId("door").hidden = isInside() || isCutOff() || !!session.closed;
  door.update();
  inside?.update();
  updateNotice();
}

function updateNotice() {
  const { stage, lostAt } = session;
  byId("notice").hidden = !isCutOff();
  if (stage === "replaced") {
    show(
      byId("notice"),
      el("h2", "You play in another tab"),
      button("big", () => session.wake(), "Play here"),
    );
  } else if (stage === "lost" && nowS() - lostAt > HOST_GONE_S) {
    const advice =
      "Check that you are on the party's Wi-Fi. This page keeps trying, and you are back in when the room reopens.";
    show(
      byId("notice"),
      el("h2", "The host's laptop is gone"),
      el("p", advice),
      el("p.dim", "If another laptop shows a QR code, scan that."),
    );
  } else {
    show(byId("notice"), el("h2", "Reconnecting…"));
  }
}

async function loadInside() {
  const { content } = /** @type {HTMLTemplateElement} */ (byId("later"));
  const sheets = [...content.querySelectorAll("[rel=stylesheet]")].map(
    (sheet) => new Promise((onload, onerror) => Object.assign(sheet, { onload, onerror })),
  );
  document.head.append(content);
  const [{ Inside }] = await Promise.all([import("./inside.js"), ...sheets]);
  return new Inside(session);
}

/** A browser never asks again for a module that it failed to get. @param {unknown} error */
function reloadAtNextTap(error) {
  addEventListener("pointerup", () => location.reload());
  return Promise.reject(error);
}

// A sleeping phone loses its socket with no word, and its clock stands still.
document.addEventListener("visibilitychange", () =>
  document.hidden ? session.sleep() : session.wake(),
);
addEventListener("pageshow", ({ persisted }) => persisted && session.wake());
addEventListener("online", () => session.stage !== "replaced" && session.wake());
// A second scan of the code opens the same address, which loads nothing.
addEventListener("hashchange", () => {
  session.code = readFragment() || session.code;
});
setInterval(() => session.stage === "lost" && updateNotice(), 1000);

session.onChange = update;
session.start();
inside = await loadInside().catch(reloadAtNextTap);
export const { match } = inside;
update();
