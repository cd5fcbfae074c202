// Where a class is in its lesson, worked out from the teacher's view and the tables.

/** @import {ClassSession} from "../session.js" */
/** @import {GroupView, ShownPupil} from "fildefer/classrooms" */
/** @import {TeacherSession} from "../types.js" */
import { gameTitle } from "../../lib/games.js";
import { t } from "../../lib/text.js";
import { expirySentence } from "../parts.js";

/** @typedef {"closed" | "lobby" | "plan" | "games" | "ending" | "over" | "race" | "ranking"} Phase */

/**
 * @param {ClassSession} session
 * @returns {session is TeacherSession} False on the projector.
 */
export function isTeachers(session) {
  return session.view.role === "teacher";
}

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
 * @param {GroupView} group
 */
export function playersOf(session, group) {
  const replaced = gamesOf(session)?.replaced ?? [];
  return group.places.filter((id) => id !== null && !replaced.includes(id));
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
  if (session.view.is_closed) return "closed";
  if (!activity) return "lobby";
  if (activity.kind === "race") return activity.outcome ? "ranking" : "race";
  if (!activity.has_started) return "plan";
  if (activity.stop === "now" || unfinishedGroups(session).length === 0) return "over";
  return activity.stop ? "ending" : "games";
}

/** @param {ClassSession} session */
export function statusOf(session) {
  const phase = phaseOf(session);
  const { activity, paused_at } = session.view;
  const [here, total] = [session.connected.length, session.members.length];
  if (phase === "closed") return expirySentence(session.view);
  if (!activity) return t(here === total ? "class.joined" : "class.connected", { count: here, total });
  if (paused_at && phase !== "over") return t("class.paused");
  if (activity.kind === "race" && !activity.outcome) {
    const racing = session.connected.filter(({ where }) => where === "race").map(({ id }) => id);
    const expected = new Set([...racing, ...activity.handed_in]);
    return t("class.phase.race", { count: activity.handed_in.length, total: expected.size });
  }
  const count = unfinishedGroups(session).filter((group) => playersOf(session, group).length > 0).length;
  return t(phase === "games" && count === 0 ? "class.phase.waiting" : `class.phase.${phase}`, { count });
}

/** @param {ClassSession} session */
export function activityTitle({ view: { activity, is_closed } }) {
  if (is_closed) return t("class.closed");
  if (!activity) return t("class.invite");
  return activity.kind === "race" ? t("class.race") : gameTitle(activity.game);
}

/**
 * Why a pupil is not in the lesson, if they are not.
 * @param {ClassSession} session
 * @param {ShownPupil} pupil
 */
export function absenceOf(session, { id, is_removed, where }) {
  if (is_removed) return t("class.is_removed");
  if (session.isAway(id)) return t("class.away");
  return where === "homework" ? t("class.at_homework") : null;
}
