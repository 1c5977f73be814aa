// Shows the screen that the session calls for, and follows the phone to sleep and back.

import { ChatTab } from "./chat.js";
import { nowS } from "./clock.js";
import { button, byId, el, inputById, show } from "./dom.js";
import { Door } from "./door.js";
import { readFragment } from "./identity.js";
import { playTab } from "./lobby.js";
import { MatchScreen } from "./match.js";
import { members, roomButtons } from "./people.js";
import { Session } from "./session.js";
import { play, unlockSound } from "./sound.js";

/** @import { View } from "./lobby.js" */

const TABS = ["play", "people", "chat"];
/** A thumb that is still playing must not land on the result's buttons. */
const LAST_LOOK_MS = 1200;
const HOST_GONE_S = 5;

export const session = new Session(readFragment());
export const match = new MatchScreen(session);
const [door, chat] = [new Door(session), new ChatTab(session)];
let [tab, phase, showsMatch, hasMenu] = ["play", "", false, false];

/** @param {string} name */
function openTab(name) {
  tab = name;
  update();
}

/** @param {string} next */
function enterPhase(next) {
  const wasShown = showsMatch && phase === "playing";
  const isRunning = next === "countdown" || next === "playing";
  const isTyping = tab === "chat" && session.me?.seat === null;
  if (isRunning && !showsMatch) hasMenu = isTyping;
  if (!isTyping && isRunning !== showsMatch && !hasMenu) tab = "play";
  phase = next;
  showsMatch = isRunning || (wasShown && next === "over");
  if (next !== "over" || !wasShown) return;
  play("win");
  setTimeout(() => {
    showsMatch &&= phase !== "over";
    update();
  }, LAST_LOOK_MS);
}

function update() {
  const { room, game, me, stage } = session;
  const view = room && game && me ? { session, room, game, me } : null;
  if ((room?.phase ?? "") !== phase) enterPhase(room?.phase ?? "");
  byId("door").hidden = !!view || stage === "lost" || stage === "replaced";
  byId("match").hidden = !(view && showsMatch);
  byId("room").hidden = !view || (showsMatch && !hasMenu);
  byId("back").hidden = !showsMatch;
  match.isCovered = hasMenu || stage !== "room";
  door.update();
  if (view && !byId("room").hidden) updateRoom(view);
  chat.update(tab === "chat" && !byId("room").hidden);
  updateNotice();
}

/** @param {View} view */
function updateRoom(view) {
  const { room, me } = view;
  show(byId("title"), el("bdi.grow", room.name), room.code && el("span.code", `Code ${room.code}`));
  for (const name of TABS) {
    byId(name).hidden = name !== tab;
    byId(`to-${name}`).setAttribute("aria-selected", `${name === tab}`);
  }
  const [content, buttons] = playTab(view);
  show(byId("lobby"), ...content);
  show(byId("start"), ...buttons);
  const whisper = (/** @type {number} */ id) => {
    chat.hearer = id;
    openTab("chat");
    byId("words").focus();
  };
  show(byId("members"), ...members(view, whisper));
  show(byId("room-buttons"), ...roomButtons(view));
  for (const [id, value] of [
    ["own-name", me.name],
    ["own-status", me.status],
  ]) {
    if (document.activeElement !== byId(id)) inputById(id).value = value;
  }
}

function updateNotice() {
  const { stage, lostAt } = session;
  byId("notice").hidden = stage !== "lost" && stage !== "replaced";
  if (stage === "replaced") {
    show(
      byId("notice"),
      el("h2", "You play in another tab"),
      button("big", () => session.wake(), "Play here"),
    );
  } else if (nowS() - lostAt > HOST_GONE_S) {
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

/** @param {boolean} isOpen */
function setMenu(isOpen) {
  hasMenu = isOpen;
  update();
}

for (const name of TABS) byId(`to-${name}`).onclick = () => openTab(name);
byId("menu").onclick = () => setMenu(true);
byId("back").onclick = () => setMenu(false);
byId("own-name").onchange = () => session.send("NAME", { name: inputById("own-name").value });
byId("own-status").onchange = () => session.send("MOOD", { text: inputById("own-status").value });
addEventListener("keydown", ({ key }) => key === "Escape" && showsMatch && setMenu(!hasMenu));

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

for (const event of ["pointerup", "keydown"]) addEventListener(event, unlockSound);
// A swipe from the edge goes back. While we play, it only reaches this page again.
const guardHistory = () => showsMatch && !history.state && history.pushState("playing", "");
addEventListener("pointerup", guardHistory);
addEventListener("popstate", guardHistory);

session.onChange = update;
session.start();
