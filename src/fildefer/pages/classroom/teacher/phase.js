// Where a class is in its lesson, worked out from the teacher's view and the tables.

/** @import {ClassSession} from "../session.js" */
/** @import {Group} from "../types.js" */
import { gameTitle } from "../../lib/games.js";
import { t } from "../../lib/text.js";

/** @typedef {"lobby" | "plan" | "games" | "ending" | "over" | "race" | "ranking"} Phase */

/**
 * The current activity, if it is games.
 * @param {ClassSession} session
 */
export function gamesOf({ view: { activity } }) {
  return activity?.kind === "games" ? activity : null;
}

/**
 * The ids of the pupils who play a seat of the group themselves. With none, its table waits.
 * @param {ClassSession} session
 * @param {Group} group
 */
export function playersOf(session, group) {
  const replaced = gamesOf(session)?.replaced ?? [];
  return group.places.filter(
    (id) => id !== null && !session.view.pupils[id].is_removed && !replaced.includes(id),
  );
}

/** @param {ClassSession} session */
export function unfinishedGroups(session) {
  return gamesOf(session)?.groups.filter((group) => !session.tableOf(group)?.is_over) ?? [];
}

/**
 * @param {ClassSession} session
 * @returns {Phase}
 */
export function phaseOf(session) {
  const { activity } = session.view;
  if (!activity) return "lobby";
  if (activity.kind === "race") return activity.is_over ? "ranking" : "race";
  if (!activity.has_started) return "plan";
  if (activity.stop === "now" || unfinishedGroups(session).length === 0) return "over";
  return activity.stop ? "ending" : "games";
}

/** @param {ClassSession} session */
export function statusOf(session) {
  const phase = phaseOf(session);
  const { activity, paused_at } = session.view;
  if (!activity) return t("class.joined", { count: session.members.length });
  if (paused_at && phase !== "over") return t("class.paused");
  if (activity.kind === "race" && !activity.is_over) {
    const count = session.members.filter(({ id }) => activity.handed_in.includes(id)).length;
    return t("class.phase.race", { count, total: session.members.length });
  }
  const count = unfinishedGroups(session).filter((group) => playersOf(session, group).length > 0).length;
  return t(phase === "games" && count === 0 ? "class.phase.waiting" : `class.phase.${phase}`, { count });
}

/** @param {ClassSession} session */
export function activityTitle({ view: { activity } }) {
  if (!activity) return t("class.invite");
  return activity.kind === "race" ? t("class.race") : gameTitle(activity.game);
}
