// The pages' own names for what the server sends about a class. Types only.

/** @import {Routes} from "fildefer" */
/** @import {ClassMessage, OutsiderView, ProjectorView, PupilView, TeacherView} from "fildefer/classrooms" */
/** @import {View} from "fildefer/tables" */
/** @import {Room} from "./teacher/room.js" */

/** @typedef {PupilView | OutsiderView} DeviceView */
/** @typedef {TeacherView | ProjectorView} RoomsView */
/** @typedef {Room<TeacherView>} TeacherSession */
/** @typedef {(why: {isMove?: boolean, isNewLanguage?: boolean}) => void} Redraw */
/** @typedef {"speaks" | "is_french" | "allows_names" | "is_locked"} Switch */
/**
 * @typedef {ClassMessage | {type: "presence", pupils: number[]} | {type: "table", view: View}
 *   | {type: "lost"} | {type: "answers" | "pong" | "deleted" | "error"}} SocketMessage
 */

/**
 * The paths of a class's operations that have this method.
 * @template {string} Method
 * @template [Route=keyof Routes]
 * @typedef {Route extends `${Method} ui/classes/{class_id}/${infer Path}` ? Path : never} Paths
 */
/**
 * @template {string} Method
 * @template {string} Path
 * @typedef {Routes[`${Method} ui/classes/{class_id}/${Path}` & keyof Routes]} Operation
 */

export {};
